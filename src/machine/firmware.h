/* A machine's ROM: the built-in one or the user's own. */
#ifndef ZXGOLD_MACHINE_FIRMWARE_H
#define ZXGOLD_MACHINE_FIRMWARE_H

#include "machine/model.h"

enum { FIRMWARE_MOST_BYTES = 0x8000 };

typedef struct {
    char name[128]; /* for reports: "built-in", or the file's name without its folder */
    uint64_t hash;
    bool built_in;
    uint8_t image[FIRMWARE_MOST_BYTES]; /* model->rom_size bytes; on a 128K, ROM 0 then ROM 1 */
} firmware;

/* `choice` is nullptr for the built-in firmware, "sinclair" for the original ROM where the user has
   installed it, or a path. */
bool firmware_load(firmware *rom, const machine_model *model, const char *choice, diag *err);

#endif
