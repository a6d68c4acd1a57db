/* What the beam drew, and the screen read as text. */
#ifndef ZXGOLD_MACHINE_PICTURE_H
#define ZXGOLD_MACHINE_PICTURE_H

#include <stdint.h>

enum {
    PICTURE_WIDTH = 320,
    PICTURE_HEIGHT = 240,
    PAPER_LEFT = 32,
    PAPER_TOP = 24,
    PAPER_WIDTH = 256,
    PAPER_HEIGHT = 192,
    TEXT_ROWS = 24,
    TEXT_COLUMNS = 32,
};

/* Colours 0 to 7 are the Spectrum's and 9 to 15 their bright forms; black is always 0.
   A ZX81 draws COLOUR_BLACK on COLOUR_BRIGHT_WHITE. */
enum { COLOUR_BLACK = 0, COLOUR_BRIGHT = 8, COLOUR_BRIGHT_WHITE = 15, COLOUR_COUNT = 16 };

/* As 0xRRGGBB. */
static inline uint32_t colour_rgb(unsigned colour)
{
    const uint32_t level = colour & COLOUR_BRIGHT ? 0xFF : 0xD7;
    return (colour & 2 ? level << 16 : 0) | (colour & 4 ? level << 8 : 0) |
           (colour & 1 ? level : 0);
}

typedef struct {
    uint8_t pixel[PICTURE_HEIGHT][PICTURE_WIDTH];
} picture;

typedef struct {
    uint16_t x, y, width, height; /* in the picture's pixels */
} picture_area;

enum { TEXT_UNKNOWN = 0xFFFD }; /* a cell that is no character of the font */

typedef struct {
    uint16_t cell[TEXT_ROWS][TEXT_COLUMNS]; /* Unicode; inverse video reads as the same letter */
} screen_text;

#endif
