/* The Spectrum's bus, as z80/core.h asks for it. With SPECTRUM_FLAT defined it serves only the
   machines without paging, and saves a look-up on every access. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_BUS_H
#define ZXGOLD_MACHINE_SPECTRUM_BUS_H

#include "machine/host.h"
#include "machine/spectrum/ports.h"

#ifdef SPECTRUM_FLAT
enum { MAY_PAGE = false };
#else
enum { MAY_PAGE = true };
#endif

FORCE_INLINE unsigned marks_at(const core *c, size_t address)
{
    return MAY_PAGE ? c->host.marks[address] : c->host.m->marks[0][address];
}

FORCE_INLINE uint8_t *byte_at(const core *c, size_t address)
{
    machine *m = c->host.m;
    return MAY_PAGE ? &m->slot[address / SPECTRUM_BANK_SIZE][address] : &m->state.memory[address];
}

FORCE_INLINE void wait_for_ula(core *c)
{
    core_tick(c, c->host.m->delay[c->clock]);
}

FORCE_INLINE void contend(core *c, unsigned address)
{
    if (UNLIKELY(marks_at(c, address) & MARK_CONTENDED))
        wait_for_ula(c);
}

FORCE_INLINE unsigned bus_peek(const core *c, unsigned address)
{
    return *byte_at(c, address);
}

FORCE_INLINE unsigned bus_fetch_unmarked(core *c, unsigned address)
{
    core_tick_fetch(c, 4);
    return bus_peek(c, address);
}

/* Code in contended memory asks at every cycle. A branch, which the host guesses, spares it the
   wait for the table in all the time that the ULA is not fetching. */
FORCE_INLINE bool ula_may_delay(const core *c)
{
    return c->host.m->phase[c->clock];
}

FORCE_INLINE void contend_code(core *c, unsigned address)
{
    if (UNLIKELY(marks_at(c, address) & MARK_CONTENDED) && ula_may_delay(c))
        wait_for_ula(c);
}

FORCE_INLINE unsigned bus_fetch(core *c, unsigned address)
{
    contend_code(c, address);
    return bus_fetch_unmarked(c, address);
}

FORCE_INLINE unsigned bus_operand(core *c, unsigned address)
{
    contend_code(c, address);
    core_tick(c, 3);
    return bus_peek(c, address);
}

FORCE_INLINE unsigned bus_read(core *c, unsigned address)
{
    contend(c, address);
    core_tick(c, 3);
    return bus_peek(c, address);
}

FORCE_INLINE void bus_write(core *c, unsigned address, unsigned value)
{
    if (UNLIKELY(marks_at(c, address) & (MARK_CONTENDED | MARK_READ_ONLY))) {
        if (marks_at(c, address) & MARK_READ_ONLY) {
            core_tick(c, 3);
            return;
        }
        wait_for_ula(c);
        if (UNLIKELY(c->host.m->beam.drawing)) /* both screens lie in contended banks */
            spectrum_draw_until(c->host.m, core_tstate(c) + 3);
    }
    core_tick(c, 3);
    *byte_at(c, address) = (uint8_t)value;
}

FORCE_INLINE void bus_idle(core *c, unsigned address, unsigned tstates)
{
    if (UNLIKELY(marks_at(c, address) & MARK_CONTENDED) && ula_may_delay(c))
        core_tick(c, c->host.m->idle_delay[tstates][c->host.m->phase[c->clock]]);
    core_tick(c, tstates);
}

/* R is out of step in `pair`, but only I bears on contention. */
FORCE_INLINE void bus_idle_refresh(core *c, unsigned tstates)
{
    bus_idle(c, c->cpu->pair[Z80_IR], tstates);
}

/* A port may have paged memory or asked for attention. */
FORCE_INLINE void after_port(core *c, uint32_t tstates)
{
    machine *m = c->host.m;
    core_tick(c, tstates);
    if (MAY_PAGE)
        c->host.marks = m->marks[m->marks_in_force];
    if (UNLIKELY(m->stop))
        core_break(c);
}

FORCE_INLINE unsigned bus_in(core *c, unsigned port)
{
    machine *m = c->host.m;
    if (LIKELY(is_ula_alone(port) && !deck_has_tape(m) && !m->recording)) {
        core_tick(c, port_cycle_length(m, core_tstate(c), port));
        return ula_read(&m->state, port);
    }
    const port_cycle cycle = spectrum_port_read(m, core_tstate(c), port, core_pc(c));
    after_port(c, cycle.tstates);
    return cycle.value;
}

FORCE_INLINE void bus_out(core *c, unsigned port, unsigned value)
{
    machine *m = c->host.m;
    if (LIKELY(is_ula_alone(port) && !m->beam.drawing && !m->sound)) {
        core_tick(c, port_cycle_length(m, core_tstate(c), port));
        ula_write(&m->state, value);
    } else {
        after_port(c, spectrum_port_write(m, core_tstate(c), port, value));
    }
}

FORCE_INLINE bool bus_is_marked(const core *c)
{
    return marks_at(c, core_pc(c)) & (MARK_CONTENDED | MARK_ARRIVALS);
}

FORCE_INLINE bool bus_may_start(core *c)
{
    return host_may_start(c, marks_at(c, core_pc(c)));
}

/* A trace may run out of room at any step. */
FORCE_INLINE bool bus_may_repeat(const core *c)
{
    return !TRACING && !(marks_at(c, core_pc(c)) & MARK_ARRIVALS);
}

FORCE_INLINE bool bus_nmi(const core *c)
{
    (void)c;
    return false;
}

FORCE_INLINE bool bus_int(const core *c)
{
    return core_tstate(c) < c->host.m->int_ends;
}

/* While INT lasts it is looked at after every instruction; after that nothing can happen. */
FORCE_INLINE size_t bus_next_event(const core *c)
{
    return bus_int(c) ? 0 : SIZE_MAX;
}

FORCE_INLINE void bus_acknowledge(core *c, bool nmi)
{
    core_tick_fetch(c, nmi ? 5 : 7);
}

FORCE_INLINE void bus_halt(core *c)
{
    uint32_t tstate = core_tstate(c);
    const uint32_t until = MAX((uint32_t)c->notes->limit, tstate + 1);
    uint32_t fetches = (until - tstate + 3) / 4;
    if (marks_at(c, core_pc(c)) & MARK_CONTENDED)
        fetches = spectrum_contended_halt(c->host.m, &tstate, until);
    else
        tstate += 4 * fetches;
    c->clock = tstate;
    c->fetches += fetches;
}

#endif
