#include "batch/unused.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "format/png_file.h"

/* A PNG of a picture's size, in the machines' colours. */
static bool is_screen(const char *path)
{
    buffer bytes = {};
    picture *shown = mem_alloc(sizeof *shown);
    diag unused;
    const bool is_one = file_read(path, LIMIT_PICTURE_BYTES, &bytes, &unused) &&
                        png_decode(shown, &bytes, &unused) &&
                        !memchr(shown, PNG_FOREIGN_COLOUR, sizeof *shown);
    free(shown);
    buffer_free(&bytes);
    return is_one;
}

static bool is_golden(const char *path, bool among_traces)
{
    if (file_is_link(path) || !file_is_regular(path))
        return false;
    if (among_traces)
        return path_has_extension(path, ".zxt");
    if (path_has_extension(path, ".zxr"))
        return strncmp(path_name(path), "recording.", strlen("recording.")) == 0;
    return path_has_extension(path, ".png") && is_screen(path);
}

/* Where file names ignore case, a golden may be listed in another case than it is asked for. */
static bool is_used(const char *path, const string_list *used)
{
    for (size_t i = 0; i < used->count; i++)
        if (strcmp(used->items[i], path) == 0 ||
            (strcasecmp(used->items[i], path) == 0 && file_is_same(used->items[i], path)))
            return true;
    return false;
}

static void list_unused(string_list *out, const char *folder, bool among_traces,
                        const string_list *used)
{
    string_list names = {};
    diag unused;
    file_list(folder, &names, &unused);
    for (size_t i = 0; i < names.count; i++) {
        char *path = mem_format("%s/%s", folder, names.items[i]);
        if (!is_used(path, used) && is_golden(path, among_traces))
            string_list_take(out, path);
        else
            free(path);
    }
    string_list_free(&names);
}

void unused_beside(string_list *out, const golden_layout *layout, const string_list *used)
{
    list_unused(out, layout->golden_folder, false, used);
    list_unused(out, layout->trace_folder, true, used);
}

/* Whether there is a STEM.json, with its extension in any case. */
static bool has_json(const char *stem)
{
    enum { LETTERS = 4 };
    char *path = mem_format("%s.json", stem);
    char *letters = path + strlen(path) - LETTERS;
    bool found = false;
    for (unsigned capitals = 0; !found && capitals < 1U << LETTERS; capitals++) {
        for (unsigned i = 0; i < LETTERS; i++)
            letters[i] = (char)(capitals >> i & 1 ? toupper(letters[i]) : tolower(letters[i]));
        found = file_exists(path) || file_is_link(path);
    }
    free(path);
    return found;
}

/* It asks the disk and not the suite, as two folders share a root: `scenarios`, and the root. */
static bool has_owner(const char *root, const char *name)
{
    char *inside = mem_format("%s/scenarios/%s", root, name);
    char *beside = path_join(root, name);
    const bool found = has_json(inside) || has_json(beside);
    free(beside);
    free(inside);
    return found;
}

typedef struct {
    string_list *out;
    const char *root;
    bool among_traces;
} orphan_search;

/* `name` is the folder's place under golden/ or traces/. */
static void search_below(const orphan_search *s, const char *folder, const char *name)
{
    string_list names = {};
    diag unused;
    file_list(folder, &names, &unused);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        char *inner_name = path_join(name, names.items[i]);
        if (file_is_folder(path) && !file_is_link(path)) {
            if (!has_owner(s->root, inner_name))
                list_unused(s->out, path, s->among_traces, &(string_list){});
            search_below(s, path, inner_name);
        }
        free(inner_name);
        free(path);
    }
    string_list_free(&names);
}

static void search_beside(const orphan_search *s, const char *owned_folder, const char *name)
{
    char *folder = path_folder(owned_folder);
    char *parent_name = path_folder(name);
    search_below(s, folder, parent_name);
    free(parent_name);
    free(folder);
}

/* That of any scenario in this folder. */
static golden_layout layout_in(const char *folder)
{
    char *sample = path_join(folder, "any.json");
    golden_layout layout;
    layout_of(&layout, sample);
    free(sample);
    return layout;
}

void unused_orphans(string_list *out, const suite *found)
{
    char *searched = nullptr; /* a folder's goldens include those of the folders that follow it */
    for (size_t i = 0; i < found->folders.count; i++) {
        golden_layout layout = layout_in(found->folders.items[i]);
        char *folder = path_folder(layout.golden_folder);
        if (!searched || !path_is_within(folder, searched)) {
            search_beside(&(orphan_search){out, layout.root, false}, layout.golden_folder,
                          layout.name);
            search_beside(&(orphan_search){out, layout.root, true}, layout.trace_folder,
                          layout.name);
            free(searched);
            searched = mem_string(folder);
        }
        free(folder);
        layout_free(&layout);
    }
    free(searched);

    string_list_sort(out);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++)
        if (kept && strcmp(out->items[kept - 1], out->items[i]) == 0)
            free(out->items[i]);
        else
            out->items[kept++] = out->items[i];
    out->count = kept;
}

static void list_link_targets(string_list *targets, const char *parent, const char *name)
{
    char *folder = path_join(parent, name);
    string_list names = {};
    diag unused;
    file_list(folder, &names, &unused);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        char *target = file_is_link(path) ? realpath(path, nullptr) : nullptr;
        if (target)
            string_list_take(targets, target);
        else if (file_is_folder(path))
            list_link_targets(targets, folder, names.items[i]);
        free(path);
    }
    string_list_free(&names);
    free(folder);
}

static bool is_within_any(const char *path, const string_list *targets)
{
    char *real = realpath(path, nullptr);
    bool within = false;
    for (size_t i = 0; real && !within && i < targets->count; i++)
        within = path_is_within(real, targets->items[i]);
    free(real);
    return within;
}

void unused_spare_linked(string_list *paths, const suite *found)
{
    string_list targets = {};
    golden_layout previous = {};
    for (size_t i = 0; paths->count && i < found->folders.count; i++) {
        const golden_layout layout = layout_in(found->folders.items[i]);
        if (!previous.root || !file_is_same(previous.root, layout.root)) {
            list_link_targets(&targets, layout.root, "golden");
            list_link_targets(&targets, layout.root, "traces");
        }
        layout_free(&previous);
        previous = layout;
    }
    layout_free(&previous);

    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (is_within_any(paths->items[i], &targets))
            free(paths->items[i]);
        else
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
    string_list_free(&targets);
}

bool unused_remove(const char *path, diag *err)
{
    if (!file_remove(path, err))
        return false;
    char *folder = path_folder(path);
    while (strcmp(path_name(folder), "golden") != 0 && strcmp(path_name(folder), "traces") != 0 &&
           rmdir(folder) == 0 && strrchr(folder, '/'))
        *strrchr(folder, '/') = '\0';
    free(folder);
    return true;
}
