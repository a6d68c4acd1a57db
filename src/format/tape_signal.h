/* Builds a tape from the blocks of a file. For the readers of each format. */
#ifndef ZXGOLD_FORMAT_TAPE_SIGNAL_H
#define ZXGOLD_FORMAT_TAPE_SIGNAL_H

#include "format/blocks.h"
#include "format/tape_file.h"

enum { TAPE_TSTATES_PER_MS = 3500, TAPE_USUAL_PAUSE = 1000 * TAPE_TSTATES_PER_MS };

typedef struct {
    tape *reel;
    tape_block open;      /* the pulses since the last block ended */
    bool past_leader;     /* `open` holds data or silence, so the next leader starts a new block */
    bool level;           /* of the last pulse */
    size_t pulses, bytes; /* so far, with loops unrolled */
    uint64_t tstates;     /* of those pulses */
} tape_signal;

/* Past a limit nothing more is added, and long loops should give up. */
bool signal_is_full(const tape_signal *signal);

void signal_pulse(tape_signal *signal, uint32_t length, bool level);
void signal_edge(tape_signal *signal, uint32_t length); /* a pulse of the other level */
void signal_pause(tape_signal *signal, uint32_t length, bool level);
void signal_begin_leader(tape_signal *signal);

/* A block with the ROM's timings; one that claims to be the ROM's must have its checksum. */
bool signal_bytes(tape_signal *signal, const uint8_t *data, size_t size, uint32_t pause, diag *err);

/* Ends the last block. Call it after a failure too, so that the tape owns everything. */
void signal_finish(tape_signal *signal);

bool tzx_read(tape_signal *signal, const buffer *bytes, diag *err);
bool pzx_read(tape_signal *signal, const buffer *bytes, diag *err);
void pzx_write(buffer *out, const tape *reel);

enum {
    ROM_LEADER_PULSE = 2168,
    ROM_FIRST_SYNC = 667,
    ROM_SECOND_SYNC = 735,
    ROM_ZERO_PULSE = 855,
    ROM_ONE_PULSE = 1710,
};

#endif
