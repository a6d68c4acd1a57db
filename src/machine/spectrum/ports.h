/* What answers a port: the ULA, the Kempston joystick, the sound chip and the floating bus. The run
   loops inline these; ports.c adds paging, the tape, recordings, the picture and the sound log. */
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

FORCE_INLINE bool is_kempston(unsigned port)
{
    return !(port & 0x00E0);
}

FORCE_INLINE bool is_paging(const machine *m, unsigned port)
{
    return !(port & 0x8002) && m->model->paged;
}

FORCE_INLINE bool is_ay(const machine *m, unsigned port)
{
    return (port & 0x8002) == 0x8000 && m->model->paged;
}

enum { AY_SELECTS = 0x4000 }; /* the address line that tells $FFFD from $BFFD */
enum { PORT_TSTATES = 4 };    /* of a cycle that is not held up */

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

FORCE_INLINE unsigned floating_bus(const machine *m, size_t tstate)
{
    enum { FIRST_FETCH = 3 };
    const unsigned x = m->wiring.phase[tstate] - (unsigned)(PHASE_LEAD + FIRST_FETCH);
    if (LIKELY(x >= LINE_FETCH_TSTATES) || x % 8 >= 4)
        return 0xFF;
    const unsigned y = ((uint32_t)tstate - m->model->first_contended) / m->model->tstates_per_line;
    const unsigned row = x % 2 ? spectrum_attribute_offset(y) : spectrum_line_offset(y);
    return spectrum_screen(m)[row + x / 8 * 2 + x % 8 / 2];
}

/* Registers 14 and 15 are I/O ports. Only the first has pins, and nothing drives them. */
FORCE_INLINE unsigned ay_read(const spectrum_state *spectrum)
{
    enum { MIXER = 7, PORT_A = 14, PORT_B = 15, IDLE_PINS = 0xBF };
    const unsigned value = spectrum->ay[spectrum->ay_selected];
    if (spectrum->ay_selected == PORT_A)
        return spectrum->ay[MIXER] & 0x40 ? value & IDLE_PINS : IDLE_PINS;
    return spectrum->ay_selected == PORT_B && !(spectrum->ay[MIXER] & 0x80) ? 0xFF : value;
}

FORCE_INLINE void ay_write(spectrum_state *spectrum, unsigned port, unsigned value)
{
    static const uint8_t held_bits[AY_REGISTERS] = {0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF,
                                                    0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF};
    if (port & AY_SELECTS)
        spectrum->ay_selected = value % AY_REGISTERS;
    else
        spectrum->ay[spectrum->ay_selected] = (uint8_t)(value & held_bits[spectrum->ay_selected]);
}

/* `last` is the cycle's last T-state. */
FORCE_INLINE unsigned devices_read(machine *m, size_t last, unsigned port)
{
    machine_state *state = &m->state;
    if (LIKELY(is_ula(port)))
        return ula_read(state, port);
    if (is_kempston(port)) {
        state->rows_scanned |= ROW_JOYSTICK;
        return (unsigned)(state->keys >> KEY_JOYSTICK);
    }
    return is_ay(m, port) && (port & AY_SELECTS) ? ay_read(&state->spectrum)
                                                 : floating_bus(m, last);
}

FORCE_INLINE void devices_write(machine *m, unsigned port, unsigned value)
{
    if (LIKELY(is_ula(port)))
        m->state.spectrum.ula_out = (uint8_t)(value & (ULA_BORDER | ULA_MIC | ULA_SPEAKER));
    if (UNLIKELY(is_ay(m, port)))
        ay_write(&m->state.spectrum, port, value);
}

/* Whether those two are all that there is to a cycle, in a frame that is not drawn. */
FORCE_INLINE bool port_is_plain(const machine *m, unsigned port, bool writing)
{
    return LIKELY(writing ? !m->sound : !m->wiring.reads_are_fed) && LIKELY(!is_paging(m, port));
}

#endif
