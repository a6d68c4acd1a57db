/* Random bytes, started as a user's program is and run by every loop, do the host no harm. It is
   the sanitizer build that sees harm; any build checks that the loops agree. */
#include "base/random.h"
#include "engine/replay.h"
#include "format/p_file.h"
#include "format/tape_file.h"
#include "program/reel.h"
#include "support/check.h"
#include "support/plain.h"
#include "trace/format.h"

enum {
    LD_BYTES = 0x0556,
    SEEDS = 3,
    FRAMES = 12,
    JUMPS_A_FRAME = 6,
    SPECTRUM_ORG = 0x6000,
    SPECTRUM_SIZE = 0x1800,
    ZX81_SIZE = 600,
    STEP_ROOM = 256,
};

static void add_noise(buffer *out, size_t size, random_stream *random)
{
    while (size--)
        buffer_number(out, random_next(random), 1);
}

static void add_noisy_blocks(tape *reel, random_stream *random)
{
    enum { PULSES = 400, LONGEST_PULSE = 3000, LONGEST_BLOCK = 300 };
    buffer *bytes = &LIST_PUSH(*reel)->bytes;
    buffer_number(bytes, TAPE_FLAG_DATA, 1);
    add_noise(bytes, random_below(random, LONGEST_BLOCK), random);
    buffer_number(bytes, tape_file_checksum(bytes->data, bytes->size), 1);
    tape_block *block = LIST_PUSH(*reel);
    for (uint32_t pulse = 0; pulse < PULSES; pulse++)
        *LIST_PUSH(block->pulses) =
            (pulse % 2 ? TAPE_PULSE_HIGH : 0) | (1 + random_below(random, LONGEST_PULSE));
}

/* The code with a loader, and then blocks of bytes and of pulses for it to run into. */
static void make_tape(program *image, const code_piece *code, random_stream *random)
{
    /* 1 CLEAR VAL "24575": LOAD "" CODE: RANDOMIZE USR VAL "24576" */
    static const char loader[] = "\0\1\x1A\0\xFD\xB0\"24575\":\xEF\"\"\xAF:\xF9\xC0\xB0\"24576\"\r";
    buffer basic = {};
    tape reel = {};
    buffer_append(&basic, loader, sizeof loader - 1);
    reel_add_basic(&reel, "loader", &basic);
    reel_add_code(&reel, "noise", code);
    for (int i = 0; i < 4; i++)
        add_noisy_blocks(&reel, random);
    CHECK(tape_file_write(&image->bytes, &reel) == TAPE_PZX);
    image->kind = PROGRAM_PZX;
    buffer_free(&basic);
    tape_free(&reel);
}

static void make_program(take *run, bool on_tape, random_stream *random)
{
    code_piece code = {.org = SPECTRUM_ORG, .entry = SPECTRUM_ORG};
    diag err;
    add_noise(&code.bytes, run->model->is_zx81 ? ZX81_SIZE : SPECTRUM_SIZE, random);
    if (run->model->is_zx81) {
        run->image.kind = PROGRAM_P;
        CHECK(p_file_wrap(&run->image.bytes, &code.bytes, P_FILE_REM_START, run->model, &err));
    } else if (on_tape) {
        make_tape(&run->image, &code, random);
    } else {
        run->image = (program){PROGRAM_CODE, code.org, code.entry, {0}};
        buffer_append(&run->image.bytes, code.bytes.data, code.bytes.size);
    }
    buffer_free(&code.bytes);
}

static void set_register(take *run, moment when, const char *name, uint32_t value)
{
    *LIST_PUSH(run->inputs) = (input){.when = when,
                                      .kind = INPUT_REGISTER,
                                      .register_id = z80_register_find(name),
                                      .value = value};
}

/* Random code soon settles down, so it is thrown again and again into itself, anywhere in the ROM,
   or into the ROM's loader, each time with any registers. */
static void make_inputs(take *run, random_stream *random)
{
    static const char *const names[] = {"AF", "BC", "DE", "HL", "IX", "SP", "I"};
    const bool zx81 = run->model->is_zx81;
    const uint32_t gap = run->model->tstates_per_frame / JUMPS_A_FRAME;
    for (uint32_t i = JUMPS_A_FRAME; i < FRAMES * JUMPS_A_FRAME; i++) {
        const moment when = {i / JUMPS_A_FRAME, i % JUMPS_A_FRAME * gap};
        const uint32_t into_code = zx81 ? P_FILE_REM_START + random_below(random, ZX81_SIZE)
                                        : SPECTRUM_ORG + random_below(random, SPECTRUM_SIZE);
        const uint32_t targets[] = {into_code, into_code, random_below(random, ADDRESS_SPACE),
                                    random_below(random, 0x1000), zx81 ? into_code : LD_BYTES};
        for (size_t name = 0; name < COUNT_OF(names); name++)
            set_register(run, when, names[name], random_below(random, ADDRESS_SPACE));
        set_register(run, when, "PC", targets[random_below(random, COUNT_OF(targets))]);
    }
}

