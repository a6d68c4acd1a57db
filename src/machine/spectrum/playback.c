/* Plays a recording from outside the run loops, in slices too short to pass a frame's last fetch.
   A recording made with true timing keeps step with the ULA by itself. With any other, the
   interrupt comes late, or the clock skips to the frame's end; time never runs backwards. */
#include "machine/spectrum/spectrum.h"

enum {
    SHORTEST_FETCH = 4,    /* T-states */
    DELAYED_EI_FETCHES = 2 /* a frame this short is the one instruction that EI lets run */
};

static const playback_frame *current_frame(const machine *m)
{
    return &m->recording->frames.items[m->state.played.frame];
}

static void lose_track(machine *m)
{
    m->state.played.lost = true;
    m->stop |= STOP_DESYNC;
}

unsigned playback_read(machine *m)
{
    const playback_frame *frame = current_frame(m);
    const uint32_t index = m->state.played.reads++;
    if (index < frame->reads)
        return m->recording->values.data[frame->first_read + index];
    lose_track(m);
    return 0xFF;
}

static void run_with_int(machine *m, uint32_t until, bool raised)
{
    m->wiring.int_ends = raised ? UINT32_MAX : 0;
    m->model->family->run(m, until);
    m->wiring.int_ends = m->model->int_length;
}

/* Some recorders interrupt straight after EI; the others start a frame of one instruction. */
static bool takes_interrupt(const machine *m)
{
    const bool delays =
        m->recording->ei_always_delays || current_frame(m)->fetches <= DELAYED_EI_FETCHES;
    return m->state.cpu.iff1 && !(m->state.cpu.after_ei && delays);
}

static void end_recorded_frame(machine *m)
{
    playback_position *played = &m->state.played;
    if (played->reads != current_frame(m)->reads) {
        lose_track(m);
        return;
    }
    *played = (playback_position){.frame = played->frame + 1, .interrupt_due = true};
    const uint32_t frame_end = m->model->tstates_per_frame;
    if (m->state.now.tstate >= frame_end / 2)
        m->state.now.tstate = MAX(m->state.now.tstate, frame_end);
}

void playback_run(machine *m, uint32_t until)
{
    machine_state *state = &m->state;
    playback_position *played = &state->played;
    const bool due = played->interrupt_due;
    played->interrupt_due = false;
    const uint32_t wanted = current_frame(m)->fetches;
    if (due && takes_interrupt(m)) {
        state->cpu.after_ei = false;
        run_with_int(m, state->now.tstate + 1, true);
    } else if (played->fetches < wanted) {
        const uint16_t before = state->fetches;
        const uint32_t safe = (wanted - played->fetches - 1) * SHORTEST_FETCH + 1;
        run_with_int(m, MIN(until, state->now.tstate + safe), false);
        played->fetches += (uint16_t)(state->fetches - before);
    }
    if (played->fetches >= wanted && !played->lost)
        end_recorded_frame(m);
}

void playback_describe_loss(const machine *m, buffer *out)
{
    const playback_position *played = &m->state.played;
    const unsigned recorded = current_frame(m)->reads;
    buffer_printf(out,
                  "the RZX loses step in its frame %u: it holds %u port read%s, and the program ",
                  played->frame, recorded, recorded == 1 ? "" : "s");
    if (played->reads > recorded)
        buffer_puts(out, "made more");
    else
        buffer_printf(out, "made %u", played->reads);
    if (m->built_in_firmware)
        buffer_puts(out, "; if it was recorded with another ROM, give that one as \"rom\"");
}
