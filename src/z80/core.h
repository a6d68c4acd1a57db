/* A Z80 while it runs. A run loop is one small file that includes, in this order:

   1. A header that defines `core_host`, whatever the bus and the observers keep at hand for one
      instruction, and CORE_CACHES, which is 1 if the bus remembers the handler for each address.
   2. This header.
   3. A bus, which owns time. All are FORCE_INLINE and take `core *c` first:
        unsigned bus_opcode(address)      what a fetch there would give; no cycle at all
        unsigned bus_peek(address)        the same for a read
        uint8_t *bus_locate(address)      where that byte lies
        void bus_fetch(address, opcode)   an M1 cycle, by core_tick_fetch
        unsigned bus_operand(address)     a read at PC
        unsigned bus_read(address)        void bus_write(address, value)
        unsigned bus_in(port)             void bus_out(port, value)
        void bus_idle(address, tstates)   internal T-states with that address on the bus
        void bus_idle_refresh(tstates)    the same with I and R on it
        void bus_refresh_moved()          I or R has been loaded
        bool bus_is_marked()              is bus_may_start to be asked before the fetch at PC?
        bool bus_may_start()              false ends the run there
        bool bus_stopped()                true ends the run; see core_break
        size_t bus_next_event()           the clock at which to look at the lines again
        bool bus_nmi()  bool bus_int()    is it to be accepted now? INT is asked only if enabled
        void bus_int_enabled()            IFF1 has been set, which may bring that clock forward
        void bus_acknowledge(bool nmi)    the response's M1 cycle: 5 T for NMI, 7 for INT
        void bus_halt()                   halted fetches: at least one, and on to the limit
      With CORE_CACHES, also:
        uint8_t *bus_locate_code(address) bus_locate, for a byte of this instruction
        core_handler *bus_handler()       for the instruction at PC
        bool bus_word_is_clear(address)   are its two bytes side by side, and never held up?
        bool bus_port_is(kind, port, out) is that cycle of that kind?
        bool bus_port_may_repeat(port, out) may this handler make that cycle too?
   4. Observers, which change nothing:
        observe_begin(step_kind)  observe_byte(value)  observe_write(address, value)
        observe_port(step_port, port, value)  observe_call(interrupt)  observe_return()
        observe_end()
   5. host_bind(void *owner), which fills in cpu, notes and host; host_enter(), which calls
      core_enter; and host_leave(), which calls core_leave and takes the clock back.
   6. z80/exec.inc, which defines core_run(owner, until).

   The compiler keeps a `core` in host registers, so its address must never leave inlined code. */
#ifndef ZXGOLD_Z80_CORE_H
#define ZXGOLD_Z80_CORE_H

#include <stddef.h>
#include <string.h>

#include "base/compiler.h"
#include "z80/notes.h"
#include "z80/step.h"

typedef struct {
    z80_regs *cpu; /* stale for what is here or in the notes, and R is less the M1 count */
    core_notes *notes;
    size_t clock; /* T-states */
    core_counter fetches;
    size_t pc;   /* cut to 16 bits only where it is used */
    size_t home; /* where the instruction began */
    unsigned a, f;
    uint64_t digest; /* the observers' own */
    uint32_t *index; /* IX or IY, after a prefix */
    core_host host;

    /* Constants in each handler, which cost nothing. */
    bool code_is_clear; /* the instruction's bytes are side by side, never held up, and cached */
    bool word_is_clear; /* bus_word_is_clear holds for the word that it moves */
    unsigned port_kind; /* and bus_port_is for its port, unless this is ANY_PORT */
    bool expects_waits; /* a hint: its cycles are likely to be ones that can be held up */
    bool has_jumped;
    bool sets_flags, flags_were_set; /* this instruction, and the one before */
    bool changes_more; /* IX, IY, an alternate register, the interrupt state or a port */
} core;

enum { MEMORY_TSTATES = 3 }; /* of a read or write that is not held up */

/* A bus with CORE_CACHES names three kinds of port cycle that it can make quickly. */
enum { ANY_PORT, USUAL_PORT, SECOND_PORT, THIRD_PORT };

/* Bits 5 and 4 of an opcode. */
enum { PAIR_BC, PAIR_DE, PAIR_HL, PAIR_SP };

FORCE_INLINE unsigned word_of(size_t value)
{
    return value & 0xFFFF;
}

/* The address that many bytes after PC. */
FORCE_INLINE size_t core_after_pc(const core *c, int bytes)
{
    const size_t address = c->pc + (size_t)bytes;
    return c->code_is_clear ? address : word_of(address);
}

FORCE_INLINE size_t core_pc(const core *c)
{
    return core_after_pc(c, 0);
}

FORCE_INLINE unsigned core_pair(const core *c, unsigned pair)
{
    ASSUME(c->notes->pair[pair] <= 0xFFFF);
    return c->notes->pair[pair];
}

