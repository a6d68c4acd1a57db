#include "scenario/json_text.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "scenario/json_syntax.h"

const char *json_source(const json_file *file, const cJSON *node)
{
    return buffer_text(&file->text) + node->valueint;
}

uint32_t json_line(const json_file *file, const char *at)
{
    const size_t offset = (size_t)(at - buffer_text(&file->text));
    size_t low = 0;
    size_t high = file->line_starts.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (file->line_starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

void json_locate(const json_file *file, const char *at, diag *err)
{
    const uint32_t line = json_line(file, at);
    const char *start = buffer_text(&file->text) + file->line_starts.items[line - 1];
    diag_add_context(err, "%s:%u:%zu", file->path, line,
                     utf8_count(start, (size_t)(at - start)) + 1);
}

static void find_lines(json_file *file)
{
    const char *text = buffer_text(&file->text);
    *LIST_PUSH(file->line_starts) = 0;
    for (const char *at = text; *at; at++)
        if (*at == '\n')
            *LIST_PUSH(file->line_starts) = (uint32_t)(at + 1 - text);
}

/* Gives each node the next of the offsets, and returns those that are left. */
static const uint32_t *mark_nodes(cJSON *node, const uint32_t *offsets)
{
    node->valueint = (int)*offsets++;
    for (cJSON *inner = node->child; inner; inner = inner->next) {
        if (cJSON_IsArray(node)) {
            inner->string = node->string;
            inner->type |= cJSON_StringIsConst; /* borrowed */
        }
        offsets = mark_nodes(inner, offsets);
    }
    return offsets;
}

static int by_key_then_place(const void *left, const void *right)
{
    const cJSON *first = *(const cJSON *const *)left;
    const cJSON *second = *(const cJSON *const *)right;
    const int order = strcmp(first->string, second->string);
    return order ? order : first->valueint - second->valueint;
}

static bool keys_are_unique(const json_file *file, const cJSON *node, diag *err)
{
    LIST(const cJSON *) members = {};
    bool ok = true;
    for (const cJSON *inner = node->child; ok && inner; inner = inner->next) {
        ok = keys_are_unique(file, inner, err);
        if (cJSON_IsObject(node))
            *LIST_PUSH(members) = inner;
    }
    if (members.count)
        qsort(members.items, members.count, sizeof *members.items, by_key_then_place);
    for (size_t i = 1; ok && i < members.count; i++) {
        const char *key = members.items[i]->string;
        if (strcmp(key, members.items[i - 1]->string) == 0)
            ok = json_fail(file, json_source(file, members.items[i]), err,
                           "duplicate key \"%.*s\"; it is first given on line %u",
                           utf8_fit(key, LIMIT_NAME_LENGTH), key,
                           json_line(file, json_source(file, members.items[i - 1])));
    }
    LIST_FREE(members);
    return ok;
}

static bool parse(json_file *file, diag *err)
{
    const char *end = buffer_text(&file->text);
    file->root = cJSON_ParseWithLengthOpts(end, file->text.size + 1, &end, true);
    return file->root ||
           json_fail(file, end, err,
                     "cannot read the JSON here: half of a \\u surrogate pair, a number with too "
                     "many digits, or too little memory");
}

bool json_file_read(json_file *out, const char *path, diag *err)
{
    *out = (json_file){.path = mem_string(path)};
    if (!file_read_text(path, LIMIT_SCENARIO_BYTES, &out->text, err))
        return false;
    find_lines(out);
    offset_list offsets = {};
    const bool ok = json_check_syntax(out, &offsets, err) && parse(out, err);
    if (ok)
        mark_nodes(out->root, offsets.items);
    LIST_FREE(offsets);
    return ok && keys_are_unique(out, out->root, err);
}

void json_file_free(json_file *file)
{
    cJSON_Delete(file->root);
    LIST_FREE(file->line_starts);
    buffer_free(&file->text);
    free(file->path);
    *file = (json_file){};
}
