/* ZX81 programs: an image of memory from $4009 up to E_LINE. */
#ifndef ZXGOLD_FORMAT_P_FILE_H
#define ZXGOLD_FORMAT_P_FILE_H

#include "base/buffer.h"
#include "machine/model.h"
#include "machine/zx81/system.h"

enum {
    P_FILE_START = ZX81_SAVED,
    P_FILE_REM_START = 16514, /* the first byte after the REM of a first line */
};

/* Drops the name that starts a .p81, which leaves a .p. */
bool p_file_drop_name(buffer *image, diag *err);

/* Checks that the image is whole and fits the model, and cuts off any padding. */
bool p_file_check(buffer *image, const machine_model *model, diag *err);

/* Sets `image` to a program that runs by itself: a REM line holding `code`, and RAND USR `entry`.
 */
bool p_file_wrap(buffer *image, const buffer *code, uint16_t entry, const machine_model *model,
                 diag *err);

#endif
