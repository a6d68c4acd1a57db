/* Pictures as an animated GIF that repeats, at 50 pictures a second. */
#ifndef ZXGOLD_FORMAT_GIF_FILE_H
#define ZXGOLD_FORMAT_GIF_FILE_H

#include <stdio.h>

#include "base/diag.h"
#include "machine/picture.h"

typedef struct gif_writer gif_writer;

gif_writer *gif_open(FILE *stream);
void gif_add(gif_writer *self, const picture *next);

/* Ends the file, which must have a picture, and frees the writer. The stream stays open. */
bool gif_close(gif_writer *self, diag *err);

#endif
