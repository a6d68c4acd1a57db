#include "scenario/write.h"

#include <string.h>

#include "base/path.h"

void write_json(buffer *out, const cJSON *node)
{
    char *text = cJSON_PrintUnformatted(node);
    bool quoted = false;
    for (const char *at = text; at && *at; at++) {
        if (*at == '\\')
            buffer_append(out, at++, 1);
        else if (*at == '"')
            quoted = !quoted;
        buffer_append(out, at, 1);
        if (!quoted && (*at == ':' || *at == ','))
            buffer_puts(out, " ");
    }
    cJSON_free(text);
}

void write_string(buffer *out, const char *text)
{
    cJSON *node = cJSON_CreateString(text);
    write_json(out, node);
    cJSON_Delete(node);
}

void write_path(buffer *out, const char *folder, const char *path)
{
    char *relative = path_relative(folder ? folder : "/", path);
    char *named = folder ? mem_string(relative) : path_join("/", relative);
    write_string(out, named);
    free(named);
    free(relative);
}

static void write_settings(buffer *out, const program_item *item, const char *separator)
{
    if (item->has_org)
        buffer_printf(out, "%s\"org\": %u", separator, item->org);
    for (size_t i = 0; i < item->defines.count; i++) {
        buffer_printf(out, "%s%s", i ? ", " : separator, i ? "" : "\"defines\": {");
        write_string(out, item->defines.items[i].name);
        buffer_printf(out, ": %s%s", item->defines.items[i].value,
                      i + 1 == item->defines.count ? "}" : "");
    }
}

static bool share_settings(const program_recipe *recipe)
{
    buffer first = {};
    bool shared = true;
    write_settings(&first, &recipe->items[0], "");
    for (size_t i = 1; i < recipe->count; i++) {
        buffer other = {};
        write_settings(&other, &recipe->items[i], "");
        shared &= buffer_equal(&first, &other);
        buffer_free(&other);
    }
    buffer_free(&first);
    return shared;
}

static void write_program(buffer *out, const program_recipe *recipe, const char *folder)
{
    const bool shared = share_settings(recipe);
    buffer_printf(out, ",\n  \"program\": %s", recipe->count > 1 ? "[" : "");
    for (size_t i = 0; i < recipe->count; i++) {
        buffer_printf(out, "%s%s", i ? ", " : "", shared ? "" : "{\"file\": ");
        write_path(out, folder, recipe->items[i].path);
        if (!shared) {
            write_settings(out, &recipe->items[i], ", ");
            buffer_puts(out, "}");
        }
    }
    buffer_puts(out, recipe->count > 1 ? "]" : "");
    if (shared)
        write_settings(out, &recipe->items[0], ",\n  ");
}

void write_build(buffer *out, const scenario *file, const char *folder)
{
    write_program(out, &file->recipe, folder);
    if (file->rom) {
        buffer_puts(out, ",\n  \"rom\": ");
        if (strcmp(file->rom, "sinclair") == 0)
            write_string(out, file->rom);
        else
            write_path(out, folder, file->rom);
    }
    for (size_t i = 0; i < file->symbol_files.count; i++) {
        buffer_puts(out, i ? ", " : ",\n  \"symbols\": [");
        write_path(out, folder, file->symbol_files.items[i]);
        buffer_puts(out, i + 1 == file->symbol_files.count ? "]" : "");
    }
}
