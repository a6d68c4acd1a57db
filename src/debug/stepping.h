/* Moving by instructions. Each move ends just before one, or before an interrupt is accepted, so
   that a step back undoes a step forwards. */
#ifndef ZXGOLD_DEBUG_STEPPING_H
#define ZXGOLD_DEBUG_STEPPING_H

#include "debug/track.h"

enum { DEBUG_FARTHEST = 3000 }; /* frames that one command runs for something that may never come */

typedef enum {
    MOVE_DONE,
    MOVE_AT_START, /* there is nothing earlier */
    MOVE_LOCKED,   /* no instruction will ever run again */
    MOVE_GAVE_UP,  /* after DEBUG_FARTHEST frames */
    MOVE_INTERRUPTED,
} move_end;

move_end stepping_forward(track *self, uint64_t count);
move_end stepping_back(track *self, uint64_t count);

/* One instruction, with all that it calls or repeats and any interrupts on the way. */
move_end stepping_over(track *self);

/* Until the innermost routine has returned. */
move_end stepping_out(track *self);

/* Replaces `out` with the last steps before now, up to `count` of them. */
move_end stepping_recall(track *self, size_t count, step_list *out);

#endif
