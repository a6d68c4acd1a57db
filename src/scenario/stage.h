/* A scenario made ready to play on one machine: firmware loaded, program built, steps compiled. */
#ifndef ZXGOLD_SCENARIO_STAGE_H
#define ZXGOLD_SCENARIO_STAGE_H

#include "engine/take.h"
#include "scenario/scenario.h"

/* It points into itself, so it must stay where it is. */
typedef struct {
    const scenario *file; /* borrowed */
    firmware rom;
    take run; /* playing fills in its inputs and its end */
    script steps;
} staging;

/* How many machines a scenario runs on: at least one. */
static inline size_t stage_machine_count(const scenario *file)
{
    return MAX(file->machines.count, 1);
}

/* For the scenario's machine of that index. Errors name the scenario. Free it either way. */
bool stage_prepare(staging *stage, const scenario *file, size_t machine_index, diag *err);
void stage_free(staging *stage);

static inline expr_scope stage_scope(const staging *stage)
{
    return (expr_scope){.model = stage->run.model, .symbols = &stage->run.symbols};
}

#endif
