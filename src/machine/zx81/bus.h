/* The ZX81's bus, as z80/core.h asks for it. MARK_DISPLAY is on the upper half of the address
   space, where the ULA takes its share of opcode fetches. */
#ifndef ZXGOLD_MACHINE_ZX81_BUS_H
#define ZXGOLD_MACHINE_ZX81_BUS_H

#include "machine/host.h"
#include "machine/zx81/zx81.h"

enum { NOP = 0, REFRESH_A6 = 0x40, INT_RESTARTS_COUNTER_AT = 3 };

FORCE_INLINE void observe_nops(core *c, uint64_t count);

FORCE_INLINE zx81_state *ula_of(const core *c)
{
    return &c->host.m->state.zx81;
}

FORCE_INLINE int32_t now_of(const core *c)
{
    return (int32_t)core_tstate(c);
}

/* WAIT is active while NMI is. The CPU looks at it in a cycle's second T-state, so wait_from
   is one before the pulse. */
FORCE_INLINE void plan_wait(core *c)
{
    const zx81_state *ula = ula_of(c);
    const int32_t ends =
        now_of(c) < ula->hsync_ends ? ula->hsync_ends : ula->next_hsync + ZX81_HSYNC_TSTATES;
    c->host.m->wait_from = ula->nmi_on ? ends - ZX81_HSYNC_TSTATES - 1 : INT32_MAX;
}

FORCE_INLINE void wait_for_nmi(core *c)
{
    if (UNLIKELY(now_of(c) >= c->host.m->wait_from))
        c->clock = (size_t)MAX(now_of(c), c->host.m->wait_from + ZX81_HSYNC_TSTATES);
}

FORCE_INLINE uint8_t *bus_locate(const core *c, size_t address)
{
    return &c->host.m->state.memory[zx81_offset(c->host.m, (unsigned)address)];
}

FORCE_INLINE unsigned bus_peek(const core *c, size_t address)
{
    return *bus_locate(c, address);
}

FORCE_INLINE unsigned bus_opcode(const core *c, size_t address)
{
    const unsigned byte = bus_peek(c, address);
    return address >= ZX81_UPPER_HALF && !(byte & ZX81_EXECUTABLE) ? NOP : byte;
}

FORCE_INLINE void bus_fetch(core *c, size_t address, unsigned opcode)
{
    enum { LOAD_R = 0x4F };
    machine *m = c->host.m;
    const unsigned ir = core_ir(c);
    wait_for_nmi(c);
    core_tick_fetch(c, 4);
    if (opcode == NOP && address >= ZX81_UPPER_HALF) {
        zx81_feed(m, now_of(c) - 4, (unsigned)address, 1, ir);
        if (UNLIKELY(zx81_lacks_patterns(m, ir)))
            host_stop(c, zx81_refuse_patterns(m, ir));
    }
    if (opcode == LOAD_R && c->cpu->iff1 && bus_peek(c, word_of(address - 1)) == PREFIX_EXTENDED) {
        ula_of(c)->r_loaded = true;
        ula_of(c)->r_loaded_at = core_fetches(c);
        ula_of(c)->old_r = (uint8_t)ir;
        core_break(c);
    }
}

FORCE_INLINE unsigned bus_read(core *c, size_t address)
{
    wait_for_nmi(c);
    core_tick(c, 3);
    return bus_peek(c, address);
}

FORCE_INLINE unsigned bus_operand(core *c, size_t address)
{
    return bus_read(c, address);
}

FORCE_INLINE void bus_write(core *c, size_t address, size_t value)
{
    wait_for_nmi(c);
    core_tick(c, 3);
    if (LIKELY(address & ZX81_RAM))
        *bus_locate(c, address) = (uint8_t)value;
}

FORCE_INLINE void bus_idle(core *c, size_t address, unsigned tstates)
{
    (void)address;
    core_tick(c, tstates);
}

FORCE_INLINE void bus_idle_refresh(core *c, unsigned tstates)
{
    core_tick(c, tstates);
}

FORCE_INLINE void bus_refresh_moved(core *c)
{
    (void)c;
}

/* The ULA sees a port in the cycle's second T-state, and the CPU looks at WAIT in its third. */
FORCE_INLINE void port_cycle(core *c)
{
    core_tick(c, 1);
    plan_wait(c);
    wait_for_nmi(c);
    core_tick(c, 3);
    core_break(c);
}

FORCE_INLINE unsigned bus_in(core *c, unsigned port)
{
    const unsigned value = zx81_port_read(c->host.m, now_of(c) + 1, port);
    port_cycle(c);
    return value;
}