static void describe_steps(machine *m, step_formatter *formatter)
{
    buffer text = {};
    for (size_t i = 0; i < m->step_count; i += 16)
        formatter_line(formatter, &text, &m->steps[i], nullptr);
    m->step_count = 0;
    buffer_free(&text);
}

static void describe_machine(const machine *m)
{
    buffer text = {};
    picture *drawn = mem_alloc(sizeof *drawn);
    machine_draw_memory(m, drawn);
    machine_describe_text(m, &text);
    for (unsigned fault = 1; fault <= STOP_FAULTS; fault <<= 1)
        if (fault & m->state.events & STOP_FAULTS)
            machine_describe_fault(m, (machine_stop)fault, &text);
    free(drawn);
    buffer_free(&text);
}

/* Gives a digest of how it ends, and counts the tape blocks that it got through. */
static uint64_t run_by(take *run, machine_loop loop, size_t *blocks)
{
    replay again;
    diag err;
    if (!CHECK(replay_open(&again, run, loop, &err)))
        return 0;
    machine *m = again.m;
    CHECK_EQ(m->state.events, 0);
    z80_step steps[STEP_ROOM];
    sound_log sound = {};
    step_formatter *formatter = formatter_new(nullptr, nullptr, false);
    m->steps = steps;
    m->step_room = STEP_ROOM;
    m->sound = &sound;
    machine_set_drawing(m, true);
    for (unsigned stop; (stop = replay_run(&again, (moment){.frame = FRAMES})) != 0;) {
        *blocks += (stop & STOP_BLOCK) != 0;
        describe_steps(m, formatter);
        if ((stop & STOP_FRAME) && loop == LOOP_DIGEST)
            describe_machine(m);
    }
    CHECK(m->beam.has_whole);
    uint64_t digest = 0;
    for (machine_part part = 0; part < PART_COUNT; part++)
        digest += machine_digest_part(m, part);
    formatter_free(formatter);
    LIST_FREE(sound);
    replay_close(&again);
    return digest;
}

static void check_profile(take *run)
{
    profile quick;
    profile plain;
    buffer quick_text = {};
    buffer plain_text = {};
    diag err;
    CHECK(profile_measure(&quick, run, &err));
    CHECK(plain_profile_measure(&plain, run, &err));
    profile_describe(&quick_text, &quick);
    profile_callgrind(&quick_text, &quick);
    profile_describe(&plain_text, &plain);
    profile_callgrind(&plain_text, &plain);
    CHECK(quick.busy > 0 && buffer_equal(&quick_text, &plain_text));
    buffer_free(&quick_text);
    buffer_free(&plain_text);
    profile_free(&quick);
    profile_free(&plain);
}

static size_t run_noise(const machine_model *model, bool on_tape)
{
    firmware rom;
    diag err;
    size_t blocks = 0;
    CHECK(firmware_load(&rom, model, nullptr, &err));
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        random_stream random = {seed * model->tstates_per_frame + model->ram_size};
        take run = {.model = model, .rom = &rom, .end = {.frame = FRAMES}};
        make_program(&run, on_tape, &random);
        make_inputs(&run, &random);
        const uint64_t usual = run_by(&run, LOOP_DIGEST, &blocks);
        for (machine_loop loop = LOOP_DEBUG; loop < LOOP_COUNT; loop++)
            CHECK_EQ(run_by(&run, loop, &blocks), usual);
        check_profile(&run);
        take_free(&run);
    }
    return blocks;
}

static void as_code_on_each_machine(void)
{
    for (size_t i = 0; model_at(i); i++)
        CHECK_EQ(run_noise(model_at(i), false), 0);
}

static void from_a_tape_with_more_on_it(void)
{
    size_t blocks = 0;
    for (size_t i = 0; model_at(i); i++)
        if (!model_at(i)->is_zx81)
            blocks += run_noise(model_at(i), true);
    CHECK(blocks > 0);
}

TEST_MAIN(TEST(as_code_on_each_machine), TEST(from_a_tape_with_more_on_it))
