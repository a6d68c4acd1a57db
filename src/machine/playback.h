/* A recording of a Spectrum's input, as an .rzx holds it. It never changes: the place in it is part
   of a machine's state. While it lasts, it supplies every port read and times every interrupt. */
#ifndef ZXGOLD_MACHINE_PLAYBACK_H
#define ZXGOLD_MACHINE_PLAYBACK_H

#include "base/buffer.h"
#include "base/mem.h"

/* From one interrupt, taken or not, to the next. */
typedef struct {
    uint16_t fetches; /* M1 cycles, without the interrupt's own */
    uint16_t reads;
    uint32_t first_read; /* in playback.values */
} playback_frame;

typedef struct {
    LIST(playback_frame) frames;
    buffer values;
    bool ei_always_delays; /* the recorder ends frames just after EI, without an interrupt */

    buffer snapshot; /* where it starts */
    int snapshot_format;
} playback;

typedef struct {
    uint32_t frame;
    uint32_t fetches, reads; /* so far in that frame */
    bool interrupt_due;
    bool lost; /* the program no longer fits `frame`, and the recording is left there */
} playback_position;

static inline void playback_free(playback *recording)
{
    LIST_FREE(recording->frames);
    buffer_free(&recording->values);
    buffer_free(&recording->snapshot);
}

#endif
