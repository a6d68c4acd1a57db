/* The ULA: line sync, the NMI generator, VSYNC, the line counter, ports and display bytes. */
#include "machine/zx81/zx81.h"

enum {
    PORT_A0 = 0x01,
    PORT_A1 = 0x02,
    PORT_50_HZ_NO_TAPE = 0x60, /* bits 5 to 7 of a keyboard read */
    HSYNC_AFTER_RESTART = 16,
    LONG_AGO = -(1 << 20),
};

void zx81_catch_up(machine *m, int32_t tstate)
{
    zx81_state *ula = &m->state.zx81;
    for (; ula->next_hsync < tstate; ula->next_hsync += ZX81_LINE_TSTATES) {
        ula->hsync_ends = ula->next_hsync + ZX81_HSYNC_TSTATES;
        ula->nmi_pending |= ula->nmi_on;
        ula->line_counter = ula->vsync ? 0 : (ula->line_counter + 1) & 7;
        zx81_line_sync(m, ula->next_hsync);
    }
}

void zx81_acknowledge_int(machine *m, int32_t tstate)
{
    zx81_state *ula = &m->state.zx81;
    zx81_catch_up(m, tstate);
    ula->hsync_ends = MIN(ula->hsync_ends, tstate);
    ula->next_hsync = tstate + HSYNC_AFTER_RESTART;
}

/* The same signal is the tape output, and the only sound that a ZX81 can make. */
static void set_vsync(machine *m, int32_t tstate, bool on)
{
    zx81_state *ula = &m->state.zx81;
    if (ula->vsync == on)
        return;
    ula->vsync = on;
    ula->line_counter = 0;
    if (on)
        ula->vsync_began = tstate;
    else
        zx81_frame_sync(m, tstate, tstate - ula->vsync_began);
    if (m->sound)
        *LIST_PUSH(*m->sound) =
            (sound_event){{m->state.now.frame, (uint32_t)tstate}, SOUND_SPEAKER, on};
}

unsigned zx81_port_read(machine *m, int32_t tstate, unsigned port)
{
    if (port & PORT_A0)
        return 0xFF;
    zx81_catch_up(m, tstate);
    if (!m->state.zx81.nmi_on)
        set_vsync(m, tstate, true);
    const key_rows rows = keys_rows_selected(port);
    m->state.rows_scanned |= rows;
    return PORT_50_HZ_NO_TAPE | keys_columns(m->state.keys & keys_in_rows(rows));
}

void zx81_port_write(machine *m, int32_t tstate, unsigned port)
{
    zx81_state *ula = &m->state.zx81;
    zx81_catch_up(m, tstate);
    set_vsync(m, tstate, false);
    if (!(port & PORT_A1)) {
        ula->nmi_on = false;
    } else if (!(port & PORT_A0) && !ula->nmi_on) {
        ula->nmi_on = true;
        ula->nmi_pending |= tstate < ula->hsync_ends;
    }
}

/* The patterns of display bytes that share one value of the line counter. */
static void find_patterns(const machine *m, unsigned address, unsigned count, unsigned ir,
                          uint8_t *patterns)
{
    const uint8_t *codes = m->state.memory + zx81_offset(m, address);
    const uint8_t *font = m->state.memory + (ir & ZX81_FONT) + m->state.zx81.line_counter;
    if (ir & ZX81_RAM) {
        for (unsigned i = 0; i < count; i++)
            patterns[i] = zx81_shade(codes[i], zx81_byte(m, (ir & 0xFF80) | ((ir + i) & 0x7F)));
    } else {
        for (unsigned i = 0; i < count; i++)
            patterns[i] = zx81_shade(codes[i], font[(size_t)8 * (codes[i] % ZX81_GLYPHS)]);
    }
}

static bool in_display_file(const machine *m, unsigned address)
{
    enum { FULL_SIZE = 1 + TEXT_ROWS * (TEXT_COLUMNS + 1) };
    const uint8_t *d_file = m->state.memory + ZX81_D_FILE;
    return zx81_offset(m, address) - zx81_offset(m, (unsigned)(d_file[0] | d_file[1] << 8)) <
           FULL_SIZE;
}

void zx81_feed(machine *m, int32_t tstate, unsigned address, unsigned count, unsigned ir)
{
    zx81_state *ula = &m->state.zx81;
    uint8_t patterns[ZX81_LINE_TSTATES / 4 + 2];
    ula->tv.custom |=
        (ir & ZX81_RAM) || !in_display_file(m, address) || !in_display_file(m, address + count - 1);
    while (count) {
        zx81_catch_up(m, tstate);
        const unsigned cells = MIN(count, (unsigned)(ula->next_hsync - tstate) / 4 + 1);
        find_patterns(m, address, cells, ir, patterns);
        zx81_draw_cells(m, tstate, patterns, cells);
        tstate += (int32_t)(4 * cells);
        address += cells;
        ir = (ir & 0xFF80) | ((ir + cells) & 0x7F);
        count -= cells;
    }
}

void zx81_wind_back(machine *m, int32_t tstates)
{
    zx81_state *ula = &m->state.zx81;
    ula->next_hsync -= tstates;
    ula->hsync_ends = MAX(ula->hsync_ends - tstates, LONG_AGO);
    ula->vsync_began = MAX(ula->vsync_began - tstates, LONG_AGO);
    ula->tv.line_began = MAX(ula->tv.line_began - tstates, LONG_AGO);
    ula->tv.began_at -= tstates;
    ula->r_loaded &= ula->r_loaded_at == m->state.fetches;
    ula->r_loaded_at = 0;
}
