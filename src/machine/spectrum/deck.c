/* The tape deck. Nobody presses PLAY: the motor runs while a program is listening to the EAR bit,
   and a loader is told from a loop that waits for a key by trying it with that bit both ways. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

/* The ROM's pulses, in T-states. */
enum {
    PILOT = 2168,
    SYNC_1 = 667,
    SYNC_2 = 735,
    ZERO_BIT = 855,
    ONE_BIT = 1710,
    LEAST_PAUSE = 3500
};
enum { HEADER_PILOT_PULSES = 8063, DATA_PILOT_PULSES = 3223 };

enum {
    POLLING_READS = 64,  /* this many in a frame are more than a keyboard scan */
    TRIAL_TSTATES = 600, /* several turns of any edge-finding loop */
    TRAILING_PULSES = 3, /* a block with no more than this left is over */
};

/* Four keys in each half-row: neither the bit of BREAK nor the parity of a port read changes. */
#define KEYS_BUT_BREAK ((key_set)0xF7BDEF7BDEU)

static uint32_t pilot_pulses(const tape_block *block)
{
    return block->bytes.data[0] < 0x80 ? HEADER_PILOT_PULSES : DATA_PILOT_PULSES;
}

static size_t pulse_count(const tape_block *block)
{
    return block->bytes.size ? pilot_pulses(block) + 2 + 16 * block->bytes.size + 1
                             : block->pulses.count;
}

static uint32_t standard_length(const tape_block *block, uint32_t index)
{
    if (index < pilot_pulses(block))
        return PILOT;
    index -= pilot_pulses(block);
    if (index < 2)
        return index ? SYNC_2 : SYNC_1;
    const uint32_t bit = (index - 2) / 2;
    if (bit / 8 == block->bytes.size)
        return MAX(block->pause, LEAST_PAUSE);
    return block->bytes.data[bit / 8] << bit % 8 & 0x80 ? ONE_BIT : ZERO_BIT;
}

static void next_block(tape_deck *deck)
{
    deck->block++;
    deck->pulse = 0;
}

static void play_for(machine *m, uint32_t tstates)
{
    tape_deck *deck = &m->state.spectrum.deck;
    while (tstates >= deck->pulse_left && deck_has_tape(m)) {
        const tape_block *block = &m->reel->items[deck->block];
        tstates -= deck->pulse_left;
        deck->pulse_left = 0;
        if (deck->pulse >= pulse_count(block)) {
            next_block(deck);
        } else if (block->bytes.size) {
            deck->level = !deck->level;
            deck->pulse_left = standard_length(block, deck->pulse++);
        } else {
            const uint32_t pulse = block->pulses.items[deck->pulse++];
            deck->level = pulse & TAPE_PULSE_HIGH;
            deck->pulse_left = pulse & TAPE_PULSE_LENGTH;
        }
    }
    deck->pulse_left -= MIN(tstates, deck->pulse_left);
}

void deck_port_read(machine *m, uint32_t tstate, unsigned pc)
{
    tape_deck *deck = &m->state.spectrum.deck;
    const uint32_t frame_length = m->model->tstates_per_frame;
    const uint64_t now = model_tstates_at(m->model, (moment){m->state.now.frame, tstate});
    if (deck->playing)
        play_for(m, (uint32_t)MIN(now - deck->last_read, frame_length));
    deck->last_read = now;
    if (++deck->reads != POLLING_READS)
        return;
    deck->reader = (uint16_t)pc;
    if (pc == deck->deaf_reader)
        deck->playing = false;
    else if (!deck->playing || pc != deck->hearing_reader)
        m->stop |= STOP_ATTENTION;
}

typedef struct {
    uint64_t path; /* tells one course through the code from another */
    uint32_t reads;
    bool counts; /* it changed a register that could time a pulse */
} trial;

