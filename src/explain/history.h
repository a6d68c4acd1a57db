/* A run that can be visited at any moment, by replaying it from the nearest checkpoint. */
#ifndef ZXGOLD_EXPLAIN_HISTORY_H
#define ZXGOLD_EXPLAIN_HISTORY_H

#include "engine/replay.h"

typedef struct {
    take *run;
    replay again;
    uint32_t spacing;                  /* frames between checkpoints */
    LIST(machine_state *) checkpoints; /* as far as it has been played */
} history;

/* `frames` is about how far it will be played. With `calls`, its states have their call stacks. */
bool history_open(history *past, take *run, uint32_t frames, bool calls);
void history_close(history *past);

/* The machine holds until the next call. */
const machine *history_visit(history *past, moment when);

/* The steps from the start of a frame to a moment. */
step_source *history_steps(history *past, uint32_t frame, moment to);

typedef struct {
    machine_write write;
    z80_step step; /* only its address, bank and bytes */
    call_stack calls;
} history_write;

/* The last instruction before a moment that changed a byte. */
bool history_last_write(history *past, place where, moment before, history_write *out);

#endif
