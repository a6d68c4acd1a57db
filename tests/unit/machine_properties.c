/* On every model, running seeded random bytes: how a run is made never changes what it does. */
#include <string.h>

#include "base/pack.h"
#include "base/random.h"
#include "machine/machine.h"
#include "support/check.h"

enum { SEEDS = 12, FRAMES = 6, STEP_ROOM = 97 };

typedef struct {
    machine_loop loop;
    uint32_t longest_slice; /* in T-states; 0 to run whole frames */
    bool moves;             /* to a new machine at random moments */
    bool marks, draws, one_step;
} manner;

typedef struct {
    uint64_t states, instructions, pictures, steps; /* hashes over every frame */
} outcome;

/* Random bytes, thick with the instructions that have paths of their own. */
static void fill_with_code(machine *m, random_stream *random)
{
    static const char *const snippets[] = {
        "\xFB\x76",     "\xED\xB0",     "\xED\xB8", "\xD3\xFE",
        "\xDB\xFE",     "\xDB\xFF",     "\x10\xFE", "\xDD\xFD",
        "\x37",         "\xED\x57",     "\xED\x5E", "\x01\xFD\x7F\xE6\x1F\xED\x79",
        "\x26\x58\x77", "\x3D\x20\xFD",
    };
    for (uint32_t at = 0x4000; at < ADDRESS_SPACE;) {
        const char *snippet =
            random_below(random, 12) ? "" : snippets[random_below(random, COUNT_OF(snippets))];
        while (*snippet)
            machine_poke(m, place_at((uint16_t)at++), (uint8_t)*snippet++);
        const uint8_t byte = (uint8_t)random_next(random);
        const bool ends_it_all = byte == 0x76 || (byte & 0xC7) == 0xC7; /* HALT and RST */
        machine_poke(m, place_at((uint16_t)at++), ends_it_all ? 0 : byte);
    }
}

/* Each frame starts somewhere new, so that a crash does not make the rest of the test idle. */
static void shake(machine *m, random_stream *random)
{
    for (size_t i = 0; i < Z80_PAIRS; i++)
        m->state.cpu.pair[i] = (uint16_t)random_next(random);
    m->state.cpu.pair[Z80_PC] |= 0x4000;
    m->state.cpu.halted = false;
    m->state.keys = random_next(random) % KEY_BIT(KEY_JOYSTICK);
}

static machine *move_to_new_machine(machine *m, const firmware *rom)
{
    machine_state *saved = machine_save(m);
    machine *next = machine_new(m->model, rom);
    machine_restore(next, saved);
    free(saved);
    machine_free(m);
    return next;
}

static void note_frame(outcome *seen, const machine *m)
{
    for (machine_part part = 0; part < PART_COUNT; part++)
        seen->states = pack_hash(nullptr, 0, seen->states + machine_digest_part(m, part));
    seen->instructions = pack_hash(nullptr, 0, seen->instructions + m->frame_digest);
    if (m->beam.has_whole)
        seen->pictures = pack_hash(&m->beam.whole, sizeof m->beam.whole, seen->pictures);
}

static bool shows_state(const z80_step *step, const z80_regs *cpu)
{
    return memcmp(step->pair, cpu->pair, sizeof step->pair) == 0 &&
           step->mode == (cpu->im | cpu->iff1 * STEP_IFF1 | cpu->iff2 * STEP_IFF2);
}

