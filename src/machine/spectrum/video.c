/* The picture. It is drawn lazily, in cells of eight pixels, up to the beam's place whenever
   something that it shows is about to change. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

enum {
    CELL_TSTATES = 4,
    LINE_CELLS = PICTURE_WIDTH / 8,
    BORDER_CELLS = PAPER_LEFT / 8,
    PICTURE_CELLS = LINE_CELLS * PICTURE_HEIGHT,
};

#define EACH_BYTE 0x0101010101010101U

static uint32_t first_cell_tstate(const machine_model *model)
{
    return model->first_contended + 1 - PAPER_TOP * model->tstates_per_line -
           BORDER_CELLS * CELL_TSTATES;
}

static uint64_t colour_of(unsigned colour, unsigned attribute)
{
    return colour && (attribute & 0x40) ? colour | COLOUR_BRIGHT : colour;
}

static void draw_paper_cell(uint8_t *out, unsigned bits, unsigned attribute, bool flashed)
{
    static const uint8_t bit_of_pixel[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};
    uint64_t pixels;
    memcpy(&pixels, bit_of_pixel, sizeof pixels);
    if (flashed && (attribute & 0x80))
        bits ^= 0xFF;
    const uint64_t is_ink = (((bits * EACH_BYTE & pixels) + 0x7F * EACH_BYTE) >> 7) & EACH_BYTE;
    pixels = is_ink * colour_of(attribute & 7, attribute) +
             (is_ink ^ EACH_BYTE) * colour_of(attribute >> 3 & 7, attribute);
    memcpy(out, &pixels, sizeof pixels);
}

static void draw_cells(const machine *m, picture *out, uint32_t from, uint32_t to)
{
    const spectrum_state *spectrum = &m->state.spectrum;
    const uint8_t *screen = spectrum_screen(m);
    const bool flashed = spectrum->flash_phase >= 16;
    for (uint32_t line = from / LINE_CELLS; line * LINE_CELLS < to; line++) {
        const unsigned y = line - PAPER_TOP;
        const uint32_t end = MIN(LINE_CELLS, to - line * LINE_CELLS);
        for (uint32_t cell = MAX(from, line * LINE_CELLS) % LINE_CELLS; cell < end; cell++) {
            uint8_t *pixels = &out->pixel[line][8 * cell];
            const unsigned column = cell - BORDER_CELLS;
            if (y < PAPER_HEIGHT && column < TEXT_COLUMNS)
                draw_paper_cell(pixels, screen[spectrum_line_offset(y) + column],
                                screen[spectrum_attribute_offset(y) + column], flashed);
            else
                memset(pixels, spectrum->ula_out & ULA_BORDER, 8);
        }
    }
}

void spectrum_draw_until(machine *m, uint32_t tstate)
{
    const uint32_t first = first_cell_tstate(m->model);
    if (tstate < first)
        return;
    const uint32_t line = (tstate - first) / m->model->tstates_per_line;
    const uint32_t cell = (tstate - first) % m->model->tstates_per_line / CELL_TSTATES;
    const uint32_t done = MIN(PICTURE_CELLS, line * LINE_CELLS + MIN(cell, LINE_CELLS));
    if (done > m->beam.position) {
        draw_cells(m, &m->beam.partial, m->beam.position, done);
        m->beam.position = done;
    }
}

void spectrum_finish_picture(machine *m)
{
    machine_beam *beam = &m->beam;
    draw_cells(m, &beam->partial, beam->position, PICTURE_CELLS);
    beam->position = 0;
    if (moment_before(beam->since, (moment){m->state.now.frame, first_cell_tstate(m->model)})) {
        beam->whole = beam->partial;
        beam->has_whole = beam->whole_synced = true;
        beam->whole_began = m->state.now.frame;
    }
}

void spectrum_draw_memory(const machine *m, picture *out)
{
    draw_cells(m, out, 0, PICTURE_CELLS);
}
