/* What the files of the ZX81 family share. */
#ifndef ZXGOLD_MACHINE_ZX81_ZX81_H
#define ZXGOLD_MACHINE_ZX81_ZX81_H

#include "machine/family.h"
#include "machine/zx81/system.h"

enum {
    ZX81_ROM_SIZE = 0x2000,
    ZX81_SMALLEST_RAM = 0x400, /* within such a block, no address is a mirror of another */
    ZX81_LINE_TSTATES = 207,
    ZX81_HSYNC_TSTATES = 16,
    ZX81_EXECUTABLE = 0x40, /* a display byte with this bit goes to the CPU and not to the ULA */
    ZX81_UPPER_HALF = 0x8000,
};

/* A picture, one bit a pixel, with a spare byte on each side for cells that straddle its edge. */
enum { BITMAP_ROW_BYTES = PICTURE_WIDTH / 8 + 2 };

typedef struct {
    uint8_t row[PICTURE_HEIGHT][BITMAP_ROW_BYTES];
} zx81_bitmap;

/* Pictures are always made, so that they are part of the state and nothing about them depends on
   who looks. They lie in machine_state.memory, after the 32K that the CPU can address. */
enum {
    ZX81_PARTIAL_OFFSET = 0x8000,
    ZX81_SHOWN_OFFSET = ZX81_PARTIAL_OFFSET + sizeof(zx81_bitmap),
    ZX81_MEMORY_SIZE = ZX81_SHOWN_OFFSET + sizeof(zx81_bitmap),
};

static inline const zx81_bitmap *zx81_shown(const machine *m)
{
    return (const zx81_bitmap *)(m->state.memory + ZX81_SHOWN_OFFSET);
}

FORCE_INLINE unsigned zx81_offset(const machine *m, unsigned address)
{
    return address & m->state.zx81.address_mask[address >> 14];
}

FORCE_INLINE unsigned zx81_byte(const machine *m, unsigned address)
{
    return m->state.memory[zx81_offset(m, address)];
}

/* A cell's pixels, given the pattern that was fetched for it. */
FORCE_INLINE uint8_t zx81_shade(unsigned code, unsigned pattern)
{
    return (uint8_t)(pattern ^ (code & ZX81_INVERSE ? 0xFF : 0));
}

/* Pseudo hi-res points I at code, and takes whatever bytes the original ROM has there. */
FORCE_INLINE bool zx81_lacks_patterns(const machine *m, unsigned ir)
{
    return m->built_in_firmware && !(ir & ZX81_RAM) && (ir & ZX81_FONT) != ZX81_FONT;
}

/* ula.c */

/* Acts on the line syncs that began before `tstate`. Doing so early or often changes nothing. */
void zx81_catch_up(machine *m, int32_t tstate);
void zx81_acknowledge_int(machine *m, int32_t tstate);
unsigned zx81_port_read(machine *m, int32_t tstate, unsigned port);
void zx81_port_write(machine *m, int32_t tstate, unsigned port);

/* The ULA takes `count` display bytes from `address` on, one every 4 T-states from `tstate`.
   `ir` is the first one's refresh address. They lie within one ZX81_SMALLEST_RAM block. */
void zx81_feed(machine *m, int32_t tstate, unsigned address, unsigned count, unsigned ir);

/* Takes `tstates` off every time that the state holds. */
void zx81_wind_back(machine *m, int32_t tstates);

/* television.c */
void zx81_line_sync(machine *m, int32_t tstate);
void zx81_frame_sync(machine *m, int32_t tstate, int32_t length);
void zx81_draw_cells(machine *m, int32_t tstate, const uint8_t *patterns, unsigned count);
void zx81_bitmap_to_picture(const zx81_bitmap *bitmap, picture *out);

/* screen.c: the display file as it stands. */
void zx81_read_text(const machine *m, screen_text *out);
void zx81_draw_memory(const machine *m, picture *out);
bool zx81_cell_place(const machine *m, unsigned row, unsigned column, place *out);
bool zx81_pixel(const machine *m, unsigned x, unsigned y);

/* traps.c */
void zx81_mark_traps(machine *m);
unsigned zx81_trap(machine *m);
unsigned zx81_refuse_patterns(machine *m, unsigned ir);
void zx81_describe_fault(const machine *m, machine_stop reason, buffer *out);

/* loop_*.c */
void zx81_loop_digest(machine *m, uint32_t until);
void zx81_loop_debug(machine *m, uint32_t until);
void zx81_loop_trace(machine *m, uint32_t until);

#endif
