/* The machines that a scenario can name. */
#ifndef ZXGOLD_MACHINE_MODEL_H
#define ZXGOLD_MACHINE_MODEL_H

#include <stddef.h>
#include <stdint.h>

#include "base/diag.h"
#include "machine/place.h"

typedef struct machine_family machine_family; /* see machine/family.h */

typedef struct {
    const char *name;
    const machine_family *family;
    bool is_zx81;
    bool paged; /* has the 128K's banks, second screen and sound chip */
    uint32_t rom_size, ram_size;
    uint32_t memory_size; /* how much of machine_state.memory is in use */
    uint32_t clock_hz;
    uint32_t tstates_per_line, tstates_per_frame;
    uint32_t first_contended; /* Spectrum only, as is int_length */
    uint32_t int_length;
    uint32_t picture_frames; /* drawing for this many frames is sure to finish one picture */
} machine_model;

extern const machine_model model_48k, model_16k, model_48k_ntsc, model_128k;
extern const machine_model model_zx81, model_zx81_1k;

/* T-states from the start of frame 0 to a moment. */
static inline uint64_t model_tstates_at(const machine_model *model, moment when)
{
    return (uint64_t)when.frame * model->tstates_per_frame + when.tstate;
}

/* Ignoring case. The error lists the known names. */
const machine_model *model_find(const char *name, diag *err);

const machine_model *model_at(size_t index); /* nullptr past the last */

#endif
