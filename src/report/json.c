#include "report/json.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "report/escape.h"

enum { RESULTS_VERSION = 1 };
static const char results_format[] = "zxgold-results";

/* Writing. What is absent or empty is left out. */

static void put_text(cJSON *object, const char *key, const char *text)
{
    if (text)
        cJSON_AddStringToObject(object, key, text);
}

static void put_list(cJSON *object, const char *key, const string_list *list)
{
    if (list->count)
        cJSON_AddItemToObject(
            object, key,
            cJSON_CreateStringArray((const char *const *)list->items, (int)list->count));
}

static cJSON *finding_to_json(const outcome_finding *found)
{
    cJSON *object = cJSON_CreateObject();
    put_text(object, "kind", found->kind);
    put_text(object, "message", found->message);
    cJSON_AddNumberToObject(object, "frame", found->frame);
    put_text(object, "file", found->file);
    if (found->line)
        cJSON_AddNumberToObject(object, "line", found->line);
    if (found->step)
        cJSON_AddNumberToObject(object, "step", found->step);
    return object;
}

static cJSON *run_to_json(const outcome_run *run, bool with_exhibit)
{
    cJSON *object = cJSON_CreateObject();
    put_text(object, "machine", run->machine);
    put_text(object, "status", verdict_name(run->result));
    put_text(object, "error", run->error);
    put_text(object, "blame", run->blame);
    cJSON *findings = cJSON_AddArrayToObject(object, "findings");
    for (size_t i = 0; i < run->findings.count; i++)
        cJSON_AddItemToArray(findings, finding_to_json(&run->findings.items[i]));
    put_text(object, "explanation", run->explanation);
    put_list(object, "notes", &run->notes);
    put_list(object, "changes", &run->changes);
    put_list(object, "files", &run->files);
    put_text(object, "replay", run->replay);
    if (with_exhibit && run->exhibit)
        cJSON_AddRawToObject(object, "exhibit", run->exhibit);
    return object;
}

static char *outcome_to_text(const outcome *one, bool with_exhibits)
{
    cJSON *object = cJSON_CreateObject();
    put_text(object, "name", one->name);
    put_text(object, "status", verdict_name(outcome_verdict(one)));
    put_text(object, "path", one->path);
    put_text(object, "description", one->description);
    cJSON *runs = cJSON_AddArrayToObject(object, "runs");
    for (size_t i = 0; i < one->runs.count; i++)
        cJSON_AddItemToArray(runs, run_to_json(&one->runs.items[i], with_exhibits));
    put_text(object, "accept", one->accept);
    put_text(object, "seal", one->seal);
    put_text(object, "coverage", one->coverage);
    put_list(object, "unused", &one->unused);
    char *text = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    return text ? text : mem_string("null");
}

void json_write_outcome(buffer *out, const outcome *one)
{
    char *text = outcome_to_text(one, true);
    buffer_puts(out, text);
    free(text);
}

static cJSON *heading_to_json(const results *all)
{
    cJSON *object = cJSON_CreateObject();
    put_text(object, "format", results_format);
    cJSON_AddNumberToObject(object, "version", RESULTS_VERSION);
    put_text(object, "command", all->accepting ? "accept" : "test");
    put_text(object, "status", verdict_name(results_verdict(all)));
    cJSON *counts = cJSON_AddObjectToObject(object, "counts");
    for (verdict kind = 0; kind < VERDICT_KINDS; kind++)
        cJSON_AddNumberToObject(counts, verdict_name(kind), (double)results_count(all, kind));
    if (all->shard.count) {
        cJSON *shard = cJSON_AddObjectToObject(object, "shard");
        cJSON_AddNumberToObject(shard, "number", all->shard.number);
        cJSON_AddNumberToObject(shard, "count", all->shard.count);
        cJSON_AddNumberToObject(shard, "suite_size", all->shard.suite_size);
        put_text(shard, "suite", all->shard.suite);
    }
    put_list(object, "errors", &all->errors);
    put_list(object, "unused", &all->unused);
    put_list(object, "removed", &all->removed);
    return object;
}

void json_write_results(buffer *out, const results *all, bool with_exhibits)
{
    cJSON *heading = heading_to_json(all);
    char *text = cJSON_PrintUnformatted(heading);
    cJSON_Delete(heading);
    escape_text(out, text ? text : "{}", ESCAPE_JSON);
    free(text);

    /* The scenarios go inside the heading's braces one at a time, as a tree of all would be big. */
    buffer_truncate(out, out->size - 1);
    buffer_puts(out, ",\"scenarios\":[");
    for (size_t i = 0; i < all->outcomes.count; i++) {
        buffer_puts(out, i ? ",\n" : "\n");
        text = outcome_to_text(&all->outcomes.items[i], with_exhibits);
        escape_text(out, text, ESCAPE_JSON);
        free(text);
    }
    buffer_puts(out, "\n]}\n");
}

