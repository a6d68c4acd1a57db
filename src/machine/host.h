/* What every machine's bus shares: the way into and out of a run loop, and marks. A loop file
   defines LOOP_LEVEL as a machine_loop, then includes its bus, machine/observe.h and z80/exec.inc.
 */
#ifndef ZXGOLD_MACHINE_HOST_H
#define ZXGOLD_MACHINE_HOST_H

#include "machine/family.h"

#ifndef CORE_CACHES
#define CORE_CACHES 0
#endif

/* NOLINTBEGIN(misc-redundant-expression): each is so in the loop of that level */
enum { DEBUGGING = LOOP_LEVEL >= LOOP_DEBUG, TRACING = LOOP_LEVEL >= LOOP_TRACE };
/* NOLINTEND(misc-redundant-expression) */

typedef struct {
    machine *m;
    z80_step *step;  /* the one being traced */
    unsigned length; /* of its bytes so far */
    uint32_t began;  /* the T-state and address of this instruction */
    uint16_t began_at;
} core_host;

#include "z80/core.h"

FORCE_INLINE void host_bind(core *c, void *owner)
{
    machine *m = owner;
    c->host.m = m;
    c->cpu = &m->state.cpu;
    c->notes = &m->notes;
}

FORCE_INLINE void host_enter(core *c)
{
    machine *m = c->host.m;
    if (TRACING)
        m->next_step = m->steps + m->step_count;
    c->digest = m->state.digest;
    core_enter(c, m->state.now.tstate, m->state.fetches);
}

FORCE_INLINE size_t host_steps_left(const core *c)
{
    const machine *m = c->host.m;
    return (size_t)(m->steps + m->step_room - m->next_step);
}

FORCE_INLINE void host_leave(core *c)
{
    machine *m = c->host.m;
    machine_state *state = &m->state;
    core_leave(c);
    state->arrived &= state->now.tstate == core_tstate(c);
    state->now.tstate = core_tstate(c);
    state->fetches = core_fetches(c);
    state->digest = c->digest;
    if (TRACING) {
        m->step_count = (size_t)(m->next_step - m->steps);
        m->stop |= host_steps_left(c) ? 0 : STOP_STEPS;
    }
}

/* Ends the run after this instruction. */
FORCE_INLINE void host_stop(core *c, unsigned reason)
{
    c->host.m->stop |= reason;
    core_break(c);
}

FORCE_INLINE bool bus_stopped(const core *c)
{
    return c->host.m->stop || (TRACING && !host_steps_left(c));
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