FORCE_INLINE void bus_out(core *c, unsigned port, unsigned value)
{
    (void)value;
    zx81_port_write(c->host.m, now_of(c) + 1, port);
    port_cycle(c);
}

FORCE_INLINE bool bus_is_marked(const core *c)
{
    return host_marks_at_pc(c) & (MARK_DISPLAY | MARK_ARRIVALS);
}

/* How many of the first `most` are display bytes without a mark. */
FORCE_INLINE unsigned count_display_bytes(const uint8_t *codes, const uint8_t *marks, unsigned most)
{
    const uint64_t each_byte = 0x0101010101010101U;
    unsigned count = 0;
    for (uint64_t eight_codes, eight_marks; count + 8 <= most; count += 8) {
        memcpy(&eight_codes, codes + count, 8);
        memcpy(&eight_marks, marks + count, 8);
        if ((eight_codes & ZX81_EXECUTABLE * each_byte) | (eight_marks & MARK_ARRIVALS * each_byte))
            break;
    }
    while (count < most && !(codes[count] & ZX81_EXECUTABLE) && !(marks[count] & MARK_ARRIVALS))
        count++;
    return count;
}

/* More than half of all instructions in SLOW mode are display bytes. This runs a row of them as
   the NOPs that they are, but leaves any that would reach the limit to the ordinary path. */
FORCE_INLINE void run_display_bytes(core *c)
{
    const int32_t began = now_of(c);
    const unsigned first = (unsigned)c->pc;
    const unsigned ir = core_ir(c);
    if (ula_of(c)->nmi_on || zx81_lacks_patterns(c->host.m, ir) || c->notes->limit <= c->clock)
        return;
    const size_t in_time = (c->notes->limit - c->clock - 1) / 4;
    const size_t in_block = ZX81_SMALLEST_RAM - 1 - first % ZX81_SMALLEST_RAM;
    const unsigned count = count_display_bytes(bus_locate(c, first), &c->host.m->marks[first],
                                               (unsigned)MIN(in_time, in_block));
    if (!count)
        return;
    observe_nops(c, count);
    core_tick(c, 4 * count);
    core_count_fetches(c, count);
    c->pc += count;
    zx81_feed(c->host.m, began, first, count, ir);
}

FORCE_INLINE bool bus_may_start(core *c)
{
    if (!TRACING && core_pc(c) >= ZX81_UPPER_HALF)
        run_display_bytes(c);
    return host_may_start(c);
}

FORCE_INLINE bool bus_nmi(core *c)
{
    if (ula_of(c)->next_hsync < now_of(c))
        zx81_catch_up(c->host.m, now_of(c));
    plan_wait(c);
    return ula_of(c)->nmi_pending;
}

/* INT is wired to A6, which carried R in the last refresh cycle. */
FORCE_INLINE bool bus_int(const core *c)
{
    const zx81_state *ula = ula_of(c);
    const bool r_loaded = ula->r_loaded && ula->r_loaded_at == core_fetches(c);
    return !((r_loaded ? ula->old_r : core_ir(c) - 1U) & REFRESH_A6);
}

FORCE_INLINE void bus_int_enabled(core *c)
{
    core_break(c);
}

/* The next NMI, or the soonest that R can bring A6 low. */
FORCE_INLINE size_t bus_next_event(const core *c)
{
    const zx81_state *ula = ula_of(c);
    const uint32_t nmi = ula->nmi_on ? (uint32_t)ula->next_hsync + 1 : UINT32_MAX;
    if (!c->cpu->iff1)
        return nmi;
    const unsigned r = core_ir(c) & 0x7F;
    return MIN(nmi, core_tstate(c) + 4 * (r & REFRESH_A6 ? 0x81 - r : 1));
}

FORCE_INLINE void bus_acknowledge(core *c, bool nmi)
{
    wait_for_nmi(c);
    if (nmi) {
        ula_of(c)->nmi_pending = false;
    } else {
        zx81_acknowledge_int(c->host.m, now_of(c) + INT_RESTARTS_COUNTER_AT);
        plan_wait(c);
    }
    core_tick_fetch(c, nmi ? 5 : 7);
}

/* WAIT leaves a halted CPU alone. */
FORCE_INLINE void bus_halt(core *c)
{
    const uint32_t until = MAX((uint32_t)c->notes->limit, core_tstate(c) + 1);
    const uint32_t fetches = (until - core_tstate(c) + 3) / 4;
    core_tick(c, 4 * fetches);
    core_count_fetches(c, fetches);
}

#endif
