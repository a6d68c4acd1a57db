#include "batch/suite.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <search.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/pack.h"
#include "base/path.h"
#include "golden/layout.h"
#include "report/outbox.h"

typedef struct {
    suite *found;
    void *seen;        /* a search tree of the real paths of folders and scenarios */
    string_list links; /* to folders; they wait, so that a folder goes by its own name */
    size_t bases;
} search;

static int compare_text(const void *left, const void *right)
{
    return strcmp(left, right);
}

/* Takes the text over. */
static bool is_new(search *s, char *real)
{
    char *const *kept = tsearch(real, &s->seen, compare_text);
    if (kept && *kept == real)
        return true;
    free(real);
    return false;
}

static char *real_or_same(const char *path)
{
    char *real = realpath(path, nullptr);
    return real ? real : mem_string(path);
}

static void add_scenario(search *s, const char *path, const char *real_folder)
{
    if (*path_name(path) == '_')
        s->bases++;
    else if (is_new(s, path_join(real_folder, path_name(path))))
        LIST_PUSH(s->found->entries)->path = mem_string(path);
}

static bool search_folder(search *s, const char *folder, diag *err);

static bool search_entry(search *s, const char *path, const char *real_folder, diag *err)
{
    if (!file_is_folder(path)) {
        if (path_has_extension(path, ".json") && !outbox_is_results(path))
            add_scenario(s, path, real_folder);
        return true;
    }
    if (strcmp(path_name(path), OUTBOX_DEFAULT) == 0)
        return true;
    if (!file_is_link(path))
        return search_folder(s, path, err);
    char *target = real_or_same(path);
    if (!path_is_within(real_folder, target)) /* else it leads back up */
        string_list_take(&s->links, mem_string(path));
    free(target);
    return true;
}

static bool search_folder(search *s, const char *folder, diag *err)
{
    char *real = real_or_same(folder);
    string_list names = {};
    bool ok = true;
    if (is_new(s, mem_string(real))) {
        string_list_take(&s->found->folders, mem_string(folder));
        ok = file_list(folder, &names, err);
    }
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        ok = search_entry(s, path, real, err);
        free(path);
    }
    string_list_free(&names);
    free(real);
    return ok;
}

static bool search_operand(search *s, const char *path, diag *err)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return diag_fail(err, "%s: %s; name a scenario or a folder of them, or see zxgold init",
                         path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return search_folder(s, path, err);
    if (!path_has_extension(path, ".json"))
        return diag_fail(err, "%s: not a .json scenario; zxgold init writes one for a program",
                         path);
    char *folder = path_folder(path);
    char *real = real_or_same(folder);
    add_scenario(s, path, real);
    free(real);
    free(folder);
    return true;
}

/* Names are the goldens' own. Those of several projects start with what tells their roots apart. */
static void name_entries(suite *found)
{
    char *common = nullptr;
    for (size_t i = 0; i < found->entries.count; i++) {
        golden_layout layout;
        layout_of(&layout, found->entries.items[i].path);
        char *root = real_or_same(layout.root);
        found->entries.items[i].name = mem_format("%s/%s", root[1] ? root : "", layout.name);
        if (!common)
            common = mem_string(root);
        while (!path_is_within(root, common) && strrchr(common, '/'))
            *strrchr(common, '/') = '\0';
        free(root);
        layout_free(&layout);
    }
    const size_t shared = common && strlen(common) > 1 ? strlen(common) + 1 : 1;
    for (size_t i = 0; i < found->entries.count; i++) {
        char *whole = found->entries.items[i].name;
        found->entries.items[i].name = mem_string(whole + shared);
        free(whole);
    }
    free(common);
}

static int compare_entries(const void *left, const void *right)
{
    const suite_entry *a = left;
    const suite_entry *b = right;
    const int order = strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

/* Case is ignored, as it is by the file systems that goldens may be checked out on. */
static void find_rivals(suite *found)
{
    for (size_t i = 1; i < found->entries.count; i++) {
        suite_entry *before = &found->entries.items[i - 1];
        suite_entry *entry = &found->entries.items[i];
        if (strcasecmp(before->name, entry->name) != 0)
            continue;
        entry->rival = mem_string(before->path);
        if (!before->rival)
            before->rival = mem_string(entry->path);
    }
}

/* A folder that adds nothing is a mistake, even beside others that do. */
static bool each_folder_counts(const string_list *paths, diag *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        suite alone = {};
        const string_list one = {.items = &paths->items[i], .count = 1};
        ok = !file_is_folder(paths->items[i]) || suite_find(&alone, &one, err);
        suite_free(&alone);
    }
    return ok;
}

