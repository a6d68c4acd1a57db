#include "base/path.h"

#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/mem.h"

char *path_clean(const char *path)
{
    buffer out = {};
    if (*path == '/')
        buffer_puts(&out, "/");
    const size_t root = out.size;
    while (*path) {
        size_t length = strcspn(path, "/");
        if (length > 1 || (length == 1 && *path != '.')) {
            if (out.size > root)
                buffer_puts(&out, "/");
            buffer_append(&out, path, length);
        }
        path += length + (path[length] == '/');
    }
    if (out.size == 0)
        buffer_puts(&out, ".");
    return buffer_take_text(&out);
}

char *path_join(const char *folder, const char *name)
{
    if (*name == '/')
        return path_clean(name);
    char *joined = mem_format("%s/%s", folder, name);
    char *clean = path_clean(joined);
    free(joined);
    return clean;
}

char *path_beside(const char *from, const char *name)
{
    char *slashed = mem_string(name);
    for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    char *folder = path_folder(from);
    char *joined = path_join(folder, slashed);
    free(folder);
    free(slashed);
    return joined;
}

static char *real_with_slash(const char *folder)
{
    char *real = realpath(folder, nullptr);
    const char *known = real ? real : folder;
    char *slashed = mem_format("%s%s", known, strcmp(known, "/") == 0 ? "" : "/");
    free(real);
    return slashed;
}

char *path_relative(const char *folder, const char *path)
{
    char *holder = path_folder(path);
    char *from = real_with_slash(folder);
    char *to = real_with_slash(holder);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    buffer way = {};
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        buffer_puts(&way, "../");
    buffer_printf(&way, "%s%s", to + shared, path_name(path));
    free(holder);
    free(from);
    free(to);
    return buffer_take_text(&way);
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return mem_string(".");
    return mem_copy(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? mem_copy(name, (size_t)(dot - name)) : mem_string(name);
}

bool path_is_within(const char *inner, const char *outer)
{
    const size_t length = strcmp(outer, "/") == 0 ? 0 : strlen(outer);
    return strncmp(inner, outer, length) == 0 && (inner[length] == '/' || !inner[length]);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}
