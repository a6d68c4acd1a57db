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

FORCE_INLINE bool looks_contended(const machine *m, unsigned port)
{
    return m->marks[m->marks_in_force][port] & MARK_CONTENDED;
}

/* From the start of an I/O cycle to its second T-state, when a write takes effect. */
FORCE_INLINE uint32_t early_part(const machine *m, uint32_t tstate, unsigned port)
{
    return tstate +
           (UNLIKELY(m->phase[tstate]) && looks_contended(m, port) ? m->delay[tstate] : 0) + 1;
}

/* From there to its last T-state, when a read is made. */
FORCE_INLINE uint32_t late_part(const machine *m, uint32_t tstate, unsigned port)
{
    if (LIKELY(!m->phase[tstate]))
        return tstate + 2;
    if (is_ula(port))
        return tstate + m->delay[tstate] + 2;
    return tstate + (looks_contended(m, port) ? m->idle_delay[3][m->phase[tstate]] : 0) + 2;
}

FORCE_INLINE unsigned ula_read(machine_state *state, unsigned port)
{
    enum { EAR_BIT = 0x40, UNUSED_BITS = 0xA0, NO_KEYS = 0x1F };
    const tape_deck *deck = &state->spectrum.deck;
    /* With no signal, an issue 3 board hears its own speaker. */
    const bool ear = deck->playing ? deck->level : state->spectrum.ula_out & ULA_SPEAKER;
    const key_set selected = keys_selected((uint16_t)port);
    state->keys_scanned |= selected;
    return UNUSED_BITS | (ear ? EAR_BIT : 0) |
           (state->keys ? keys_columns(state->keys & selected) : NO_KEYS);
}

FORCE_INLINE void ula_write(machine_state *state, unsigned value)
{
    state->spectrum.ula_out = (uint8_t)(value & (ULA_BORDER | ULA_MIC | ULA_SPEAKER));
}

FORCE_INLINE uint32_t port_cycle_length(const machine *m, uint32_t tstate, unsigned port)
{
    return late_part(m, early_part(m, tstate, port), port) + 1 - tstate;
}

#endif
