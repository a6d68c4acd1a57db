/* The observers of every machine's run loops, and the way into and out of one. LOOP_LEVEL is a
   constant, so each loop keeps only its own. */
#ifndef ZXGOLD_MACHINE_OBSERVE_H
#define ZXGOLD_MACHINE_OBSERVE_H

#include "machine/observe_trace.h"

FORCE_INLINE void host_enter(core *c)
{
    const machine_state *state = &c->host.m->state;
    c->digest = state->digest;
    core_enter(c, state->now.tstate, state->fetches);
    if (TRACING)
        trace_enter(c);
}

FORCE_INLINE void host_leave(core *c)
{
    machine_state *state = &c->host.m->state;
    core_leave(c);
    state->arrived &= state->now.tstate == core_tstate(c);
    state->now.tstate = core_tstate(c);
    state->fetches = core_fetches(c);
    state->digest = c->digest;
    if (TRACING)
        trace_leave(c);
}

/* Weighting each value by the clock makes the sum depend on order and timing, yet leaves nothing
   but an addition between one instruction's digest and the next. Recordings store what this leads
   to, so it is part of their format. */
FORCE_INLINE void add_to_digest(core *c, uint64_t value)
{
    c->digest += c->clock * value;
    SETTLE(c->digest);
}

FORCE_INLINE void observe_begin(core *c, step_kind kind)
{
    if (DEBUGGING) {
        c->host.began = core_tstate(c);
        c->host.began_at = (uint16_t)c->pc;
    }
    if (TRACING)
        trace_begin(c, kind);
}

FORCE_INLINE void observe_byte(core *c, unsigned value)
{
    if (TRACING)
        trace_byte(c, value);
}

[[gnu::cold, maybe_unused]] static void note_watched_write(machine *m, uint32_t tstate, unsigned pc,
                                                           size_t address, size_t value)
{
    m->last_write = (machine_write){.when = {m->state.now.frame, tstate},
                                    .pc = (uint16_t)pc,
                                    .address = (uint16_t)address,
                                    .before = machine_peek(m, (uint16_t)address),
                                    .after = (uint8_t)value};
}

FORCE_INLINE void observe_write(core *c, size_t address, size_t value)
{
    add_to_digest(c, (address << 8) + value);
    if (DEBUGGING) {
        machine *m = c->host.m;
        m->written[address] |= (uint8_t)(1U << m->bank);
        if (UNLIKELY(m->marks[address] & MARK_WATCH)) {
            core_park(c);
            note_watched_write(m, c->host.began, c->host.began_at, address, value);
            core_unpark(c);
            host_stop(c, STOP_WATCH);
        }
    }
    if (TRACING)
        trace_write(c, address, value);
}

FORCE_INLINE void observe_port(core *c, step_port access, unsigned port, unsigned value)
{
    add_to_digest(c, (unsigned)access << 24 | port << 8 | value);
    if (TRACING)
        trace_port(c, access, port, value);
}

FORCE_INLINE void observe_call(core *c, bool interrupt)
{
    if (DEBUGGING)
        call_stack_enter(&c->host.m->state.calls,
                         (call_frame){.site = c->host.began_at,
                                      .target = (uint16_t)c->pc,
                                      .sp = (uint16_t)core_pair(c, PAIR_SP),
                                      .interrupt = interrupt});
}

FORCE_INLINE void observe_return(core *c)
{
    if (DEBUGGING)
        call_stack_unwind(&c->host.m->state.calls, (uint16_t)core_pair(c, PAIR_SP));
}

FORCE_INLINE uint64_t digested_registers(const core *c)
{
    return core_pc(c) + (c->a + 8 * c->f);
}

/* Before that many NOPs that are neither held up nor traced: the sum that observe_end would make of
   (clock + 4k) * (registers + k), for k from 1 to `count`. */
FORCE_INLINE void observe_nops(core *c, uint64_t count)
{
    const uint64_t registers = digested_registers(c);
    const uint64_t sum = count * (count + 1) / 2;
    const uint64_t sum_of_squares = sum * (2 * count + 1) / 3;
    c->digest +=
        count * c->clock * registers + (c->clock + 4 * registers) * sum + 4 * sum_of_squares;
}

FORCE_INLINE void observe_end(core *c)
{
    add_to_digest(c, digested_registers(c));
    if (TRACING)
        trace_end(c);
}

#endif
