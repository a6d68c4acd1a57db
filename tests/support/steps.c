#include "support/steps.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "machine/machine.h"
#include "program/tools.h"
#include "support/check.h"

enum { MOST_STEPS_A_FRAME = 18000, STACK = 0xFD00 };

static bool assemble(code_piece *code, symbol_table *symbols, const char *source, diag *err)
{
    char *folder = file_make_scratch(err);
    if (!folder)
        return false;
    program_item item = {.path = path_join(folder, "game.asm")};
    const bool built = file_write(item.path, source, strlen(source), err) &&
                       tools_assemble(code, symbols, &item, err);
    file_remove_tree(folder);
    free(item.path);
    free(folder);
    return built;
}

step_run steps_of_source(const char *source, uint32_t first_frame, uint32_t frames)
{
    step_run run = {};
    code_piece code = {};
    firmware rom;
    diag err = {""};
    if (!assemble(&code, &run.symbols, source, &err) ||
        !firmware_load(&rom, &model_48k, nullptr, &err)) {
        CHECK_TEXT(err.text, "");
        return run;
    }
    machine *m = machine_new(&model_48k, &rom);
    for (size_t i = 0; i < code.bytes.size; i++)
        machine_poke(m, place_at((uint16_t)(code.org + i)), code.bytes.data[i]);
    m->state.cpu.pair[Z80_PC] = code.entry;
    m->state.cpu.pair[Z80_SP] = STACK;
    m->step_room = (size_t)frames * MOST_STEPS_A_FRAME;
    m->steps = run.steps = mem_alloc(m->step_room * sizeof(z80_step));
    while (m->state.now.frame < first_frame + frames) {
        m->loop = m->state.now.frame < first_frame ? LOOP_DIGEST : LOOP_TRACE;
        machine_run(m, MACHINE_FRAME_END);
    }
    run.count = m->step_count;
    machine_free(m);
    buffer_free(&code.bytes);
    return run;
}

void step_run_free(step_run *run)
{
    symbols_free(&run->symbols);
    free(run->steps);
}

typedef struct {
    step_source source;
    const z80_step *steps;
    size_t left, batch;
} array_source;

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    (void)err;
    array_source *array = (array_source *)self;
    *steps = array->steps;
    *count = MIN(array->left, array->batch);
    array->left -= *count;
    if (*count)
        array->steps += *count;
    return true;
}

static void close_array(step_source *self)
{
    free(self);
}

step_source *steps_as_source(const z80_step *steps, size_t count, size_t batch)
{
    const array_source array = {{.next = next_steps, .close = close_array}, steps, count, batch};
    return mem_copy(&array, sizeof array);
}
