#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <ftw.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

static bool fail_by_errno(diag *err, const char *path, const char *action)
{
    return diag_fail(err, "%s: cannot %s: %s", path, action, strerror(errno));
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_same(const char *left, const char *right)
{
    struct stat a;
    struct stat b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_read(const char *path, size_t limit, buffer *out, diag *err)
{
    enum { CHUNK = 1 << 16 };
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail_by_errno(err, path, "read it");
    struct stat status;
    bool too_big = fstat(fileno(stream), &status) == 0 && (uint64_t)status.st_size > limit;
    buffer_truncate(out, 0);
    for (size_t got = CHUNK; got == CHUNK && !too_big; too_big = out->size > limit) {
        got = fread(buffer_extend(out, CHUNK), 1, CHUNK, stream);
        buffer_truncate(out, out->size - (CHUNK - got));
    }
    bool ok = !ferror(stream) || fail_by_errno(err, path, "read it");
    fclose(stream);
    if (ok && too_big)
        return diag_fail(err, "%s: larger than the limit of %zu KB for such a file", path,
                         limit >> 10);
    return ok;
}

static bool fail_at_zero_byte(diag *err, const char *path, const char *text)
{
    size_t line = 1;
    for (const char *end = strchr(text, '\n'); end; end = strchr(text, '\n'), line++)
        text = end + 1;
    return diag_fail(err,
                     "%s:%zu:%zu: a zero byte: this is binary or UTF-16; save it as UTF-8 text",
                     path, line, strlen(text) + 1);
}

bool file_read_text(const char *path, size_t limit, buffer *out, diag *err)
{
    if (!file_read(path, limit, out, err))
        return false;
    const char *text = buffer_text(out);
    if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0)
        return diag_fail(err, "%s:1:1: the file is saved as UTF-16; save it as UTF-8", path);
    if (strlen(text) < out->size)
        return fail_at_zero_byte(err, path, text);
    size_t kept = 0;
    for (text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            out->data[kept++] = *text == '\r' ? '\n' : (uint8_t)*text;
    buffer_truncate(out, kept);
    return true;
}

bool file_list(const char *folder, string_list *names, diag *err)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return fail_by_errno(err, folder, "list it");
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (entry->d_name[0] != '.')
            string_list_take(names, mem_string(entry->d_name));
    closedir(listing);
    string_list_sort(names);
    return true;
}

bool file_make_folders(const char *folder, diag *err)
{
    if (file_is_folder(folder))
        return true;
    char *partial = mem_format("%s/", folder);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && !file_is_folder(partial))
            ok = fail_by_errno(err, partial, "make this folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

bool file_remove(const char *path, diag *err)
{
    return unlink(path) == 0 || errno == ENOENT || fail_by_errno(err, path, "remove it");
}

char *file_make_scratch(diag *err)
{
    const char *parent = getenv("TMPDIR");
    char *folder = mem_format("%s/zxgold-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    if (mkdtemp(folder))
        return folder;
    fail_by_errno(err, folder, "make a temporary folder");
    free(folder);
    return nullptr;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool file_draft_open(file_draft *draft, const char *path, diag *err)
{
    *draft = (file_draft){.path = mem_string(path)};
    struct stat status;
    bool ok = true;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        char *folder = path_folder(path);
        ok = file_make_folders(folder, err);
        draft->hidden_path = mem_format("%s/.%.200s.%ld", folder, path_name(path), (long)getpid());
        free(folder);
    }
    if (ok) {
        draft->stream = fopen(draft->hidden_path ? draft->hidden_path : path, "wbe");
        ok = draft->stream || fail_by_errno(err, path, "write it");
    }
    if (!ok)
        file_draft_discard(draft);
    return ok;
}

bool file_draft_close(file_draft *draft, diag *err)
{
    if (!draft->stream)
        return true;
    bool ok = !ferror(draft->stream);
    ok &= fclose(draft->stream) == 0;
    draft->stream = nullptr;
    return ok || fail_by_errno(err, draft->path, "write it");
}

bool file_draft_commit(file_draft *draft, diag *err)
{
    bool ok = file_draft_close(draft, err);
    if (ok && draft->hidden_path && rename(draft->hidden_path, draft->path) != 0)
        ok = fail_by_errno(err, draft->path, "write it");
    file_draft_discard(draft);
    return ok;
}

void file_draft_discard(file_draft *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    if (draft->hidden_path)
        unlink(draft->hidden_path);
    free(draft->hidden_path);
    free(draft->path);
    *draft = (file_draft){};
}

static bool is_abandoned_draft(const char *name)
{
    if (fnmatch(".?*.@(png|zxr|zxt|wav|html|json).+([0-9])", name, FNM_EXTMATCH) != 0)
        return false;
    const long owner = strtol(strrchr(name, '.') + 1, nullptr, 10);
    return owner > 0 && owner <= INT32_MAX && kill((pid_t)owner, 0) != 0 && errno == ESRCH;
}

void file_sweep_drafts(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (is_abandoned_draft(entry->d_name))
            /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): it is open */
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

bool file_write(const char *path, const void *data, size_t size, diag *err)
{
    file_draft draft;
    if (!file_draft_open(&draft, path, err))
        return false;
    if (size)
        fwrite(data, 1, size, draft.stream);
    return file_draft_commit(&draft, err);
}
