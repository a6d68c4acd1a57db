#include "report/outbox.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"

/* Names relative to the folder, each followed by a NUL. */
static const char list_name[] = ".zxgold-files";

static bool add_to_list(const char *folder, const char *name, diag *err)
{
    if (!file_make_folders(folder, err))
        return false;
    char *path = path_join(folder, list_name);
    const int list = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    const size_t size = strlen(name) + 1;
    errno = list < 0 ? errno : ENOSPC; /* a short write sets none */
    const bool ok = (list >= 0 && write(list, name, size) == (ssize_t)size) ||
                    diag_fail(err, "%s: cannot write there: %s", folder, strerror(errno));
    if (list >= 0)
        close(list);
    free(path);
    return ok;
}

bool outbox_write(const char *folder, const char *name, const buffer *bytes, diag *err)
{
    char *path = path_join(folder, name);
    const bool ok =
        add_to_list(folder, name, err) && file_write(path, bytes->data, bytes->size, err);
    free(path);
    return ok;
}

/* The list may have been edited, or a folder replaced by a link to somewhere else. */
static bool stays_inside(const char *real_folder, const char *path)
{
    char *parent = path_folder(path);
    char *real = realpath(parent, nullptr);
    const bool inside = real && path_is_within(real, real_folder);
    free(real);
    free(parent);
    return inside;
}

static bool remove_listed(const char *real_folder, const char *name, diag *err)
{
    char *path = path_join(real_folder, name);
    bool ok = true;
    if (stays_inside(real_folder, path)) {
        ok = file_remove(path, err);
        char *parent = path_folder(path);
        file_sweep_drafts(parent);
        while (strlen(parent) > strlen(real_folder) && rmdir(parent) == 0)
            *strrchr(parent, '/') = '\0';
        free(parent);
    }
    free(path);
    return ok;
}

static bool has_list(const char *folder)
{
    char *path = path_join(folder, list_name);
    const bool found = file_exists(path);
    free(path);
    return found;
}

bool outbox_clear(const char *folder, diag *err)
{
    if (!has_list(folder))
        return true;
    char *real_folder = realpath(folder, nullptr);
    char *path = path_join(folder, list_name);
    buffer list = {};
    bool ok = file_read(path, LIMIT_RESULTS_BYTES, &list, err);
    for (size_t at = 0, length = 0; ok && real_folder && at < list.size; at += length + 1) {
        const char *name = buffer_text(&list) + at;
        length = strlen(name);
        if (length && at + length < list.size) /* else a full disk cut it short */
            ok = remove_listed(real_folder, name, err);
    }
    ok = ok && file_remove(path, err);
    buffer_free(&list);
    free(path);
    free(real_folder);
    return ok;
}

char *outbox_of_shard(const char *folder, unsigned number, unsigned count)
{
    char *name = mem_format("shard-%u-of-%u", number, count);
    char *path = path_join(folder, name);
    free(name);
    return path;
}

static bool is_shard_name(const char *name)
{
    return fnmatch("shard-[0-9]*-of-[0-9]*", name, 0) == 0;
}

bool outbox_is_results(const char *path)
{
    char *folder = path_folder(path);
    const bool is_one =
        strcmp(path_name(path), OUTBOX_RESULTS) == 0 && is_shard_name(path_name(folder));
    free(folder);
    return is_one;
}

bool outbox_clear_shards(const char *folder, diag *err)
{
    string_list names = {};
    bool ok = !file_is_folder(folder) || file_list(folder, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        if (is_shard_name(names.items[i]) && !file_is_link(path) && has_list(path)) {
            ok = outbox_clear(path, err);
            rmdir(path);
        }
        free(path);
    }
    string_list_free(&names);
    return ok;
}
