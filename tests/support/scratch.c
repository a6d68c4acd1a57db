#include "support/scratch.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"

static char *folder;
static string_list paths;

static void clean_up(void)
{
    file_remove_tree(folder);
    free(folder);
    string_list_free(&paths);
}

const char *scratch_bytes(const char *name, const void *data, size_t size)
{
    diag err;
    if (!folder) {
        folder = file_make_scratch(&err);
        if (!folder || atexit(clean_up) != 0)
            abort();
    }
    char *path = path_join(folder, name);
    string_list_take(&paths, path);
    if (!file_write(path, data, size, &err))
        abort();
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}
