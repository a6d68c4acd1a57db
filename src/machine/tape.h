/* A Spectrum tape, ready to play. It never changes: the place on it is part of a machine's state.
   Jumps and loops are already unrolled, and blocks with no signal (text, groups) are left out. */
#ifndef ZXGOLD_MACHINE_TAPE_H
#define ZXGOLD_MACHINE_TAPE_H

#include "base/buffer.h"
#include "base/mem.h"

/* A pulse is a level and how long it lasts, in T-states of a 3.5 MHz clock. */
#define TAPE_PULSE_HIGH 0x80000000U
#define TAPE_PULSE_LENGTH 0x7FFFFFFFU

typedef struct {
    /* A block with the ROM's own timings is just its bytes (flag, data and checksum) and the
       silence after them: it can load at once, and the deck makes its pulses when asked. */
    buffer bytes;
    uint32_t pause;

    /* Any other is its pulses, silence included. Its `bytes` are empty. */
    LIST(uint32_t) pulses;
} tape_block;

typedef LIST(tape_block) tape;

static inline void tape_free(tape *reel)
{
    for (size_t i = 0; i < reel->count; i++) {
        buffer_free(&reel->items[i].bytes);
        LIST_FREE(reel->items[i].pulses);
    }
    LIST_FREE(*reel);
}

#endif
