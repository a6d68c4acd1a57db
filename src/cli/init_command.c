/* zxgold init: a first scenario for a program. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/subject.h"
#include "scenario/stage.h"
#include "scenario/write.h"

/* A symbol file with the program's own name is surely meant for it. */
static void find_symbols(scenario *file)
{
    static const char *const extensions[] = {"sld", "map", "noi", "sym"};
    if (file->symbol_files.count || path_has_extension(file->path, ".asm"))
        return;
    char *stem = path_stem(file->path);
    for (size_t i = 0; i < COUNT_OF(extensions) && !file->symbol_files.count; i++) {
        char *path = mem_format("%.*s%s.%s", (int)(path_name(file->path) - file->path), file->path,
                                stem, extensions[i]);
        symbol_table trial = {};
        diag unused;
        if (symbols_read_file(&trial, path, &unused))
            string_list_take(&file->symbol_files, mem_string(path));
        symbols_free(&trial);
        free(path);
    }
    free(stem);
}

static bool write_scenario(const staging *stage, const char *path, diag *err)
{
    if (file_exists(path))
        return diag_fail(err, "%s exists already; name another file with --out", path);
    char *folder = path_folder(path);
    buffer text = {};
    bool ok = file_make_folders(folder, err);
    if (ok) {
        buffer_printf(&text,
                      "{\n  \"description\": \"The first two seconds\",\n  \"machine\": \"%s\"",
                      stage->run.model->name);
        write_build(&text, stage->file, folder);
        buffer_puts(&text,
                    ",\n  \"steps\": [\n    {\"frame\": 100, \"screen\": \"start\"}\n  ]\n}\n");
        ok = file_write(path, text.data, text.size, err);
    }
    buffer_free(&text);
    free(folder);
    return ok;
}

static int run(const arguments *given)
{
    diag err;
    if (path_has_extension(given->operands.items[0], ".json")) {
        diag_set(&err,
                 "init takes a program, such as game.tap or game.asm, and writes the scenario");
        return command_fail(&err);
    }
    char *stem = path_stem(given->operands.items[0]);
    const char *chosen = arguments_text(given, "out");
    char *path =
        chosen ? mem_string(chosen) : mem_format("scenarios/%s.json", stem + strspn(stem, "_."));
    scenario file;
    staging stage = {};
    bool ok = subject_read(&file, given, &err);
    if (ok)
        find_symbols(&file);
    ok = ok && stage_prepare(&stage, &file, 0, &err) && write_scenario(&stage, path, &err);
    if (ok)
        printf("Wrote %s. Add steps to it; \"zxgold accept\" then writes its goldens, and \"zxgold "
               "test\" checks them.\n",
               path);
    stage_free(&stage);
    scenario_free(&file);
    free(path);
    free(stem);
    return ok ? EXIT_PASSED : command_fail(&err);
}

static const option_spec options[] = {
    SUBJECT_OPTIONS,
    {"out", "FILE", "Where to write it (default: scenarios/NAME.json)"},
    {0},
};

const command init_command = {
    .name = "init",
    .operands = "PROGRAM",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a first scenario for a program",
    .options = options,
    .example = "zxgold init game.tap --symbols game.sym",
    .run = run,
};
