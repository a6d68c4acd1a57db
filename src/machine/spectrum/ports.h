/* I/O cycles. What programs do thousands of times a frame, a plain read or write of the ULA, is
   here, for the run loops to inline; ports.c has the rest. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_PORTS_H
#define ZXGOLD_MACHINE_SPECTRUM_PORTS_H

#include "machine/spectrum/spectrum.h"

typedef struct {
    uint32_t tstates; /* how long it took */
    uint32_t value;
} port_cycle;

/* A whole cycle that starts at `tstate`, whatever answers it. */
port_cycle spectrum_port_read(machine *m, uint32_t tstate, unsigned port, unsigned pc);
uint32_t spectrum_port_write(machine *m, uint32_t tstate, unsigned port, unsigned value);

FORCE_INLINE bool is_ula(unsigned port)
{
    return !(port & 0x0001);
}

/* The 128K's paging latch and sound chip both need A1 low. */
FORCE_INLINE bool is_ula_alone(unsigned port)
{
    return (port & 0x0003) == 0x0002;
}

enum { PORT_TSTATES = 4 }; /* of a cycle that is not held up */

/* From the start of an I/O cycle to its second T-state, when a write takes effect. */
FORCE_INLINE size_t early_part(const machine *m, size_t tstate, unsigned port)
{
    return tstate + (spectrum_is_contended(m, port) ? m->wiring.delay[tstate] : 0) + 1;
}

/* From there to its last T-state, when a read is made. */
FORCE_INLINE size_t late_part(const machine *m, size_t tstate, unsigned port)
{
    const spectrum_wiring *wiring = &m->wiring;
    if (is_ula(port))
        return tstate + wiring->delay[tstate] + 2;
    return tstate +
           (spectrum_is_contended(m, port) ? wiring->idle_delay[3][wiring->phase[tstate]] : 0) + 2;
}

FORCE_INLINE unsigned ula_read(machine_state *state, unsigned port)
{
    enum { EAR_BIT = 0x40, UNUSED_BITS = 0xA0, NO_KEYS = 0x1F };
    const tape_deck *deck = &state->spectrum.deck;
    /* With no signal, an issue 3 board hears its own speaker. */
    const bool ear = deck->playing ? deck->level : state->spectrum.ula_out & ULA_SPEAKER;
    const key_rows rows = keys_rows_selected(port);
    state->rows_scanned |= rows;
    return UNUSED_BITS | (ear ? EAR_BIT : 0) |
           (UNLIKELY(state->keys) ? keys_columns(state->keys & keys_in_rows(rows)) : NO_KEYS);
}

FORCE_INLINE void ula_write(machine_state *state, unsigned value)
{
    state->spectrum.ula_out = (uint8_t)(value & (ULA_BORDER | ULA_MIC | ULA_SPEAKER));
}

#endif
