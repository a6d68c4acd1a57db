/* One build in the debugger: its run, its checkpoints, and the moment that the user is at. */
#ifndef ZXGOLD_DEBUG_TRACK_H
#define ZXGOLD_DEBUG_TRACK_H

#include <signal.h>

#include "debug/timeline.h"
#include "scenario/monitor.h"

typedef LIST(z80_step) step_list;

typedef struct {
    take *run; /* nullptr if it is not open */
    timeline line;
    replay view;     /* at the user's moment */
    replay scout;    /* for searches */
    replay recorder; /* makes the checkpoints past the scenario's end */

    finding_list failures; /* in order of time */
    monitor watcher;       /* adds to them, after `checked` */
    moment checked;

    const volatile sig_atomic_t *interrupted; /* when set, long work gives up */
} track;

/* At the start of frame 0. If `line` is not open yet, it is opened too. */
bool track_open(track *self, take *run, const volatile sig_atomic_t *interrupted, diag *err);
void track_close(track *self);

static inline moment track_now(const track *self)
{
    return self->view.m->state.now;
}

static inline expr_scope track_scope(const track *self)
{
    return (expr_scope){.model = self->run->model, .symbols = &self->run->symbols};
}

/* Runs on until there is a checkpoint after this frame. Both are false if interrupted. */
bool track_cover(track *self, uint32_t frame);
bool track_go(track *self, moment target);

/* Replaces `out` with the steps that begin in a frame. False if interrupted. */
bool track_trace(track *self, uint32_t frame, step_list *out);

/* The inputs have changed from the start of this frame on, which is not before now. */
void track_forget(track *self, uint32_t frame);

#endif
