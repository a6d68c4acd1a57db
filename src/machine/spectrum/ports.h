/* What answers a port: the ULA, the Kempston joystick, the sound chip, the paging latch and the
   floating bus. The cached loops inline these; ports.c adds the tape, recordings, the picture and
   the sound log. */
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

/* Neither the paging latch nor the sound chip answers too. */
FORCE_INLINE bool is_ula_alone(unsigned port)
{
    return (port & 0x0003) == 0x0002;
}

FORCE_INLINE bool pages_now(const machine *m, unsigned port)
{
    return !(port & 0x8002) && m->wiring.is_128k && !(m->state.spectrum.paging & PAGING_LOCK);
}

FORCE_INLINE bool is_ay(const machine *m, unsigned port)
{
    return (port & 0x8002) == 0x8000 && m->wiring.is_128k;
}

enum { AY_SELECTS = 0x4000 }; /* the address line that tells $FFFD from $BFFD */

/* Of a whole I/O cycle that starts at `tstate`, by its address. */
FORCE_INLINE unsigned port_delay(const machine *m, size_t tstate, bool contended, bool odd)
{
    return m->wiring.port_delay[contended][odd][m->wiring.phase[tstate]];
}

FORCE_INLINE void set_paging(machine *m, unsigned value)
{
    m->state.spectrum.paging = (uint8_t)(value & 0x3F);
    spectrum_map_banks(m, value);
}

FORCE_INLINE void ula_write(spectrum_state *spectrum, unsigned value)
{
    spectrum->ula_out = (uint8_t)(value & (ULA_BORDER | ULA_MIC | ULA_SPEAKER));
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
    const uint16_t *rows = m->wiring.rows_fetched[(tstate - x - FIRST_FETCH) / LINE_FETCH_TSTATES];
    return spectrum_screen(m)[rows[x % 2] + x / 8 * 2 + x % 8 / 2];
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
FORCE_INLINE unsigned odd_port_read(machine *m, size_t last, unsigned port)
{
    machine_state *state = &m->state;
    if (is_kempston(port)) {
        state->rows_scanned |= ROW_JOYSTICK;
        return (unsigned)(state->keys >> KEY_JOYSTICK);
    }
    return is_ay(m, port) && (port & AY_SELECTS) ? ay_read(&state->spectrum)
                                                 : floating_bus(m, last);
}

FORCE_INLINE unsigned devices_read(machine *m, size_t last, unsigned port)
{
    return is_ula(port) ? ula_read(&m->state, port) : odd_port_read(m, last, port);
}

FORCE_INLINE void sound_chip_write(machine *m, unsigned port, unsigned value)
{
    if (LIKELY(is_ay(m, port)))
        ay_write(&m->state.spectrum, port, value);
}

/* All but the paging latch. */
FORCE_INLINE void devices_write(machine *m, unsigned port, unsigned value)
{
    if (is_ula(port))
        ula_write(&m->state.spectrum, value);
    sound_chip_write(m, port, value);
}

#endif
