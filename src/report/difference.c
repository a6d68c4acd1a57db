#include "report/difference.h"

#include <string.h>

#include "format/png_file.h"

enum { CELL = 8, HATCH_SPACING = 4 };

/* The palette: a grey for each colour, the same tinted, and then two marks. */
enum { SHADE_TINTED = COLOUR_COUNT, SHADE_DIFFERS = 2 * COLOUR_COUNT, SHADE_MASKED, SHADE_COUNT };

static void make_palette(uint32_t *palette)
{
    for (unsigned colour = 0; colour < COLOUR_COUNT; colour++) {
        /* The Spectrum's colours are numbered in order of brightness. */
        const uint32_t grey = 0xA8 + colour % COLOUR_BRIGHT * 0x0B;
        palette[colour] = grey * 0x010101;
        palette[SHADE_TINTED + colour] = 0xFF0000 | grey << 8 | grey / 2;
    }
    palette[SHADE_DIFFERS] = 0xFF0000;
    palette[SHADE_MASKED] = 0x7088C0;
}

static void hatch_area(picture *shades, const picture *actual, picture_area area)
{
    for (int y = area.y; y < MIN(area.y + area.height, PICTURE_HEIGHT); y++)
        for (int x = area.x; x < MIN(area.x + area.width, PICTURE_WIDTH); x++)
            shades->pixel[y][x] =
                (x + y) % HATCH_SPACING ? actual->pixel[y][x] % COLOUR_COUNT : SHADE_MASKED;
}

static void tint_if_changed(picture *shades, int left, int top)
{
    bool changed = false;
    for (int y = top; y < top + CELL; y++)
        changed |= memchr(&shades->pixel[y][left], SHADE_DIFFERS, CELL) != nullptr;
    for (int y = top; changed && y < top + CELL; y++)
        for (int x = left; x < left + CELL; x++)
            if (shades->pixel[y][x] < SHADE_TINTED)
                shades->pixel[y][x] += SHADE_TINTED;
}

void difference_encode(buffer *out, const finding *found)
{
    const picture *actual = found->actual;
    picture *shades = mem_alloc(sizeof *shades);
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            shades->pixel[y][x] = actual->pixel[y][x] == found->expected->pixel[y][x]
                                      ? actual->pixel[y][x] % COLOUR_COUNT
                                      : SHADE_DIFFERS;
    for (size_t i = 0; found->step && i < found->step->mask.count; i++)
        hatch_area(shades, actual, found->step->mask.items[i]);
    for (int top = 0; top < PICTURE_HEIGHT; top += CELL)
        for (int left = 0; left < PICTURE_WIDTH; left += CELL)
            tint_if_changed(shades, left, top);

    uint32_t palette[SHADE_COUNT];
    make_palette(palette);
    png_encode_indexed((const uint8_t *)shades, PICTURE_WIDTH, PICTURE_HEIGHT, palette, SHADE_COUNT,
                       out);
    free(shades);
}
