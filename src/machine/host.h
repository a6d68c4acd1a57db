/* What every machine's bus shares: the way into and out of a run loop, and marks. A loop file
   defines LOOP_LEVEL as a machine_loop, then includes its bus, machine/observe.h and z80/exec.inc.
 */
#ifndef ZXGOLD_MACHINE_HOST_H
#define ZXGOLD_MACHINE_HOST_H

#include "machine/family.h"

/* NOLINTBEGIN(misc-redundant-expression): each is so in the loop of that level */
enum {
    DIGESTING = LOOP_LEVEL >= LOOP_DIGEST,
    DEBUGGING = LOOP_LEVEL >= LOOP_DEBUG,
    TRACING = LOOP_LEVEL >= LOOP_TRACE,
};
/* NOLINTEND(misc-redundant-expression) */

typedef struct {
    machine *m;
    const uint8_t *marks; /* for a bus that has more than one table in use */
    int32_t wait_from;    /* for a bus with a WAIT line: the clock from which it holds cycles up */
    uint64_t digest;
    z80_step *step, *steps_end; /* the one being traced, and the end of the room for them */
    unsigned length;            /* of its bytes so far */
    uint32_t began;             /* the T-state and address of this instruction */
    unsigned began_at;
} core_host;

#include "z80/core.h"

FORCE_INLINE void host_enter(core *c, void *owner)
{
    machine *m = owner;
    c->host.m = m;
    c->host.marks = m->marks[m->marks_in_force];
    c->host.digest = m->state.digest;
    if (TRACING) {
        c->host.step = m->steps + m->step_count;
        c->host.steps_end = m->steps + m->step_room;
    }
    core_enter(c, &m->state.cpu, &m->notes, m->state.now.tstate, m->state.fetches);
}

FORCE_INLINE void host_leave(core *c)
{
    machine_state *state = &c->host.m->state;
    core_leave(c);
    state->arrived &= state->now.tstate == core_tstate(c);
    state->now.tstate = core_tstate(c);
    state->fetches = core_fetches(c);
    state->digest = c->host.digest;
    if (TRACING)
        c->host.m->step_count = (size_t)(c->host.step - c->host.m->steps);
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

/* For bus_may_start, given the marks at PC. */
FORCE_INLINE bool host_may_start(core *c, unsigned marks)
{
    const machine_state *state = &c->host.m->state;
    if (LIKELY(!(marks & MARK_ARRIVALS)) || (state->arrived && state->now.tstate == core_tstate(c)))
        return true;
    host_stop(c, STOP_ARRIVAL);
    return false;
}

#endif
