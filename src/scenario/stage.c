#include "scenario/stage.h"

static bool build(staging *stage, size_t machine_index, diag *err)
{
    const scenario *file = stage->file;
    take *run = &stage->run;
    run->rom = &stage->rom;
    run->model = file->machines.count ? file->machines.items[machine_index]
                                      : program_default_model(&file->recipe, err);
    bool ok = run->model && firmware_load(&stage->rom, run->model, file->rom, err) &&
              program_build(&run->image, &run->symbols, &file->recipe, run->model, err);
    for (size_t i = 0; ok && i < file->symbol_files.count; i++)
        ok = symbols_read_file(&run->symbols, file->symbol_files.items[i], err);
    return ok;
}

bool stage_prepare(staging *stage, const scenario *file, size_t machine_index, diag *err)
{
    *stage = (staging){.file = file};
    if (!build(stage, machine_index, err))
        return file->document ? diag_prefix(err, "%s", file->path) : false;
    const expr_scope scope = stage_scope(stage);
    if (!scenario_compile(&stage->steps, file, &scope, err))
        return false;
    stage->run.has_start = stage->steps.has_start;
    stage->run.start = stage->steps.has_start ? stage->steps.start : place_at(0);
    return true;
}

void stage_free(staging *stage)
{
    script_free(&stage->steps);
    take_free(&stage->run);
}
