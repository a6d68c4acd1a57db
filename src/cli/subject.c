#include "cli/subject.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"

static bool define(program_item *item, const char *text, diag *err)
{
    const size_t length = strcspn(text, "=");
    int64_t value = 1;
    if (length == 0 || (text[length] && !number_parse(text + length + 1, &value)))
        return diag_fail(err, "--define takes NAME or NAME=NUMBER, not \"%s\"", text);
    char *name = mem_copy(text, length);
    size_t at = 0;
    while (at < item->defines.count && strcmp(item->defines.items[at].name, name) != 0)
        at++;
    program_define *entry =
        at < item->defines.count ? &item->defines.items[at] : LIST_PUSH(item->defines);
    free(entry->name);
    free(entry->value);
    *entry = (program_define){name, mem_format("%" PRId64, value & UINT16_MAX)};
    return true;
}

static bool adjust_program(program_recipe *recipe, const arguments *given, diag *err)
{
    int64_t org = -1;
    bool ok = arguments_number(given, "org", 0, UINT16_MAX, &org, err);
    for (size_t i = 0; ok && i < recipe->count; i++) {
        program_item *item = &recipe->items[i];
        if (org >= 0) {
            item->has_org = true;
            item->org = (uint16_t)org;
        }
        for (size_t j = 0; ok && j < given->options.count; j++)
            if (strcmp(given->options.items[j].name, "define") == 0)
                ok = define(item, given->options.items[j].value, err);
    }
    return ok;
}

bool subject_read(scenario *out, const arguments *given, diag *err)
{
    const char *path = given->operands.items[0];
    *out = (scenario){};
    if (!path_has_extension(path, ".json")) {
        out->path = mem_string(path);
        LIST_PUSH(out->recipe)->path = mem_string(path);
    } else if (!scenario_read(out, path, err)) {
        return false;
    }
    if (arguments_has(given, "machine")) {
        const machine_model *model = model_find(arguments_text(given, "machine"), err);
        if (!model)
            return false;
        out->machines.count = 0;
        *LIST_PUSH(out->machines) = model;
    }
    if (arguments_has(given, "rom")) {
        free(out->rom);
        out->rom = mem_string(arguments_text(given, "rom"));
    }
    for (size_t i = 0; i < given->options.count; i++)
        if (strcmp(given->options.items[i].name, "symbols") == 0)
            string_list_take(&out->symbol_files, mem_string(given->options.items[i].value));
    out->build_adjusted = arguments_has(given, "rom") || arguments_has(given, "symbols") ||
                          arguments_has(given, "org") || arguments_has(given, "define");
    return adjust_program(&out->recipe, given, err);
}
