/* Whole I/O cycles, with all that hangs on them. */
#include "machine/spectrum/ports.h"

static uint32_t cycle_length(const machine *m, uint32_t tstate, unsigned port)
{
    return port_delay(m, tstate, spectrum_is_contended(m, port), !is_ula(port)) + PORT_TSTATES;
}

static void write_paging(machine *m, uint32_t tstate, unsigned value)
{
    if (m->beam.drawing)
        spectrum_draw_until(m, tstate);
    set_paging(m, value);
    spectrum_notice_paging(m);
}

port_cycle spectrum_port_read(machine *m, uint32_t tstate, unsigned port, unsigned pc)
{
    const uint32_t last = tstate + cycle_length(m, tstate, port) - 1;
    unsigned value;
    if (playback_is_running(m)) {
        value = playback_read(m);
    } else {
        if (is_ula(port) && deck_has_tape(m))
            deck_port_read(m, last, pc);
        value = devices_read(m, last, port);
    }
    if (pages_now(m, port)) /* the latch does not look at the direction */
        write_paging(m, last, value);
    return (port_cycle){.tstates = last + 1 - tstate, .value = value};
}

static void log_sound(machine *m, uint32_t tstate, unsigned channel, unsigned value)
{
    if (m->sound)
        *LIST_PUSH(*m->sound) =
            (sound_event){{m->state.now.frame, tstate}, (uint8_t)channel, (uint8_t)value};
}

uint32_t spectrum_port_write(machine *m, uint32_t tstate, unsigned port, unsigned value)
{
    const spectrum_state *spectrum = &m->state.spectrum;
    /* It takes effect in the cycle's second T-state. */
    const uint32_t when =
        tstate + (spectrum_is_contended(m, port) ? m->wiring.delay[tstate] : 0) + 1;
    const uint32_t tstates = cycle_length(m, tstate, port);
    const unsigned changed = is_ula(port) ? spectrum->ula_out ^ value : 0;
    if (m->beam.drawing && (changed & ULA_BORDER))
        spectrum_draw_until(m, when);
    if (changed & ULA_SPEAKER)
        log_sound(m, when, SOUND_SPEAKER, (value & ULA_SPEAKER) != 0);
    devices_write(m, port, value);
    if (is_ay(m, port) && !(port & AY_SELECTS))
        log_sound(m, when, spectrum->ay_selected, spectrum->ay[spectrum->ay_selected]);
    if (pages_now(m, port))
        write_paging(m, when, value);
    return tstates;
}