/* Reading. */

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static char *get_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? mem_string(text) : nullptr;
}

static bool has_text(const cJSON *object, const char *key, const char *wanted)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text && strcmp(text, wanted) == 0;
}

static uint32_t get_number(const cJSON *object, const char *key)
{
    const double value = cJSON_GetNumberValue(member(object, key));
    return value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
}

static const cJSON *first_item(const cJSON *object, const char *key)
{
    return cJSON_GetArrayItem(member(object, key), 0);
}

static void get_list(string_list *out, const cJSON *object, const char *key)
{
    for (const cJSON *item = first_item(object, key); item; item = item->next)
        if (cJSON_IsString(item))
            string_list_take(out, mem_string(item->valuestring));
}

static bool finding_from_json(outcome_finding *found, const cJSON *object)
{
    *found = (outcome_finding){.kind = get_text(object, "kind"),
                               .message = get_text(object, "message"),
                               .file = get_text(object, "file"),
                               .line = get_number(object, "line"),
                               .step = get_number(object, "step"),
                               .frame = get_number(object, "frame")};
    return found->kind && found->message && found->file;
}

static bool run_from_json(outcome_run *run, const cJSON *object)
{
    run->machine = get_text(object, "machine");
    run->error = get_text(object, "error");
    run->blame = get_text(object, "blame");
    run->explanation = get_text(object, "explanation");
    run->replay = get_text(object, "replay");
    get_list(&run->notes, object, "notes");
    get_list(&run->changes, object, "changes");
    get_list(&run->files, object, "files");
    if (cJSON_IsObject(member(object, "exhibit")))
        run->exhibit = cJSON_PrintUnformatted(member(object, "exhibit"));
    for (const cJSON *item = first_item(object, "findings"); item; item = item->next)
        if (!finding_from_json(LIST_PUSH(run->findings), item))
            return false;
    if (run->error)
        run->result = VERDICT_ERROR;
    else if (run->findings.count)
        run->result = VERDICT_FAIL;
    return has_text(object, "status", verdict_name(run->result));
}

static bool outcome_from_json(outcome *out, const cJSON *object)
{
    *out = (outcome){.name = get_text(object, "name"),
                     .path = get_text(object, "path"),
                     .description = get_text(object, "description"),
                     .accept = get_text(object, "accept"),
                     .coverage = get_text(object, "coverage"),
                     .seal = get_text(object, "seal")};
    get_list(&out->unused, object, "unused");
    for (const cJSON *item = first_item(object, "runs"); item; item = item->next)
        if (!run_from_json(outcome_add_run(out, nullptr), item))
            return false;
    return out->name && out->path && out->runs.count &&
           has_text(object, "status", verdict_name(outcome_verdict(out)));
}

bool json_read_outcome(outcome *out, const char *text)
{
    cJSON *object = cJSON_Parse(text);
    const bool ok = outcome_from_json(out, object);
    cJSON_Delete(object);
    return ok;
}

static bool results_from_json(results *out, const cJSON *object, diag *err)
{
    if (!object)
        return diag_fail(err, "cut short, or not JSON");
    if (!has_text(object, "format", results_format))
        return diag_fail(err, "not the results of zxgold test");
    if (get_number(object, "version") != RESULTS_VERSION)
        return diag_fail(err, "results in format %u; this zxgold reads format %d",
                         get_number(object, "version"), RESULTS_VERSION);
    const cJSON *shard = member(object, "shard");
    const char *suite = cJSON_GetStringValue(member(shard, "suite"));
    out->accepting = has_text(object, "command", "accept");
    out->shard = (shard_label){.number = get_number(shard, "number"),
                               .count = get_number(shard, "count"),
                               .suite_size = get_number(shard, "suite_size")};
    snprintf(out->shard.suite, sizeof out->shard.suite, "%s", suite ? suite : "");
    get_list(&out->errors, object, "errors");
    get_list(&out->unused, object, "unused");
    for (const cJSON *item = first_item(object, "scenarios"); item; item = item->next)
        if (!outcome_from_json(LIST_PUSH(out->outcomes), item))
            return diag_fail(err, "the result of scenario %zu is damaged", out->outcomes.count);
    return true;
}

bool json_read_results(results *out, const char *text, diag *err)
{
    *out = (results){};
    cJSON *object = cJSON_ParseWithOpts(text, nullptr, true);
    const bool ok = results_from_json(out, object, err);
    cJSON_Delete(object);
    return ok;
}
