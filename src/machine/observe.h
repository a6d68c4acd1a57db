/* The observers of every machine's run loops. LOOP_LEVEL is a constant, so each loop keeps only
   its own. */
#ifndef ZXGOLD_MACHINE_OBSERVE_H
#define ZXGOLD_MACHINE_OBSERVE_H

#include "machine/host.h"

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
    if (DEBUGGING && !TRACING) {
        c->host.began = core_tstate(c);
        c->host.began_at = (uint16_t)c->pc;
    }
    if (TRACING) {
        z80_step *step = c->host.step = c->host.m->next_step;
        c->host.length = 0;
        step->tstate = core_tstate(c);
        step->pc = (uint16_t)c->pc;
        step->kind = (uint8_t)kind;
        memset(step->bytes, 0, sizeof step->bytes);
        memset(step->write_address, 0, sizeof *step - offsetof(z80_step, write_address));
        step->bank = c->host.m->bank;
    }
}

FORCE_INLINE uint32_t began_when(const core *c)
{
    return TRACING ? c->host.step->tstate : c->host.began;
}

FORCE_INLINE uint16_t began_where(const core *c)
{
    return TRACING ? c->host.step->pc : c->host.began_at;
}

FORCE_INLINE void observe_byte(core *c, unsigned value)
{
    if (TRACING)
        c->host.step->bytes[c->host.length++] = (uint8_t)value;
}

static COLD __attribute__((unused)) void
note_watched_write(machine *m, uint32_t tstate, unsigned pc, size_t address, size_t value)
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
            note_watched_write(m, began_when(c), began_where(c), address, value);
            core_unpark(c);
            host_stop(c, STOP_WATCH);
        }
    }
    if (TRACING) {
        z80_step *step = c->host.step;
        step->write_address[step->write_count] = (uint16_t)address;
        step->write_value[step->write_count++] = (uint8_t)value;
    }
}

FORCE_INLINE void observe_port(core *c, step_port access, unsigned port, unsigned value)
{
    add_to_digest(c, (unsigned)access << 24 | port << 8 | value);
    if (TRACING) {
        c->host.step->port_access = (uint8_t)access;
        c->host.step->port = (uint16_t)port;
        c->host.step->port_value = (uint8_t)value;
    }
}

FORCE_INLINE void observe_call(core *c, bool interrupt)
{
    if (DEBUGGING)
        call_stack_enter(&c->host.m->state.calls,
                         (call_frame){.site = began_where(c),
                                      .target = (uint16_t)c->pc,
                                      .sp = (uint16_t)core_pair(c, PAIR_SP),
                                      .interrupt = interrupt});
}

FORCE_INLINE void observe_return(core *c)
{
    if (DEBUGGING)
        call_stack_unwind(&c->host.m->state.calls, (uint16_t)core_pair(c, PAIR_SP));
}

FORCE_INLINE void observe_end(core *c)
{
    add_to_digest(c, (uint64_t)core_pc(c) + (c->a + 8 * c->f));
    if (TRACING) {
        const z80_regs *cpu = c->cpu;
        z80_step *step = c->host.step;
        step->frame = c->host.m->state.now.frame;
        step->length = (uint8_t)c->host.length;
        core_store_pairs(c, step->pair);
        memcpy(&step->pair[Z80_AF_ALT], &cpu->pair[Z80_AF_ALT], 4 * sizeof *step->pair);
        step->mode = (uint8_t)(cpu->im | cpu->iff1 * STEP_IFF1 | cpu->iff2 * STEP_IFF2);
        c->host.m->next_step = step + 1;
    }
}

FORCE_INLINE size_t observe_limit(const core *c)
{
    enum { SHORTEST_STEP = 4 };
    return TRACING ? c->clock + (host_steps_left(c) - 1) * SHORTEST_STEP + 1 : SIZE_MAX;
}

#endif
