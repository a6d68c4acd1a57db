/* The observers that make a z80_step of each instruction. What seldom changes is copied from
   machine.blank_step. */
#ifndef ZXGOLD_MACHINE_OBSERVE_TRACE_H
#define ZXGOLD_MACHINE_OBSERVE_TRACE_H

#include "machine/host.h"

FORCE_INLINE void store_seldom_changed(const core *c, z80_step *step)
{
    const z80_regs *cpu = c->cpu;
    core_store_rare_pairs(c, step->pair);
    step->mode = (uint8_t)(cpu->im | cpu->iff1 * STEP_IFF1 | cpu->iff2 * STEP_IFF2);
}

FORCE_INLINE void renew_blank_step(const core *c)
{
    machine *m = c->host.m;
    store_seldom_changed(c, &m->blank_step);
    m->blank_step.bank = m->bank;
}

FORCE_INLINE void trace_enter(const core *c)
{
    machine *m = c->host.m;
    m->next_step = m->steps + m->step_count;
    m->last_step = m->steps + m->step_room - 1;
    renew_blank_step(c);
}

FORCE_INLINE void trace_leave(const core *c)
{
    machine *m = c->host.m;
    m->step_count = (size_t)(m->next_step - m->steps);
}

FORCE_INLINE void trace_begin(core *c, step_kind kind)
{
    const size_t copied_from = offsetof(z80_step, pair[Z80_IX]);
    machine *m = c->host.m;
    z80_step *step = m->next_step;
    if (UNLIKELY(step == m->last_step))
        host_stop(c, STOP_STEPS);
    c->host = (core_host){.m = m, .step = step, .kind = kind};
    memcpy((uint8_t *)step + copied_from, (const uint8_t *)&m->blank_step + copied_from,
           sizeof *step - copied_from);
    step->frame = m->state.now.frame;
    step->tstate = core_tstate(c);
    step->pc = (uint16_t)c->pc;
}

FORCE_INLINE void trace_byte(core *c, unsigned value)
{
    c->host.bytes |= value << 8 * c->host.length++;
}

FORCE_INLINE void trace_write(core *c, size_t address, size_t value)
{
    c->host.step->write_address[c->host.writes] = (uint16_t)address;
    c->host.step->write_value[c->host.writes++] = (uint8_t)value;
}

FORCE_INLINE void trace_port(core *c, step_port access, unsigned port, unsigned value)
{
    c->host.step->port_access = (uint8_t)access;
    c->host.step->port = (uint16_t)port;
    c->host.step->port_value = (uint8_t)value;
}

FORCE_INLINE void trace_end(core *c)
{
    z80_step *step = c->host.step;
    step->kind = (uint8_t)c->host.kind;
    step->length = (uint8_t)c->host.length;
    memcpy(step->bytes, &c->host.bytes, sizeof step->bytes);
    if (c->host.writes)
        step->write_count = (uint8_t)c->host.writes;
    core_store_pairs(c, step->pair);
    if (c->changes_more) {
        store_seldom_changed(c, step);
        renew_blank_step(c);
    }
    c->host.m->next_step = step + 1;
}

#endif