FORCE_INLINE uint32_t *core_index(const core *c, size_t prefix)
{
    return &c->notes->index[prefix - PREFIX_IX];
}

FORCE_INLINE uint32_t core_tstate(const core *c)
{
    return (uint32_t)c->clock;
}

FORCE_INLINE uint16_t core_fetches(const core *c)
{
    return (uint16_t)c->fetches[0];
}

FORCE_INLINE void core_tick(core *c, size_t tstates)
{
    c->clock += tstates;
}

FORCE_INLINE void core_count_fetches(core *c, unsigned count)
{
    c->fetches += (core_counter){count};
}

FORCE_INLINE void core_tick_fetch(core *c, size_t tstates)
{
    core_tick(c, tstates);
    core_count_fetches(c, 1);
}

/* Makes the loop ask the bus what to do once this instruction is over. */
FORCE_INLINE void core_break(core *c)
{
    c->notes->limit = 0;
}

/* Puts in memory what is held in host registers. Around a rare call this spares the usual path the
   saving of any. */
FORCE_INLINE void core_park(const core *c)
{
    c->notes->parked.pc = c->pc;
    c->notes->parked.clock = c->clock;
    c->notes->parked.digest = c->digest;
    c->notes->parked.a = c->a;
    c->notes->parked.f = c->f;
    c->notes->parked.fetches = c->fetches[0];
}

FORCE_INLINE void core_unpark(core *c)
{
    c->pc = c->notes->parked.pc;
    c->clock = c->notes->parked.clock;
    c->digest = c->notes->parked.digest;
    c->a = c->notes->parked.a;
    c->f = c->notes->parked.f;
    c->fetches = (core_counter){c->notes->parked.fetches};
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

FORCE_INLINE void core_enter(core *c, uint32_t tstate, uint16_t fetches)
{
    const size_t never = SIZE_MAX;
    const z80_regs *cpu = c->cpu;
    core_notes *notes = c->notes;
    c->clock = tstate;
    c->fetches = (core_counter){fetches};
    c->pc = cpu->pair[Z80_PC];
    c->a = cpu->pair[Z80_AF] >> 8;
    c->f = cpu->pair[Z80_AF] & 0xFF;
    notes->pair[PAIR_BC] = cpu->pair[Z80_BC];
    notes->pair[PAIR_DE] = cpu->pair[Z80_DE];
    notes->pair[PAIR_HL] = cpu->pair[Z80_HL];
    notes->pair[PAIR_SP] = cpu->pair[Z80_SP];
    *core_index(c, PREFIX_IX) = cpu->pair[Z80_IX];
    *core_index(c, PREFIX_IY) = cpu->pair[Z80_IY];
    for (size_t i = 0; i < COUNT_OF(notes->alternate); i++)
        notes->alternate[i] = cpu->pair[Z80_AF_ALT + i];
    core_set_ir(c, cpu->pair[Z80_IR]);
    notes->flags_set = cpu->flags_fresh ? tstate : never;
    notes->ei = cpu->after_ei ? tstate : never;
    notes->ld_ir = cpu->after_ld_ir ? tstate : never;
}

/* IX, IY and the alternates. */
FORCE_INLINE void core_store_rare_pairs(const core *c, uint16_t *pair)
{
    pair[Z80_IX] = (uint16_t)*core_index(c, PREFIX_IX);
    pair[Z80_IY] = (uint16_t)*core_index(c, PREFIX_IY);
    for (size_t i = 0; i < COUNT_OF(c->notes->alternate); i++)
        pair[Z80_AF_ALT + i] = (uint16_t)c->notes->alternate[i];
}

/* The others that a core holds. */
FORCE_INLINE void core_store_pairs(const core *c, uint16_t *pair)
{
    pair[Z80_AF] = (uint16_t)(c->a << 8 | c->f);
    pair[Z80_BC] = (uint16_t)core_pair(c, PAIR_BC);
    pair[Z80_DE] = (uint16_t)core_pair(c, PAIR_DE);
    pair[Z80_HL] = (uint16_t)core_pair(c, PAIR_HL);
    pair[Z80_SP] = (uint16_t)core_pair(c, PAIR_SP);
    pair[Z80_IR] = core_ir(c);
}

FORCE_INLINE void core_leave(core *c)
{
    z80_regs *cpu = c->cpu;
    core_store_pairs(c, cpu->pair);
    core_store_rare_pairs(c, cpu->pair);
    cpu->pair[Z80_PC] = (uint16_t)c->pc;
    cpu->flags_fresh = c->notes->flags_set == c->clock;
    cpu->after_ei = c->notes->ei == c->clock;
    cpu->after_ld_ir = c->notes->ld_ir == c->clock;
}

#endif
