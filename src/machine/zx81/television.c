/* The television: it makes pictures of the ULA's syncs and pixels, and knows nothing else. */
#include <string.h>

#include "machine/zx81/zx81.h"

enum {
    /* Where the standard display driver puts the paper's first pixel. */
    PAPER_LINE = 56,
    PAPER_TSTATES_AFTER_HSYNC = 52,

    /* What the set locks to. Pseudo hi-res makes a brief VSYNC on every line, and SAVE makes long
       ones far too often. */
    SHORTEST_VSYNC = 170,
    FEWEST_LINES = 240,
    MOST_LINES = 345,

    /* Interrupts can bring syncs so thick that none counts as a line. The beam still comes down. */
    LONGEST_PICTURE = 400 * ZX81_LINE_TSTATES,
};

static zx81_bitmap *bitmap_at(machine *m, size_t offset)
{
    return (zx81_bitmap *)(m->state.memory + offset);
}

void zx81_bitmap_to_picture(const zx81_bitmap *bitmap, picture *out)
{
    for (unsigned y = 0; y < PICTURE_HEIGHT; y++)
        for (unsigned x = 0; x < PICTURE_WIDTH; x++)
            out->pixel[y][x] =
                bitmap->row[y][1 + x / 8] << x % 8 & 0x80 ? COLOUR_BLACK : COLOUR_BRIGHT_WHITE;
}

static void finish_picture(machine *m, bool synced)
{
    zx81_television *tv = &m->state.zx81.tv;
    zx81_bitmap *shown = bitmap_at(m, ZX81_SHOWN_OFFSET);
    if (synced)
        *shown = *bitmap_at(m, ZX81_PARTIAL_OFFSET);
    else if (tv->shown_synced)
        memset(shown, 0, sizeof *shown);
    tv->shown_synced = synced;
    tv->shown_custom = synced && tv->custom;
    if (m->beam.drawing && tv->began_in >= m->beam.since.frame) {
        zx81_bitmap_to_picture(shown, &m->beam.whole);
        m->beam.has_whole = true;
        m->beam.whole_synced = synced;
        m->beam.whole_began = tv->began_in;
    }
}

static void begin_picture(machine *m, int32_t tstate, bool locked)
{
    zx81_television *tv = &m->state.zx81.tv;
    tv->began_in = m->state.now.frame + (tstate >= (int32_t)m->model->tstates_per_frame);
    tv->began_at = tstate;
    tv->line = 0;
    tv->locked = locked;
    tv->custom = false;
    if (locked)
        memset(bitmap_at(m, ZX81_PARTIAL_OFFSET), 0, sizeof(zx81_bitmap));
}

/* A sync that comes much too soon moves the beam back to the left, but not down. */
void zx81_line_sync(machine *m, int32_t tstate)
{
    zx81_television *tv = &m->state.zx81.tv;
    tv->line += tstate - tv->line_began > ZX81_LINE_TSTATES / 2;
    tv->line_began = tstate;
    if (tv->line > MOST_LINES || tstate - tv->began_at > LONGEST_PICTURE) {
        finish_picture(m, false);
        begin_picture(m, tstate, false);
    }
}

/* A picture that began without a VSYNC is dropped when one comes, so that the first picture after
   FAST mode is a good one. */
void zx81_frame_sync(machine *m, int32_t tstate, int32_t length)
{
    const zx81_television *tv = &m->state.zx81.tv;
    if (length < SHORTEST_VSYNC)
        return;
    if (tv->locked)
        finish_picture(m, tv->line >= FEWEST_LINES);
    begin_picture(m, tstate, true);
}

void zx81_draw_cells(machine *m, int32_t tstate, const uint8_t *patterns, unsigned count)
{
    const zx81_state *ula = &m->state.zx81;
    const uint32_t y = ula->tv.line + PAPER_TOP - PAPER_LINE;
    if (y >= PICTURE_HEIGHT || !ula->tv.locked || ula->vsync)
        return;
    uint8_t *row = bitmap_at(m, ZX81_PARTIAL_OFFSET)->row[y];
    int32_t x = 8 + PAPER_LEFT + 2 * (tstate - ula->tv.line_began - PAPER_TSTATES_AFTER_HSYNC);
    for (; x < 0 && count; x += 8, count--)
        patterns++;
    if (x < 0 || x / 8 >= BITMAP_ROW_BYTES - 1)
        return;
    count = MIN(count, (unsigned)(BITMAP_ROW_BYTES - 1 - x / 8));
    row += x / 8;
    if (x % 8 == 0) {
        memcpy(row, patterns, count);
        return;
    }
    unsigned bits = (unsigned)row[0] >> (8 - x % 8);
    for (unsigned i = 0; i < count; i++) {
        bits = bits << 8 | patterns[i];
        row[i] = (uint8_t)(bits >> x % 8);
    }
    row[count] = (uint8_t)(bits << (8 - x % 8));
}
