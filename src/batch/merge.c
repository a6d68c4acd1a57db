#include "batch/merge.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "report/json.h"
#include "report/outbox.h"

enum { MOST_NAMED_MISSING = 20 };

typedef struct {
    char *path; /* nullptr until it is found */
    results found;
} shard;

typedef struct {
    results *all;
    shard *shards;      /* by number, from 0; nullptr until the first is found */
    const shard *first; /* all others must be of its suite */
} merger;

static void add_error(merger *m, const diag *err)
{
    string_list_take(&m->all->errors, mem_string(err->text));
}

static bool is_whole(const results *found, diag *err)
{
    const shard_label *label = &found->shard;
    if (!label->count || found->accepting)
        return diag_fail(err, "not the results of zxgold test --shard K/N");
    if (label->count > LIMIT_SHARDS || !label->number || label->number > label->count)
        return diag_fail(err, "there can be no shard %u/%u", label->number, label->count);
    if (!*label->suite && found->errors.count)
        return diag_fail(err, "shard %u/%u did not run: %s", label->number, label->count,
                         found->errors.items[0]);
    const size_t due =
        label->suite_size / label->count + (label->number <= label->suite_size % label->count);
    if (found->outcomes.count != due)
        return diag_fail(err, "shard %u/%u has the results of %zu scenarios, and should have %zu",
                         label->number, label->count, found->outcomes.count, due);
    return true;
}

static bool belongs(const merger *m, const shard_label *label, diag *err)
{
    if (!m->first)
        return true;
    const shard_label *first = &m->first->found.shard;
    if (label->count != first->count)
        return diag_fail(err, "shard %u/%u is from another run than %s, which is shard %u/%u",
                         label->number, label->count, m->first->path, first->number, first->count);
    if (strcmp(label->suite, first->suite) != 0 || label->suite_size != first->suite_size)
        return diag_fail(err,
                         "shard %u/%u is from another suite than %s: their scenarios, --filter or "
                         "--run-id differ",
                         label->number, label->count, m->first->path);
    if (m->shards[label->number - 1].path)
        return diag_fail(err, "shard %u/%u is given twice; the other is %s", label->number,
                         label->count, m->shards[label->number - 1].path);
    return true;
}

static void add_shard(merger *m, const char *path)
{
    buffer text = {};
    results found = {};
    diag err;
    if (!file_read_text(path, LIMIT_RESULTS_BYTES, &text, &err)) {
        add_error(m, &err);
    } else if (!json_read_results(&found, buffer_text(&text), &err) || !is_whole(&found, &err) ||
               !belongs(m, &found.shard, &err)) {
        diag_add_context(&err, "%s", path);
        add_error(m, &err);
        results_free(&found);
    } else {
        if (!m->shards)
            m->shards = mem_alloc(found.shard.count * sizeof *m->shards);
        shard *slot = &m->shards[found.shard.number - 1];
        *slot = (shard){mem_string(path), found};
        m->first = m->first ? m->first : slot;
    }
    buffer_free(&text);
}

static void search_folder(merger *m, const char *folder)
{
    string_list names = {};
    diag err;
    if (!file_list(folder, &names, &err))
        add_error(m, &err);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        if (strcmp(names.items[i], OUTBOX_RESULTS) == 0)
            add_shard(m, path);
        else if (file_is_folder(path) && !file_is_link(path))
            search_folder(m, path);
        free(path);
    }
    string_list_free(&names);
}

static void report_missing(merger *m, uint32_t count)
{
    buffer numbers = {};
    size_t missing = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!m->shards[i].path && missing++ < MOST_NAMED_MISSING)
            buffer_printf(&numbers, "%s%u/%u", numbers.size ? ", " : "", i + 1, count);
    if (missing > MOST_NAMED_MISSING)
        buffer_printf(&numbers, " and %zu more", missing - MOST_NAMED_MISSING);
    if (missing)
        string_list_take(&m->all->errors,
                         mem_format("shard%s %s %s missing", missing == 1 ? "" : "s",
                                    buffer_text(&numbers), missing == 1 ? "is" : "are"));
    buffer_free(&numbers);
}

/* Scenarios were dealt to the shards in turn. */
static void interleave(merger *m, uint32_t count)
{
    for (size_t round = 0, added = 1; added; round++) {
        added = 0;
        for (uint32_t i = 0; i < count; i++)
            if (round < m->shards[i].found.outcomes.count) {
                results_add(m->all, &m->shards[i].found.outcomes.items[round]);
                added++;
            }
    }
    for (uint32_t i = 0; i < count; i++) {
        string_list_copy(&m->all->errors, &m->shards[i].found.errors);
        string_list_copy(&m->all->unused, &m->shards[i].found.unused);
        results_free(&m->shards[i].found);
        free(m->shards[i].path);
    }
}

void merge_shards(results *all, const string_list *paths)
{
    merger m = {.all = all};
    for (size_t i = 0; i < paths->count; i++)
        if (file_is_folder(paths->items[i]))
            search_folder(&m, paths->items[i]);
        else
            add_shard(&m, paths->items[i]);
    if (m.first) {
        const uint32_t count = m.first->found.shard.count;
        report_missing(&m, count);
        interleave(&m, count);
    } else if (!all->errors.count) {
        string_list_take(&all->errors,
                         mem_format("no shard's " OUTBOX_RESULTS " is in %s; zxgold test --shard "
                                    "K/N writes one",
                                    paths->items[0]));
    }
    free(m.shards);
}
