/* What the files of the Spectrum family share. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_SPECTRUM_H
#define ZXGOLD_MACHINE_SPECTRUM_SPECTRUM_H

#include "machine/family.h"

enum {
    SPECTRUM_TOP_SLOT = 3 * SPECTRUM_BANK_SIZE,
    SPECTRUM_BITMAP_SIZE = 6144,
    SPECTRUM_SCREEN_SIZE = 6912,
    PORT_TSTATES = 4, /* of an I/O cycle that is not held up */
};

/* System variables. */
enum {
    SYSVAR_BANKM = 23388,
    SYSVAR_LAST_K = 23560,
    SYSVAR_CHARS = 23606,
    SYSVAR_ERR_NR = 23610,
    SYSVAR_FLAGS = 23611,
    SYSVAR_ERR_SP = 23613,
    SYSVAR_PPC = 23621,
    SYSVAR_SUBPPC = 23623,
    SYSVAR_FRAMES = 23672,
};

/* rom.c */
void spectrum_built_in_rom(const machine_model *model, uint8_t *image);
extern const unsigned char spectrum_firmware[];

/* family.c */
void spectrum_map_memory(machine *m);
void spectrum_notice_paging(machine *m); /* ends the flat loop once an address has moved */

FORCE_INLINE bool spectrum_bank_is_contended(unsigned bank)
{
    return bank % 2;
}

/* The wiring that follows from a 128K's paging latch. */
FORCE_INLINE void spectrum_map_banks(machine *m, unsigned paging)
{
    spectrum_wiring *wiring = &m->wiring;
    m->bank = paging & PAGING_BANK;
    wiring->slot_shift[0] = paging & PAGING_ROM ? 0 : SPECTRUM_EDITOR_ROM_OFFSET;
    wiring->slot_shift[3] = (size_t)spectrum_bank_offset(m->bank) - SPECTRUM_TOP_SLOT;
    wiring->slot_is_contended[3] = spectrum_bank_is_contended(m->bank);
}

/* Where an address lies in state.memory now. */
FORCE_INLINE size_t spectrum_offset(const machine *m, size_t address)
{
    return address + m->wiring.slot_shift[address / SPECTRUM_BANK_SIZE];
}

FORCE_INLINE bool spectrum_is_contended(const machine *m, size_t address)
{
    return m->wiring.slot_is_contended[address / SPECTRUM_BANK_SIZE];
}

FORCE_INLINE bool spectrum_refresh_is_contended(const machine *m)
{
    return spectrum_is_contended(m, m->state.cpu.pair[Z80_IR]);
}

/* The screen that the ULA is showing, and where a pixel line starts in it. */
static inline const uint8_t *spectrum_screen(const machine *m)
{
    return m->state.memory + spectrum_bank_offset(m->state.spectrum.paging & PAGING_SCREEN ? 7 : 5);
}

static inline unsigned spectrum_line_offset(unsigned y)
{
    return (y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2;
}

static inline unsigned spectrum_attribute_offset(unsigned y)
{
    return SPECTRUM_BITMAP_SIZE + y / 8 * TEXT_COLUMNS;
}

/* code_cache.c */
enum { LONGEST_INSTRUCTION = 4 }; /* bytes */

/* Before and after each run of a loop that uses it, and reaches that much of state.memory. */
void code_cache_open(machine *m, core_handler *undecoded, size_t memory_size);
void code_cache_close(machine *m);

/* Whatever depends on the byte at that offset in state.memory, or starts at those addresses. */
void code_cache_forget(machine *m, uint32_t offset);
void code_cache_forget_addresses(machine *m, uint16_t first, uint32_t count);

/* contention.c */
void spectrum_fill_delays(machine *m);

/* Halted fetches from a contended address, until `until`. Gives how many. */
uint32_t spectrum_contended_halt(const machine *m, uint32_t *tstate, uint32_t until);

/* video.c */
void spectrum_draw_until(machine *m, uint32_t tstate);
void spectrum_finish_picture(machine *m);
void spectrum_draw_memory(const machine *m, picture *out);

/* text.c */
void spectrum_read_text(const machine *m, screen_text *out);

/* traps.c */
void spectrum_mark_traps(machine *m);
unsigned spectrum_trap(machine *m);
void spectrum_describe_fault(const machine *m, machine_stop fault, buffer *out);

/* deck.c */
static inline bool deck_has_tape(const machine *m)
{
    return m->reel && m->state.spectrum.deck.block < m->reel->count;
}

void deck_port_read(machine *m, uint32_t tstate, unsigned pc);
unsigned deck_test_reader(machine *m);
void deck_end_frame(machine *m);

/* The next block, taken off the tape, if it can load at once; else nullptr. */
const buffer *deck_take_block(machine *m);

/* The ROM has read a block: gives whether that was from pulses, and runs a spent tape out. */
bool deck_end_block(machine *m);

/* playback.c */
unsigned playback_read(machine *m);
void playback_describe_loss(const machine *m, buffer *out);

/* loop_*.c */
void spectrum_loop_cached_flat(machine *m, uint32_t until);
void spectrum_loop_cached_paged(machine *m, uint32_t until);
void spectrum_loop_digest(machine *m, uint32_t until);
void spectrum_loop_debug(machine *m, uint32_t until);
void spectrum_loop_trace(machine *m, uint32_t until);

#endif
