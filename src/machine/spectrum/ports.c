/* I/O cycles: the ULA, the Kempston joystick, 128K paging, the sound chip and the floating bus. */
#include "machine/spectrum/ports.h"

static bool is_kempston(unsigned port)
{
    return !(port & 0x00E0);
}

static bool is_paging(const machine *m, unsigned port)
{
    return m->model->paged && !(port & 0x8002);
}

static bool is_ay(const machine *m, unsigned port)
{
    return m->model->paged && (port & 0x8002) == 0x8000;
}

static unsigned floating_bus(const machine *m, uint32_t tstate)
{
    const uint32_t since = tstate - (m->model->first_contended + 3);
    const uint32_t y = since / m->model->tstates_per_line;
    const uint32_t x = since % m->model->tstates_per_line;
    if (y >= PAPER_HEIGHT || x >= LINE_FETCH_TSTATES || x % 8 >= 4)
        return 0xFF;
    const unsigned row = x % 2 ? spectrum_attribute_offset(y) : spectrum_line_offset(y);
    return spectrum_screen(m)[row + x / 8 * 2 + x % 8 / 2];
}

static void write_paging(machine *m, uint32_t tstate, unsigned value)
{
    spectrum_state *spectrum = &m->state.spectrum;
    if (spectrum->paging & PAGING_LOCK)
        return;
    if (m->beam.drawing)
        spectrum_draw_until(m, tstate);
    spectrum->paging = (uint8_t)(value & 0x3F);
    spectrum_map_memory(m);
}

/* Registers 14 and 15 are I/O ports. Only the first has pins, and nothing drives them. */
static unsigned ay_read(const spectrum_state *spectrum)
{
    enum { MIXER = 7, PORT_A = 14, PORT_B = 15, IDLE_PINS = 0xBF };
    const unsigned value = spectrum->ay[spectrum->ay_selected];
    if (spectrum->ay_selected == PORT_A)
        return spectrum->ay[MIXER] & 0x40 ? value & IDLE_PINS : IDLE_PINS;
    return spectrum->ay_selected == PORT_B && !(spectrum->ay[MIXER] & 0x80) ? 0xFF : value;
}

port_cycle spectrum_port_read(machine *m, uint32_t tstate, unsigned port, unsigned pc)
{
    machine_state *state = &m->state;
    const uint32_t last = (uint32_t)late_part(m, early_part(m, tstate, port), port);
    unsigned value;
    if (playback_is_running(m)) {
        value = playback_read(m);
    } else if (is_ula(port)) {
        if (deck_has_tape(m))
            deck_port_read(m, last, pc);
        value = ula_read(state, port);
    } else if (is_kempston(port)) {
        state->rows_scanned |= ROW_JOYSTICK;
        value = (unsigned)(state->keys >> KEY_JOYSTICK);
    } else if (is_ay(m, port) && (port & 0x4000)) {
        value = ay_read(&state->spectrum);
    } else {
        value = floating_bus(m, last);
    }
    if (is_paging(m, port)) /* the latch does not look at the direction */
        write_paging(m, last, value);
    return (port_cycle){.tstates = last + 1 - tstate, .value = value};
}

static void log_sound(machine *m, uint32_t tstate, unsigned channel, unsigned value)
{
    if (m->sound)
        *LIST_PUSH(*m->sound) =
            (sound_event){{m->state.now.frame, tstate}, (uint8_t)channel, (uint8_t)value};
}

static void write_ula(machine *m, uint32_t tstate, unsigned value)
{
    const unsigned changed = m->state.spectrum.ula_out ^ value;
    if (m->beam.drawing && (changed & ULA_BORDER))
        spectrum_draw_until(m, tstate);
    if (changed & ULA_SPEAKER)
        log_sound(m, tstate, SOUND_SPEAKER, (value & ULA_SPEAKER) != 0);
    ula_write(&m->state, value);
}

static void write_ay(machine *m, uint32_t tstate, unsigned port, unsigned value)
{
    static const uint8_t held_bits[AY_REGISTERS] = {0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF,
                                                    0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF};
    spectrum_state *spectrum = &m->state.spectrum;
    if (port & 0x4000) {
        spectrum->ay_selected = value % AY_REGISTERS;
        return;
    }
    const unsigned selected = spectrum->ay_selected;
    spectrum->ay[selected] = (uint8_t)(value & held_bits[selected]);
    log_sound(m, tstate, selected, spectrum->ay[selected]);
}

uint32_t spectrum_port_write(machine *m, uint32_t tstate, unsigned port, unsigned value)
{
    const uint32_t when = (uint32_t)early_part(m, tstate, port);
    const uint32_t last = (uint32_t)late_part(m, when, port);
    if (is_ula(port))
        write_ula(m, when, value);
    if (is_paging(m, port))
        write_paging(m, when, value);
    if (is_ay(m, port))
        write_ay(m, when, port, value);
    return last + 1 - tstate;
}
