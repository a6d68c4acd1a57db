/* A Z80 while it runs. A run loop is one small file that includes, in this order:

   1. A header that defines `core_host`: whatever the bus and the observers keep at hand.
   2. This header.
   3. A bus, which owns time. All are FORCE_INLINE and take `core *c` first:
        unsigned bus_fetch(address)           an M1 cycle, by core_tick_fetch
        unsigned bus_fetch_unmarked(address)  the same where bus_is_marked was false
        unsigned bus_operand(address)         a read at PC
        unsigned bus_read(address)            void bus_write(address, value)
        unsigned bus_in(port)                 void bus_out(port, value)
        void bus_idle(address, tstates)       internal T-states with that address on the bus
        void bus_idle_refresh(tstates)        the same with I and R on it
        unsigned bus_peek(address)            no cycle at all
        bool bus_is_marked()                  does the fetch at PC need the careful path?
        bool bus_may_start()                  on that path: false ends the run before the fetch
        bool bus_may_repeat()                 may the instruction at PC go round by itself?
        bool bus_stopped()                    true ends the run; see core_break
        size_t bus_next_event()               the clock at which to look at the lines again
        bool bus_nmi()  bool bus_int()        is it to be accepted now? INT is asked only if enabled
        void bus_acknowledge(bool nmi)        the response's M1 cycle: 5 T for NMI, 7 for INT
        void bus_halt()                       halted fetches: at least one, and on to
   c->notes->limit
   4. Observers, which change nothing:
        observe_begin(step_kind)  observe_byte(value)  observe_write(address, value)
        observe_port(step_port, port, value)  observe_call(interrupt)  observe_return()
        observe_end()
   5. host_enter(void *owner), which fills in c->host and calls core_enter, and host_leave(),
      which calls core_leave and takes the clock back.
   6. z80/exec.inc, which defines core_run(owner, until).

   The compiler keeps a `core` in host registers, so its address must never leave inlined code. */
#ifndef ZXGOLD_Z80_CORE_H
#define ZXGOLD_Z80_CORE_H

#include <stddef.h>

#include "base/compiler.h"
#include "z80/notes.h"
#include "z80/step.h"

typedef struct {
    z80_regs *cpu; /* stale for the registers below, and R is less the M1 count */
    core_notes *notes;
    size_t clock; /* T-states */
    unsigned fetches;
    unsigned pc; /* cut to 16 bits only where it is used, as the next instruction waits for it */
    unsigned a, f, bc, de, hl, sp;
    core_host host;
} core;

FORCE_INLINE unsigned core_pc(const core *c)
{
    return c->pc & 0xFFFF;
}

FORCE_INLINE uint32_t core_tstate(const core *c)
{
    return (uint32_t)c->clock;
}

FORCE_INLINE uint16_t core_fetches(const core *c)
{
    return (uint16_t)c->fetches;
}

FORCE_INLINE void core_tick(core *c, uint32_t tstates)
{
    c->clock += tstates;
}

FORCE_INLINE void core_tick_fetch(core *c, uint32_t tstates)
{
    c->clock += tstates;
    c->fetches++;
}

/* Makes the loop ask the bus what to do once this instruction is over. */
FORCE_INLINE void core_break(core *c)
{
    c->notes->limit = 0;
}

FORCE_INLINE uint16_t core_add_to_r(unsigned ir, unsigned count)
{
    return (uint16_t)((ir & 0xFF80) | ((ir + count) & 0x7F));
}

FORCE_INLINE uint16_t core_ir(const core *c)
{
    return core_add_to_r(c->cpu->pair[Z80_IR], core_fetches(c));
}

FORCE_INLINE void core_set_ir(core *c, unsigned ir)
{
    c->cpu->pair[Z80_IR] = core_add_to_r(ir, 0U - core_fetches(c));
}

FORCE_INLINE void core_enter(core *c, z80_regs *cpu, core_notes *notes, uint32_t tstate,
                             uint16_t fetches)
{
    const uint16_t never = UINT16_MAX - 1;
    c->cpu = cpu;
    c->notes = notes;
    c->clock = tstate;
    c->fetches = fetches;
    c->pc = cpu->pair[Z80_PC];
    c->a = cpu->pair[Z80_AF] >> 8;
    c->f = cpu->pair[Z80_AF] & 0xFF;
    c->bc = cpu->pair[Z80_BC];
    c->de = cpu->pair[Z80_DE];
    c->hl = cpu->pair[Z80_HL];
    c->sp = cpu->pair[Z80_SP];
    core_set_ir(c, cpu->pair[Z80_IR]);
    c->notes->flags_set = cpu->flags_fresh ? fetches : never;
    c->notes->ei = cpu->after_ei ? fetches : never;
    c->notes->ld_ir = cpu->after_ld_ir ? fetches : never;
}

/* Those that a core holds: AF, BC, DE, HL, SP and IR. */
FORCE_INLINE void core_store_pairs(const core *c, uint16_t *pair)
{
    pair[Z80_AF] = (uint16_t)(c->a << 8 | c->f);
    pair[Z80_BC] = (uint16_t)c->bc;
    pair[Z80_DE] = (uint16_t)c->de;
    pair[Z80_HL] = (uint16_t)c->hl;
    pair[Z80_SP] = (uint16_t)c->sp;
    pair[Z80_IR] = core_ir(c);
}

FORCE_INLINE void core_leave(core *c)
{
    z80_regs *cpu = c->cpu;
    core_store_pairs(c, cpu->pair);
    cpu->pair[Z80_PC] = (uint16_t)c->pc;
    cpu->flags_fresh = c->notes->flags_set == core_fetches(c);
    cpu->after_ei = c->notes->ei == core_fetches(c);
    cpu->after_ld_ir = c->notes->ld_ir == core_fetches(c);
}

#endif