static outcome run(const machine_model *model, uint64_t seed, manner how)
{
    firmware rom;
    diag err;
    CHECK(firmware_load(&rom, model, nullptr, &err));
    /* Taken as a user's ROM, the ZX81's lets random code run on where it would stop it. */
    rom.built_in = !model->is_zx81 || seed % 2;
    machine *m = machine_new(model, &rom);
    random_stream program = {seed};
    random_stream cuts = {~seed};
    z80_step steps[STEP_ROOM];
    outcome seen = {};
    fill_with_code(m, &program);
    shake(m, &program);
    while (m->state.now.frame < FRAMES) {
        m->loop = how.loop;
        m->steps = steps;
        m->step_room = how.one_step ? 1 : STEP_ROOM;
        m->step_count = 0;
        machine_set_drawing(m, how.draws);
        if (how.marks)
            machine_set_marks(m, (uint16_t)random_next(&cuts), 300,
                              (unsigned)MARK_BREAK << random_below(&cuts, 3));
        const uint32_t until =
            how.longest_slice ? m->state.now.tstate + 1 + random_below(&cuts, how.longest_slice)
                              : MACHINE_FRAME_END;
        const unsigned stop = machine_run(m, until);
        for (size_t i = 0; i < m->step_count; i++)
            seen.steps = pack_hash(&steps[i], sizeof *steps, seen.steps);
        if (how.one_step && stop == STOP_STEPS)
            CHECK(shows_state(steps, &m->state.cpu));
        if (stop & STOP_FRAME) {
            note_frame(&seen, m);
            shake(m, &program);
        }
        if (how.moves && random_below(&cuts, 20) == 0)
            m = move_to_new_machine(m, &rom);
    }
    machine_free(m);
    return seen;
}

static void expect_no_difference(manner how)
{
    for (size_t i = 0; model_at(i); i++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            const outcome usual =
                run(model_at(i), seed, (manner){.loop = LOOP_DIGEST, .draws = how.draws});
            const outcome other = run(model_at(i), seed, how);
            CHECK_EQ(other.states, usual.states);
            CHECK_EQ(other.pictures, usual.pictures);
            CHECK_EQ(other.instructions, usual.instructions);
        }
    }
}

static void every_loop_agrees(void)
{
    for (machine_loop loop = LOOP_DEBUG; loop < LOOP_COUNT; loop++)
        for (int draws = 0; draws < 2; draws++)
            expect_no_difference((manner){.loop = loop, .draws = draws});
}

/* Slices of one T-state leave no room for a fast path, so this tests each against the plain one. */
static void any_slicing_agrees(void)
{
    for (uint32_t longest = 1; longest < 100000; longest *= 40)
        expect_no_difference(
            (manner){.loop = LOOP_DIGEST, .longest_slice = longest, .draws = longest % 3 == 1});
}

static void a_trace_shows_the_state_after_each_step(void)
{
    for (size_t i = 0; model_at(i); i++)
        for (uint64_t seed = 1; seed <= SEEDS / 2; seed++)
            CHECK_EQ(run(model_at(i), seed, (manner){.loop = LOOP_TRACE}).steps,
                     run(model_at(i), seed, (manner){.loop = LOOP_TRACE, .one_step = true}).steps);
}

static void any_save_and_restore_agrees(void)
{
    expect_no_difference((manner){.loop = LOOP_DIGEST, .longest_slice = 5000, .moves = true});
}

static void marks_change_nothing(void)
{
    for (machine_loop loop = LOOP_DIGEST; loop <= LOOP_DEBUG; loop++)
        expect_no_difference((manner){.loop = loop, .longest_slice = 3000, .marks = true});
}

static void drawing_changes_nothing(void)
{
    for (size_t i = 0; model_at(i); i++) {
        const outcome drawn = run(model_at(i), 1, (manner){.loop = LOOP_DIGEST, .draws = true});
        CHECK(drawn.pictures != 0);
        CHECK_EQ(drawn.instructions,
                 run(model_at(i), 1, (manner){.loop = LOOP_DIGEST}).instructions);
        CHECK(drawn.instructions !=
              run(model_at(i), 2, (manner){.loop = LOOP_DIGEST}).instructions);
    }
}

TEST_MAIN(TEST(every_loop_agrees), TEST(any_slicing_agrees),
          TEST(a_trace_shows_the_state_after_each_step), TEST(any_save_and_restore_agrees),
          TEST(marks_change_nothing), TEST(drawing_changes_nothing))
