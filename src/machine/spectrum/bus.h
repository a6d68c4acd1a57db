/* The Spectrum's bus, as z80/core.h asks for it. With SPECTRUM_FLAT defined it saves a look-up on
   every access, and serves only while each address is its own offset. With CORE_CACHES it cannot
   draw. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_BUS_H
#define ZXGOLD_MACHINE_SPECTRUM_BUS_H

#include "machine/host.h"
#include "machine/spectrum/ports.h"

#ifdef SPECTRUM_FLAT
enum { MAY_PAGE = false };
#else
enum { MAY_PAGE = true };
#endif

FORCE_INLINE size_t offset_of(const core *c, size_t address)
{
    return MAY_PAGE || c->host.may_have_paged ? spectrum_offset(c->host.m, address) : address;
}

/* For an address in the slot where this instruction began. Most code lies where there is nothing to
   add, and a branch spares it the wait for that. */
FORCE_INLINE size_t offset_near_home(const core *c, size_t address)
{
    if (MAY_PAGE && UNLIKELY(c->host.m->wiring.code_shift)) {
        address += c->host.m->wiring.code_shift;
        SETTLE(address);
    }
    return address;
}

FORCE_INLINE size_t offset_of_code(const core *c, size_t address)
{
    if (c->code_is_clear)
        return offset_near_home(c, address);
    if (MAY_PAGE && CORE_CACHES && LIKELY(address - SPECTRUM_BANK_SIZE < 2 * SPECTRUM_BANK_SIZE))
        return address; /* the two slots that are never paged */
    return offset_of(c, address);
}

/* The next instruction begins there. */
FORCE_INLINE void move_home(const core *c, size_t address)
{
    if (MAY_PAGE && CORE_CACHES)
        c->host.m->wiring.code_shift = c->host.m->wiring.slot_shift[address / SPECTRUM_BANK_SIZE];
}

FORCE_INLINE uint8_t *bus_locate_code(const core *c, size_t address)
{
    return &c->host.m->state.memory[offset_of_code(c, address)];
}

FORCE_INLINE unsigned traits_at(const core *c, size_t address)
{
    return c->host.m->wiring.traits[offset_of(c, address)];
}

FORCE_INLINE uint8_t *bus_locate(const core *c, size_t address)
{
    return &c->host.m->state.memory[offset_of(c, address)];
}

FORCE_INLINE unsigned bus_peek(const core *c, size_t address)
{
    return *bus_locate(c, address);
}

FORCE_INLINE unsigned bus_opcode(const core *c, size_t address)
{
    return bus_peek(c, address);
}

FORCE_INLINE void wait_for_ula(core *c)
{
    core_tick(c, c->host.m->wiring.delay[c->clock]);
}

FORCE_INLINE bool ula_may_delay(const core *c)
{
    return c->host.m->wiring.phase[c->clock];
}

/* For an address whose offset is not wanted anyway. */
FORCE_INLINE bool slot_is_contended(const core *c, size_t address)
{
    return MAY_PAGE ? spectrum_is_contended(c->host.m, address)
                    : traits_at(c, address) & TRAIT_CONTENDED;
}

/* Where waits are expected it asks the time before the place: a branch that the host guesses spares
   it the wait for the table in all the time that the ULA is not fetching. For other code that would
   be two wrong guesses on every line. */
FORCE_INLINE bool may_be_held_up(const core *c, size_t address)
{
    if (c->word_is_clear)
        return false;
    if (c->expects_waits)
        return UNLIKELY(ula_may_delay(c)) && LIKELY(slot_is_contended(c, address));
    return UNLIKELY(traits_at(c, address) & TRAIT_CONTENDED);
}

FORCE_INLINE void contend(core *c, size_t address)
{
    if (may_be_held_up(c, address))
        wait_for_ula(c);
}

FORCE_INLINE void contend_code(core *c, size_t address)
{
    if (!c->code_is_clear)
        contend(c, address);
}

FORCE_INLINE void bus_fetch(core *c, size_t address, unsigned opcode)
{
    (void)opcode;
    contend_code(c, address);
    core_tick_fetch(c, 4);
}

FORCE_INLINE unsigned bus_operand(core *c, size_t address)
{
    contend_code(c, address);
    core_tick(c, MEMORY_TSTATES);
    return *bus_locate_code(c, address);
}

FORCE_INLINE unsigned bus_read(core *c, size_t address)
{
    contend(c, address);
    core_tick(c, MEMORY_TSTATES);
    return bus_peek(c, address);
}

/* Reads the traits afresh, so that the usual path need not keep them in a register. */
FORCE_INLINE bool has_trait(const core *c, size_t offset, unsigned traits)
{
    return *(const volatile uint8_t *)&c->host.m->wiring.traits[offset] & traits;
}

