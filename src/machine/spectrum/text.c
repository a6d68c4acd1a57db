/* Reads the screen as text, through the ROM's font, the program's own and Sinclair's. */
#include "machine/spectrum/spectrum.h"

enum { FIRST_CHARACTER = 32, FONT_CHARACTERS = 96, ROM_FONT = 0x3D00, TABLE_SIZE = 1024 };

/* Glyphs are known by fingerprint, with linear probing; a character of 0 marks a free place. */
typedef struct {
    uint32_t fingerprint;
    uint16_t character;
} glyph;

/* The six that Sinclair drew differently from OpenSE. Snapshots and loading screens have them. */
static const glyph sinclair_glyphs[] = {{0x17F14707U, 'a'}, {0x8B567B7FU, 'd'}, {0x5674B62AU, 'u'},
                                        {0x9D6C5F1AU, '{'}, {0x613CE515U, '}'}, {0x55074800U, '~'}};

static uint32_t fingerprint_of(uint64_t rows)
{
    return (uint32_t)((rows * 0x9E3779B97F4A7C15U) >> 32);
}

static glyph *place_of(glyph *table, uint32_t fingerprint)
{
    uint32_t at = fingerprint >> 22;
    while (table[at].character && table[at].fingerprint != fingerprint)
        at = (at + 1) % TABLE_SIZE;
    return &table[at];
}

static void learn(glyph *table, glyph learnt)
{
    glyph *known = place_of(table, learnt.fingerprint);
    if (!known->character)
        *known = learnt;
}

static uint64_t rows_at(const uint8_t *top, size_t stride)
{
    uint64_t rows = 0;
    for (size_t row = 0; row < 8; row++)
        rows = rows << 8 | top[row * stride];
    return rows;
}

static void learn_font(glyph *table, const uint8_t *font)
{
    enum { POUND_SIGN = 0xA3, COPYRIGHT_SIGN = 0xA9 };
    for (size_t i = 0; i < FONT_CHARACTERS; i++) {
        uint16_t character = (uint16_t)(FIRST_CHARACTER + i);
        if (character == '`' || character == 127)
            character = character == '`' ? POUND_SIGN : COPYRIGHT_SIGN;
        learn(table, (glyph){fingerprint_of(rows_at(font + 8 * i, 1)), character});
    }
}

static void learn_fonts(glyph *table, const machine *m)
{
    learn_font(table, m->state.memory + ROM_FONT);
    learn_font(table, spectrum_firmware + ROM_FONT);
    for (size_t i = 0; i < COUNT_OF(sinclair_glyphs); i++)
        learn(table, sinclair_glyphs[i]);
    const uint16_t own = (uint16_t)(machine_peek_word(m, SYSVAR_CHARS) + 8 * FIRST_CHARACTER);
    if (own >= SPECTRUM_BANK_SIZE) {
        uint8_t font[8 * FONT_CHARACTERS];
        for (size_t i = 0; i < sizeof font; i++)
            font[i] = machine_peek(m, (uint16_t)(own + i));
        learn_font(table, font);
    }
}

void spectrum_read_text(const machine *m, screen_text *out)
{
    glyph table[TABLE_SIZE] = {{0}};
    learn_fonts(table, m);
    const uint8_t *screen = spectrum_screen(m);
    for (unsigned row = 0; row < TEXT_ROWS; row++) {
        for (unsigned column = 0; column < TEXT_COLUMNS; column++) {
            const unsigned attribute = screen[spectrum_attribute_offset(8 * row) + column];
            const bool hidden = (attribute & 7) == (attribute >> 3 & 7);
            const uint64_t rows =
                hidden ? 0 : rows_at(screen + spectrum_line_offset(8 * row) + column, 256);
            uint16_t character = place_of(table, fingerprint_of(rows))->character;
            if (!character)
                character = place_of(table, fingerprint_of(~rows))->character;
            out->cell[row][column] = character ? character : TEXT_UNKNOWN;
        }
    }
}
