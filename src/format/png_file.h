/* Pictures as PNG files. */
#ifndef ZXGOLD_FORMAT_PNG_FILE_H
#define ZXGOLD_FORMAT_PNG_FILE_H

#include "base/buffer.h"
#include "base/diag.h"
#include "machine/picture.h"

enum { PNG_FOREIGN_COLOUR = 255 }; /* a pixel that no machine can draw */

/* Appends an indexed PNG with no time stamp or other extras. */
void png_encode(const picture *source, buffer *out);
void png_encode_quickly(const picture *source, buffer *out);       /* and larger */
bool png_save(const picture *source, const char *path, diag *err); /* quickly */

/* The same for any size: a byte a pixel, row after row, and up to 256 colours as 0xRRGGBB. */
void png_encode_indexed(const uint8_t *pixels, unsigned width, unsigned height,
                        const uint32_t *palette, unsigned colours, buffer *out);

/* Reads any kind of PNG of a picture's size. Pixels are matched to colours by their RGB. */
bool png_decode(picture *out, const buffer *bytes, diag *err);

#endif
