/* The first stage: the keys that say which machines to use and how to build the program. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "scenario/document.h"

static const char original_rom[] = "sinclair";

static bool read_description(scenario *out, field_reader *in)
{
    const cJSON *node = document_find(out->document, TOP_DESCRIPTION, in);
    if (node)
        out->description = field_text(in, node);
    return !node || out->description;
}

static bool read_machines(scenario *out, field_reader *in)
{
    const cJSON *node = document_find(out->document, TOP_MACHINE, in);
    if (node && !field_count(in, node, 1, SIZE_MAX))
        return false;
    FOR_EACH_FIELD (item, node) {
        char *name = field_text(in, item);
        if (!name)
            return false;
        const machine_model *model = model_find(name, in->err);
        free(name);
        if (!model)
            return field_blame(in, item);
        for (size_t i = 0; i < out->machines.count; i++)
            if (out->machines.items[i] == model)
                return field_fail(in, item, "%s is listed twice", model->name);
        *LIST_PUSH(out->machines) = model;
    }
    return true;
}

static bool read_rom(scenario *out, field_reader *in)
{
    const cJSON *node = document_find(out->document, TOP_ROM, in);
    if (!node)
        return true;
    if (cJSON_IsString(node) && strcasecmp(node->valuestring, original_rom) == 0) {
        out->rom = mem_string(original_rom);
        return true;
    }
    char *path = field_path(in, node);
    if (path) /* a file may have the same name as the choice */
        out->rom = mem_format("%s%s", strcasecmp(path, original_rom) == 0 ? "./" : "", path);
    free(path);
    return out->rom;
}

static bool read_symbol_files(scenario *out, field_reader *in)
{
    const cJSON *node = document_find(out->document, TOP_SYMBOLS, in);
    if (node && !field_count(in, node, 0, LIMIT_FILES))
        return false;
    FOR_EACH_FIELD (item, node) {
        char *path = field_existing_path(in, item);
        if (!path)
            return false;
        string_list_take(&out->symbol_files, path);
    }
    return true;
}

static bool read_org(const field_reader *in, const cJSON *node, program_item *item)
{
    int64_t org = 0;
    if (!node)
        return true;
    item->has_org = field_number(in, node, 0, UINT16_MAX, &org);
    item->org = (uint16_t)org;
    return item->has_org;
}

static bool is_assembler_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || (name[length] && strchr("_.@?", name[length])))
        length++;
    return length && length <= LIMIT_NAME_LENGTH && !name[length] && !isdigit((unsigned char)*name);
}

/* Takes `value`. */
static void set_define(program_item *item, const char *name, char *value)
{
    size_t index = 0;
    while (index < item->defines.count && strcmp(item->defines.items[index].name, name) != 0)
        index++;
    if (index == item->defines.count)
        LIST_PUSH(item->defines)->name = mem_string(name);
    free(item->defines.items[index].value);
    item->defines.items[index].value = value;
}

static bool read_defines(const field_reader *in, const cJSON *node, program_item *item)
{
    if (!node)
        return true;
    if (!cJSON_IsObject(node))
        return field_fail_kind(in, node, "an object such as {\"LIVES\": 3}");
    for (const cJSON *member = node->child; member; member = member->next) {
        int64_t value = cJSON_IsTrue(member);
        if (!is_assembler_name(member->string))
            return field_fail(in, member, "this is not a name that an assembler can define");
        if (!cJSON_IsBool(member) && !field_number(in, member, INT16_MIN, UINT16_MAX, &value))
            return false;
        set_define(item, member->string, mem_format("%" PRId64, value));
        if (item->defines.count > LIMIT_DEFINES)
            return field_fail(in, node, "more than the limit of %d names", LIMIT_DEFINES);
    }
    return true;
}

/* The top-level `org` and `defines`. Each file's names go over those of its base. */
static bool read_shared(const scenario_document *document, field_reader *in, program_item *shared)
{
    size_t layers = 0;
    while (layers < document->count && !cJSON_IsNull(document->layers[layers].values[TOP_DEFINES]))
        layers++;
    while (layers--) {
        in->file = &document->layers[layers].file;
        if (!read_defines(in, document->layers[layers].values[TOP_DEFINES], shared))
            return false;
    }
    return read_org(in, document_find(document, TOP_ORG, in), shared);
}

static bool read_item(const field_reader *in, const cJSON *node, const program_item *shared,
                      program_item *item)
{
    enum { FILE_KEY, ORG, DEFINES, KEYS };
    static const char *const keys[KEYS] = {"file", "org", "defines"};
    const cJSON *found[KEYS] = {[FILE_KEY] = node};
    if (cJSON_IsObject(node) && !field_members(in, node, keys, KEYS, found))
        return false;
    if (!found[FILE_KEY])
        return field_fail(in, node, "the item has no \"file\"");
    item->has_org = shared->has_org;
    item->org = shared->org;
    for (size_t i = 0; i < shared->defines.count; i++)
        *LIST_PUSH(item->defines) = (program_define){mem_string(shared->defines.items[i].name),
                                                     mem_string(shared->defines.items[i].value)};
    item->path = field_existing_path(in, found[FILE_KEY]);
    return item->path && read_org(in, found[ORG], item) && read_defines(in, found[DEFINES], item);
}

static bool read_items(scenario *out, field_reader *in, const program_item *shared)
{
    const cJSON *node = document_find(out->document, TOP_PROGRAM, in);
    if (!field_count(in, node, 1, LIMIT_FILES))
        return false;
    FOR_EACH_FIELD (item, node)
        if (!read_item(in, item, shared, LIST_PUSH(out->recipe)))
            return false;
    return true;
}

static bool read_program(scenario *out, field_reader *in)
{
    program_recipe holder = {};
    program_item *shared = LIST_PUSH(holder);
    const bool ok = read_shared(out->document, in, shared) && read_items(out, in, shared);
    program_recipe_free(&holder);
    return ok;
}

static bool require(const scenario *file, field_reader *in, top_key key, const char *example)
{
    if (document_find(file->document, key, in))
        return true;
    in->file = &file->document->layers[0].file;
    return field_fail_whole(in, in->file->root, "a required key is missing; add %s", example);
}

bool scenario_read(scenario *out, const char *path, diag *err)
{
    const expr_scope before_symbols = {.model = &model_48k};
    field_reader in = {.scope = &before_symbols, .err = err};
    *out = (scenario){.path = mem_string(path), .document = mem_alloc(sizeof *out->document)};
    if (document_read(out->document, path, err) &&
        require(out, &in, TOP_PROGRAM, "\"program\": \"game.tap\"") &&
        require(out, &in, TOP_STEPS, "\"steps\": [{\"wait\": 50}]") && read_description(out, &in) &&
        read_machines(out, &in) && read_rom(out, &in) && read_program(out, &in) &&
        read_symbol_files(out, &in))
        return true;
    scenario_free(out);
    return false;
}

void scenario_free(scenario *file)
{
    if (file->document)
        document_free(file->document);
    free(file->document);
    free(file->path);
    free(file->description);
    free(file->rom);
    LIST_FREE(file->machines);
    program_recipe_free(&file->recipe);
    string_list_free(&file->symbol_files);
    *file = (scenario){};
}
