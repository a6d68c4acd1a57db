/* The display file as it stands, whatever the beam is doing. A hi-res program has no display file
   that we could find, so its pixels come from the last whole picture. */
#include <string.h>

#include "machine/zx81/zx81.h"

typedef struct {
    uint8_t code[TEXT_ROWS][TEXT_COLUMNS];
    uint16_t address[TEXT_ROWS][TEXT_COLUMNS]; /* 0 past the end of a row */
} cell_grid;

/* As the ULA reads it: a row ends at its NEWLINE, however soon that comes. 1K programs end the
   whole file early with a JP (HL), which spins through every row that is left. */
static void read_cells(const machine *m, cell_grid *out)
{
    enum { JP_HL = 0xE9 };
    uint16_t address = (uint16_t)(machine_peek_word(m, ZX81_D_FILE) + 1);
    memset(out, 0, sizeof *out);
    for (unsigned row = 0; row < TEXT_ROWS && zx81_byte(m, address) != JP_HL; row++, address++)
        for (unsigned column = 0; column < TEXT_COLUMNS && zx81_byte(m, address) != ZX81_NEWLINE;
             column++) {
            out->address[row][column] = address;
            out->code[row][column] = (uint8_t)zx81_byte(m, address++);
        }
}

bool zx81_cell_place(const machine *m, unsigned row, unsigned column, place *out)
{
    cell_grid cells;
    read_cells(m, &cells);
    *out = place_at(cells.address[row][column]);
    return out->address && !m->state.zx81.tv.shown_custom;
}

static uint16_t character_of(unsigned code)
{
    enum { BLOCKS = 11 };
    static const uint16_t blocks[2][BLOCKS] = {
        {u' ', u'▘', u'▝', u'▀', u'▖', u'▌', u'▞', u'▛', u'▒', u'░', u'░'},
        {u' ', u'▟', u'▙', u'▄', u'▜', u'▐', u'▚', u'▗', u'▒', u'▓', u'▓'},
    };
    static const uint16_t signs[] = u"\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const unsigned glyph = code % ZX81_GLYPHS;
    if (code & ZX81_EXECUTABLE)
        return TEXT_UNKNOWN;
    return glyph < BLOCKS ? blocks[code >= ZX81_INVERSE][glyph] : signs[glyph - BLOCKS];
}

void zx81_read_text(const machine *m, screen_text *out)
{
    cell_grid cells;
    read_cells(m, &cells);
    for (unsigned row = 0; row < TEXT_ROWS; row++)
        for (unsigned column = 0; column < TEXT_COLUMNS; column++)
            out->cell[row][column] = character_of(cells.code[row][column]);
}

static uint8_t pattern_of(const machine *m, const cell_grid *cells, unsigned column, unsigned y)
{
    const unsigned ir = m->state.cpu.pair[Z80_IR];
    const unsigned font = ir & ZX81_RAM ? ZX81_FONT : ir & ZX81_FONT;
    const unsigned code = cells->code[y / 8][column];
    return zx81_shade(code, m->state.memory[font + 8 * (code % ZX81_GLYPHS) + y % 8]);
}

void zx81_draw_memory(const machine *m, picture *out)
{
    if (m->state.zx81.tv.shown_custom) {
        zx81_bitmap_to_picture(zx81_shown(m), out);
        return;
    }
    cell_grid cells;
    zx81_bitmap bitmap = {{{0}}};
    read_cells(m, &cells);
    for (unsigned y = 0; y < PAPER_HEIGHT; y++)
        for (unsigned column = 0; column < TEXT_COLUMNS; column++)
            bitmap.row[PAPER_TOP + y][1 + PAPER_LEFT / 8 + column] =
                pattern_of(m, &cells, column, y);
    zx81_bitmap_to_picture(&bitmap, out);
}

bool zx81_pixel(const machine *m, unsigned x, unsigned y)
{
    if (m->state.zx81.tv.shown_custom)
        return zx81_shown(m)->row[PAPER_TOP + y][1 + (PAPER_LEFT + x) / 8] << x % 8 & 0x80;
    cell_grid cells;
    read_cells(m, &cells);
    return pattern_of(m, &cells, x / 8, y) << x % 8 & 0x80;
}
