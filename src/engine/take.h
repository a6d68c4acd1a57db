/* One run of one build, with all that it takes to run it again. */
#ifndef ZXGOLD_ENGINE_TAKE_H
#define ZXGOLD_ENGINE_TAKE_H

#include "engine/inputs.h"
#include "program/program.h"

typedef struct {
    const machine_model *model;
    const firmware *rom; /* borrowed */
    program image;
    symbol_table symbols;
    bool has_start;
    place start;
    input_log inputs;
    moment end;

    /* Made by the first take_launch. */
    playback played; /* of an RZX */
    tape reel;
    machine_state *origin; /* at the start of frame 0 */
} take;

/* A new machine at the start of frame 0, or nullptr. It borrows the take's tape. A fault on the way
   there, such as a BASIC error in the loader, is not an error: it is in state.events. After one
   success it cannot fail, and several threads may call it at once. */
machine *take_launch(take *run, diag *err);

void take_free(take *run);

#endif