FORCE_INLINE void hold_up_write(core *c)
{
    wait_for_ula(c);
    /* Both screens lie in contended banks. */
    if (!CORE_CACHES && UNLIKELY(c->host.m->beam.drawing)) {
        core_park(c);
        spectrum_draw_until(c->host.m, core_tstate(c) + MEMORY_TSTATES);
        core_unpark(c);
    }
}

enum { TRAITS_GUARDED = TRAIT_READ_ONLY | CORE_CACHES * TRAIT_DECODED };

/* False if the write is lost. */
FORCE_INLINE bool prepare_guarded_write(core *c, size_t offset, size_t value)
{
    if (!CORE_CACHES || has_trait(c, offset, TRAIT_READ_ONLY))
        return false;
    code_cache *cache = &c->host.m->cache;
    if (LIKELY(has_trait(c, offset, TRAITS_FOLLOWED))) {
        cache->handlers[offset] = cache->by_first_byte[value];
    } else {
        cache->rewritten = (uint32_t)offset;
        host_stop(c, STOP_CACHE);
    }
    if (has_trait(c, offset, TRAIT_CONTENDED))
        wait_for_ula(c);
    return true;
}

FORCE_INLINE void bus_write(core *c, size_t address, size_t value)
{
    machine *m = c->host.m;
    const size_t offset = offset_of(c, address);
    const unsigned special = TRAITS_GUARDED | (c->expects_waits ? 0 : TRAIT_CONTENDED);
    bool lands = true;
    if (c->word_is_clear || LIKELY(!(m->wiring.traits[offset] & special))) {
        if (c->expects_waits)
            contend(c, address);
    } else if (c->expects_waits || UNLIKELY(has_trait(c, offset, TRAITS_GUARDED))) {
        lands = prepare_guarded_write(c, offset, value);
    } else {
        hold_up_write(c);
    }
    if (lands)
        m->state.memory[offset] = (uint8_t)value;
    core_tick(c, MEMORY_TSTATES);
}

/* Contended memory is clear too, if the ULA will not fetch before the instruction is over. */
FORCE_INLINE bool bus_word_is_clear(const core *c, size_t address)
{
    uint16_t both;
    memcpy(&both, &c->host.m->wiring.traits[offset_of(c, address)], sizeof both);
    enum { BOTH = 0x101, AWKWARD = TRAIT_BANK_END | TRAITS_GUARDED * BOTH, LONGEST_TSTATES = 23 };
    if (LIKELY(!(both & (AWKWARD | TRAIT_CONTENDED * BOTH))))
        return true;
    const uint8_t *phase = c->host.m->wiring.phase + c->clock;
    return !phase[0] && !phase[LONGEST_TSTATES] && !(both & AWKWARD);
}

/* Clear code lies in one slot, and so does the start of the instruction after it. */
FORCE_INLINE core_handler *bus_handler(const core *c)
{
    if ((!c->code_is_clear || c->has_jumped) && UNLIKELY((c->pc ^ c->home) >= SPECTRUM_BANK_SIZE))
        move_home(c, c->pc);
    return c->host.m->cache.handlers[offset_near_home(c, c->pc)];
}

FORCE_INLINE void bus_idle(core *c, size_t address, unsigned tstates)
{
    const spectrum_wiring *wiring = &c->host.m->wiring;
    if (may_be_held_up(c, address) && ula_may_delay(c))
        core_tick(c, wiring->idle_delay[tstates][wiring->phase[c->clock]]);
    core_tick(c, tstates);
}

/* R is out of step in `pair`, but only I bears on contention. */
FORCE_INLINE void bus_idle_refresh(core *c, unsigned tstates)
{
    if (c->code_is_clear)
        core_tick(c, tstates);
    else
        bus_idle(c, c->cpu->pair[Z80_IR], tstates);
}

FORCE_INLINE void bus_refresh_moved(core *c)
{
    if (CORE_CACHES && UNLIKELY(spectrum_refresh_is_contended(c->host.m)) &&
        c->host.m->cache.refresh_is_clear)
        host_stop(c, STOP_CACHE);
}

#include "machine/spectrum/bus_ports.inc"

FORCE_INLINE bool bus_is_marked(const core *c)
{
    return host_marks_at_pc(c) & MARK_ARRIVALS;
}

FORCE_INLINE bool bus_may_start(core *c)
{
    return host_may_start(c);
}

FORCE_INLINE bool bus_nmi(const core *c)
{
    (void)c;
    return false;
}

FORCE_INLINE bool bus_int(const core *c)
{
    return core_tstate(c) < c->host.m->wiring.int_ends;
}

/* The limit does not depend on whether INT is wanted. */
FORCE_INLINE void bus_int_enabled(core *c)
{
    (void)c;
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
    if (traits_at(c, core_pc(c)) & TRAIT_CONTENDED)
        fetches = spectrum_contended_halt(c->host.m, &tstate, until);
    else
        tstate += 4 * fetches;
    c->clock = tstate;
    core_count_fetches(c, fetches);
}

#endif
