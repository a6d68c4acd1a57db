/* How long the ULA holds the CPU up. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

static uint8_t delay_at_phase(unsigned phase)
{
    const bool fetching = phase >= PHASE_LEAD && phase < PHASE_LEAD + LINE_FETCH_TSTATES;
    const unsigned within = (phase - PHASE_LEAD) % 8;
    return fetching && within < 6 ? (uint8_t)(6 - within) : 0;
}

/* An I/O cycle can be held up before its first T-state if its address is a contended one. Then the
   ULA's own port can be before the second, and any other such address before each of the rest. */
static uint8_t port_delay_at_phase(unsigned phase, bool contended, bool odd)
{
    unsigned waited = 0;
    for (unsigned tstate = 0; tstate < PORT_TSTATES; tstate++)
        if (odd || tstate == 0 ? contended : tstate == 1)
            waited += delay_at_phase(phase + waited + tstate);
    return (uint8_t)waited;
}

void spectrum_fill_delays(machine *m)
{
    const machine_model *model = m->model;
    uint8_t phases[PHASES];
    uint8_t delays[PHASES];
    for (unsigned phase = 0; phase < PHASES; phase++) {
        phases[phase] = (uint8_t)phase;
        delays[phase] = delay_at_phase(phase);
        for (unsigned kind = 0; kind < 4; kind++)
            m->wiring.port_delay[kind / 2][kind % 2][phase] =
                port_delay_at_phase(phase, kind / 2, kind % 2);
        unsigned waited = 0;
        for (unsigned idle = 1; idle <= LONGEST_IDLE; idle++) {
            waited += delay_at_phase(phase + waited + idle - 1);
            m->wiring.idle_delay[idle][phase] = (uint8_t)waited;
        }
    }
    for (unsigned y = 0; y < PAPER_HEIGHT; y++) {
        const uint32_t start = model->first_contended + y * model->tstates_per_line - PHASE_LEAD;
        memcpy(m->wiring.phase + start, phases, PHASES);
        memcpy(m->wiring.delay + start, delays, PHASES);
        uint16_t *rows = m->wiring.rows_fetched[(start + PHASE_LEAD) / LINE_FETCH_TSTATES];
        rows[0] = (uint16_t)spectrum_line_offset(y);
        rows[1] = (uint16_t)spectrum_attribute_offset(y);
    }
}

/* Fetches until `until`, leaping over the stretches in which nothing is held up. */
static uint32_t halt_stepwise(const machine *m, uint32_t *tstate, uint32_t until)
{
    const machine_model *model = m->model;
    const uint32_t paper_end = model->first_contended + PAPER_HEIGHT * model->tstates_per_line;
    uint32_t fetches = 0;
    while (*tstate < until) {
        uint32_t free_until = *tstate + 1;
        if (*tstate < model->first_contended)
            free_until = MIN(until, model->first_contended);
        else if (*tstate >= paper_end)
            free_until = until;
        const uint32_t count = (free_until - *tstate + 3) / 4;
        *tstate += m->wiring.delay[*tstate] + 4 * count;
        fetches += count;
    }
    return fetches;
}

/* The ULA pulls the fetches into step with itself, so that soon each line is like the last. */
uint32_t spectrum_contended_halt(const machine *m, uint32_t *tstate, uint32_t until)
{
    const machine_model *model = m->model;
    const uint32_t line = model->tstates_per_line;
    const uint32_t last = MIN(until, model->first_contended + (PAPER_HEIGHT - 1) * line);
    uint32_t fetches = halt_stepwise(m, tstate, MIN(until, model->first_contended));
    while (*tstate + 2 * line <= last) {
        const uint32_t from = *tstate;
        const uint32_t per_line = halt_stepwise(m, tstate, from + line);
        const uint32_t more = *tstate == from + line ? (last - *tstate) / line : 0;
        *tstate += more * line;
        fetches += (1 + more) * per_line;
    }
    return fetches + halt_stepwise(m, tstate, until);
}
