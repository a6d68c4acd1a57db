/* What every machine's bus shares: stopping, and marks. A loop file defines LOOP_LEVEL as a
   machine_loop, then includes its bus, machine/observe.h and z80/exec.inc. */
#ifndef ZXGOLD_MACHINE_HOST_H
#define ZXGOLD_MACHINE_HOST_H

#include "machine/family.h"

#ifndef CORE_CACHES
#define CORE_CACHES 0
#endif

/* NOLINTBEGIN(misc-redundant-expression): each is so in the loop of that level */
enum { DEBUGGING = LOOP_LEVEL == LOOP_DEBUG, TRACING = LOOP_LEVEL == LOOP_TRACE };
/* NOLINTEND(misc-redundant-expression) */

typedef struct {
    machine *m;
    bool may_have_paged; /* during this instruction */

    uint32_t began; /* the T-state and address of the instruction being debugged */
    uint16_t began_at;

    z80_step *step; /* the one being traced, and what it has so far */
    step_kind kind;
    uint32_t bytes, length, writes;
} core_host;

#include "z80/core.h"

FORCE_INLINE void host_bind(core *c, void *owner)
{
    machine *m = owner;
    c->host.m = m;
    c->cpu = &m->state.cpu;
    c->notes = &m->notes;
}

/* Ends the run after this instruction. */
FORCE_INLINE void host_stop(core *c, unsigned reason)
{
    c->host.m->stop |= reason;
    core_break(c);
}

FORCE_INLINE bool bus_stopped(const core *c)
{
    return c->host.m->stop != 0;
}

FORCE_INLINE unsigned host_marks_at_pc(const core *c)
{
    return c->host.m->marks[core_pc(c)];
}

/* For bus_may_start. */
FORCE_INLINE bool host_may_start(core *c)
{
    const unsigned marks = host_marks_at_pc(c);
    const machine_state *state = &c->host.m->state;
    if (LIKELY(!(marks & MARK_ARRIVALS)) || (state->arrived && state->now.tstate == core_tstate(c)))
        return true;
    host_stop(c, STOP_ARRIVAL);
    return false;
}

#endif
