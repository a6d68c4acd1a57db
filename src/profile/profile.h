/* Where a run's time goes. A routine is an address that something calls; one that is jumped or
   fallen into counts as called from there. Time spent halted belongs to no routine, and an
   interrupt's time to none but its own. */
#ifndef ZXGOLD_PROFILE_PROFILE_H
#define ZXGOLD_PROFILE_PROFILE_H

#include "engine/take.h"

typedef struct {
    place entry;
    uint64_t calls;
    uint64_t self, total; /* T-states: its own, and with all that it calls */
    uint64_t longest_call;
    uint32_t in_worst_frame; /* its own T-states there */
    uint32_t missed;         /* interrupts that were refused while it ran */

    uint32_t active; /* while measuring: how many of its calls are under way */
    uint32_t frame, in_frame;
} profile_routine;

/* The cost of one instruction within one routine, or of the calls that it made to another. */
typedef struct {
    place where;
    uint32_t routine, callee; /* `callee` is PROFILE_OWN for the instruction itself */
    uint64_t count, tstates;
    uint32_t next; /* while measuring: another with the same address, plus one */
} profile_cost;

#define PROFILE_OWN UINT32_MAX

typedef struct {
    const take *run;
    LIST(profile_routine) routines;
    LIST(profile_cost) costs;
    uint64_t busy, halted; /* T-states */
    uint32_t frames;
    uint32_t worst_frame, worst_busy;
    uint32_t full_frames; /* whole ones without a HALT */
    uint32_t missed, first_missed;
} profile;

/* Replays the take from start to end. Free `out` either way. */
bool profile_measure(profile *out, take *run, diag *err);
void profile_free(profile *measured);

/* The busiest routines, the worst frame and the missed interrupts. */
void profile_describe(buffer *out, const profile *measured);

/* All of it, for KCachegrind and callgrind_annotate. */
void profile_callgrind(buffer *out, const profile *measured);

#endif