bool suite_find(suite *found, const string_list *paths, diag *err)
{
    search s = {.found = found};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        char *path = path_clean(paths->items[i]);
        ok = *paths->items[i] ? search_operand(&s, path, err) : diag_fail(err, "a PATH is empty");
        free(path);
    }
    for (size_t i = 0; ok && i < s.links.count; i++)
        ok = search_folder(&s, s.links.items[i], err);
    tdestroy(s.seen, free);
    string_list_free(&s.links);
    if (!ok)
        return false;
    if (!found->entries.count)
        return diag_fail(err, "no scenarios in %s%s; %s", paths->items[0],
                         paths->count > 1 ? " or the other paths" : "",
                         s.bases ? "a file whose name starts with _ is only a base for others"
                                 : "zxgold init PROGRAM writes a first one");
    if (paths->count > 1 && !each_folder_counts(paths, err))
        return false;
    name_entries(found);
    qsort(found->entries.items, found->entries.count, sizeof(suite_entry), compare_entries);
    find_rivals(found);
    return true;
}

static void free_entry(suite_entry *entry)
{
    free(entry->path);
    free(entry->name);
    free(entry->rival);
}

static void keep_if(suite *found, size_t index, bool wanted, size_t *kept)
{
    if (wanted)
        found->entries.items[(*kept)++] = found->entries.items[index];
    else
        free_entry(&found->entries.items[index]);
}

static bool matches(const suite_entry *entry, const char *pattern)
{
    return fnmatch(pattern, entry->name, FNM_LEADING_DIR) == 0 ||
           fnmatch(pattern, path_name(entry->name), 0) == 0 ||
           fnmatch(pattern, path_name(entry->path), 0) == 0 ||
           fnmatch(pattern, entry->path, 0) == 0;
}

bool suite_filter(suite *found, const string_list *patterns, diag *err)
{
    const size_t count = found->entries.count;
    for (size_t p = 0; p < patterns->count; p++) {
        bool used = false;
        for (size_t i = 0; !used && i < count; i++)
            used = matches(&found->entries.items[i], patterns->items[p]);
        if (!used)
            return diag_fail(err,
                             "--filter \"%s\" matches none of the %zu scenarios, whose names are "
                             "such as \"%s\"; * stands for any text",
                             patterns->items[p], count, found->entries.items[0].name);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool wanted = patterns->count == 0;
        for (size_t p = 0; p < patterns->count; p++)
            wanted |= matches(&found->entries.items[i], patterns->items[p]);
        keep_if(found, i, wanted, &kept);
    }
    found->entries.count = kept;
    return true;
}

/* Line ends are left out, as checkouts on different hosts may differ in them. */
static uint64_t hash_entry(const suite_entry *entry, uint64_t hash)
{
    buffer text = {};
    diag unused; /* the shard that runs it will say */
    size_t size = 0;
    if (file_is_regular(entry->path) &&
        file_read(entry->path, LIMIT_SCENARIO_BYTES, &text, &unused))
        for (size_t i = 0; i < text.size; i++)
            if (text.data[i] != '\r')
                text.data[size++] = text.data[i];
    hash = pack_hash(buffer_text(&text), size, pack_hash(entry->name, strlen(entry->name), hash));
    buffer_free(&text);
    return hash;
}

void suite_keep_shard(suite *found, shard_label *shard, const char *run_id)
{
    uint64_t hash = run_id ? pack_hash(run_id, strlen(run_id), 0) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < found->entries.count; i++) {
        hash = hash_entry(&found->entries.items[i], hash);
        keep_if(found, i, i % shard->count == shard->number - 1, &kept);
    }
    shard->suite_size = (uint32_t)found->entries.count;
    snprintf(shard->suite, sizeof shard->suite, "%016" PRIx64, hash);
    found->entries.count = kept;
}

void suite_free(suite *found)
{
    for (size_t i = 0; i < found->entries.count; i++)
        free_entry(&found->entries.items[i]);
    LIST_FREE(found->entries);
    string_list_free(&found->folders);
}