/* Runs on unobserved with the EAR bit held at one level and more keys down, and undoes it all. */
static trial try_input(machine *m, const machine_state *saved, bool level, key_set keys)
{
    machine_state *state = &m->state;
    state->keys |= keys;
    state->spectrum.deck.playing = true;
    state->spectrum.deck.level = level;
    state->spectrum.deck.pulse_left = UINT32_MAX;
    trial result = {};
    for (uint32_t part = 1; part <= 4; part++) {
        const uint32_t until = saved->now.tstate + part * TRIAL_TSTATES / 4;
        while (state->now.tstate < until) {
            m->stop = 0;
            spectrum_loop_digest(m, until);
            state->arrived = true;
        }
        result.path = result.path * 65599 + ((uint64_t)state->now.tstate << 16 | machine_pc(m));
    }
    result.reads = state->spectrum.deck.reads - saved->spectrum.deck.reads;
    static const z80_pair counters[] = {Z80_BC, Z80_DE, Z80_HL, Z80_IX, Z80_IY};
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        result.counts |= state->cpu.pair[counters[i]] != saved->cpu.pair[counters[i]];
    memcpy(state, saved, machine_state_size(m));
    spectrum_map_memory(m);
    return result;
}

/* A loop that waits for a key by comparing the whole byte acts on an edge too. Either it takes the
   edge for a key and leaves, or it polls on but could not time a pulse. */
static bool waits_for_key(machine *m, const machine_state *saved, bool idle_level, trial idle,
                          trial edge)
{
    const trial keys = try_input(m, saved, idle_level, KEYS_BUT_BREAK);
    if (keys.path == idle.path)
        return false;
    if (edge.reads < 2)
        return keys.path == edge.path && !saved->spectrum.deck.playing;
    return saved->cpu.iff1 || !(idle.counts || edge.counts);
}

unsigned deck_test_reader(machine *m)
{
    machine_state *saved = machine_save(m);
    sound_log *const sound = m->sound;
    const bool drawing = m->beam.drawing;
    m->sound = nullptr;
    m->beam.drawing = false;
    const bool idle_level = m->state.spectrum.ula_out & ULA_SPEAKER;
    const trial idle = try_input(m, saved, idle_level, 0);
    const trial edge = try_input(m, saved, !idle_level, 0);
    const bool hears = edge.path != idle.path && !waits_for_key(m, saved, idle_level, idle, edge);
    m->sound = sound;
    m->beam.drawing = drawing;
    free(saved);

    tape_deck *deck = &m->state.spectrum.deck;
    if (hears) {
        deck->playing = true;
        deck->hearing_reader = deck->reader;
    } else if (idle.reads >= 2) {
        deck->playing = false;
        deck->deaf_reader = deck->reader;
    }
    return 0;
}

void deck_end_frame(machine *m)
{
    tape_deck *deck = &m->state.spectrum.deck;
    deck->playing &= deck->reads >= POLLING_READS / 4;
    deck->reads = 0;
    if (m->state.spectrum.flash_phase == 0) /* now and then, as a loader may take its place */
        deck->deaf_reader = 0;
}

const buffer *deck_take_block(machine *m)
{
    tape_deck *deck = &m->state.spectrum.deck;
    for (; deck_has_tape(m); next_block(deck)) {
        const tape_block *block = &m->reel->items[deck->block];
        if (block->bytes.size && deck->pulse <= pilot_pulses(block)) {
            next_block(deck);
            deck->pulse_left = 0;
            deck->playing = false;
            return &block->bytes;
        }
        if (!block->bytes.size && deck->pulse + TRAILING_PULSES < block->pulses.count)
            break;
    }
    return nullptr;
}

bool deck_end_block(machine *m)
{
    tape_deck *deck = &m->state.spectrum.deck;
    if (!deck->playing)
        return false;
    if (deck->block + 1 == m->reel->count &&
        deck->pulse + TRAILING_PULSES >= pulse_count(&m->reel->items[deck->block])) {
        next_block(deck);
        deck->playing = false;
    }
    return true;
}
