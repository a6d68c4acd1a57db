/* The ZX81's hardware, to the T-state. tests/cli/test_zx81.py has its firmware and pictures. */
#include <string.h>

#include "base/pack.h"
#include "base/random.h"
#include "engine/launch.h"
#include "support/check.h"

enum { LINE = 207, CODE = 0x4100, STACK = 0x4300, NMI_HANDLER = 0x66, INT_HANDLER = 0x38 };

/* About to run `code`, with a ROM whose handlers just return. */
static machine *bare_machine(const machine_model *model, const char *code, size_t size)
{
    static firmware rom;
    memcpy(rom.image + NMI_HANDLER, "\xC9", 1);
    memcpy(rom.image + INT_HANDLER, "\xC9", 1);
    machine *m = machine_new(model, &rom);
    for (size_t i = 0; i < size; i++)
        machine_poke(m, place_at((uint16_t)(CODE + i)), (uint8_t)code[i]);
    m->state.cpu.pair[Z80_PC] = CODE;
    m->state.cpu.pair[Z80_SP] = STACK;
    m->state.cpu.im = 1;
    m->state.arrived = false;
    return m;
}

#define BARE(code) bare_machine(&model_zx81, code, sizeof(code) - 1)

/* The T-state at which PC gets there, or 0 if it does not in this frame. */
static uint32_t reach(machine *m, uint16_t address)
{
    machine_set_marks(m, address, 1, MARK_BREAK);
    const bool there = machine_run(m, MACHINE_FRAME_END) & STOP_BREAK;
    machine_clear_marks(m, address, 1, MARK_BREAK);
    return there ? m->state.now.tstate : 0;
}

static void memory_repeats(void)
{
    machine *small = bare_machine(&model_zx81_1k, "\x42", 1);
    machine *large = BARE("\x42");
    CHECK_EQ(machine_peek(small, CODE + 0x400), 0x42);
    CHECK_EQ(machine_peek(large, CODE + 0x400), 0);
    CHECK_EQ(machine_peek(large, CODE + 0x8000), 0x42);
    CHECK_EQ(machine_peek(large, NMI_HANDLER + 0x2000), 0xC9);
    CHECK_EQ(machine_peek(large, NMI_HANDLER + 0x8000), 0xC9);
    CHECK(!machine_poke(large, place_at(0x2000), 1));
    machine_free(small);
    machine_free(large);
}

/* Each interrupt brings a line sync, far too soon after the last to count as a line. */
static void a_storm_of_interrupts_still_gives_a_blank_picture(void)
{
    machine *m = BARE("\xAF\xED\x4F\xFB\x18\xFA"); /* XOR A; LD R,A; EI; JR back */
    machine_run(m, MACHINE_FRAME_END);
    machine_set_drawing(m, true);
    for (uint32_t frame = 0; frame < m->model->picture_frames; frame++)
        machine_run(m, MACHINE_FRAME_END);
    CHECK(m->beam.has_whole && !m->beam.whole_synced);
    CHECK_EQ(m->state.zx81.tv.line, 0);
    machine_free(m);
}

static void stopping_nmi_anywhere_in_a_line_never_hangs(void)
{
    for (uint32_t phase = 0; phase < LINE; phase++) {
        machine *m = BARE("\xD3\xFE\xD3\xFD\x00\x00"); /* OUT (FE),A; OUT (FD),A */
        m->state.now.tstate = phase;
        const uint32_t done = reach(m, CODE + 5);
        CHECK(done >= phase + 26 && done <= phase + 26 + 16 + 21);
        CHECK(!m->state.zx81.nmi_on && !m->state.zx81.nmi_pending);
        CHECK_EQ(m->state.cpu.pair[Z80_SP], STACK);
        machine_free(m);
    }
}

/* The pulse is at T-states 223 to 238, and WAIT holds the response's second T-state until it ends.
   A halted CPU would otherwise respond up to 3 T-states late. */
static void wait_puts_a_halted_cpu_in_step(void)
{
    for (uint32_t phase = 40; phase < 48; phase++) {
        machine *m = BARE("\xD3\xFE\x76");
        m->state.now.tstate = phase;
        CHECK_EQ(reach(m, NMI_HANDLER), 238 + 11);
        machine_free(m);
    }
}

static void int_follows_bit_6_of_the_refresh_address(void)
{
    machine *m = BARE("\xFB\x76"); /* EI; HALT */
    m->state.cpu.pair[Z80_IR] = 0x70;
    CHECK_EQ(reach(m, INT_HANDLER), 4 * 17 + 13); /* R = $70 to $7F, and then $00 */
    machine_free(m);

    m = BARE("\xFB\xED\x4F\x00\x00"); /* EI; LD R,A: the bus still had the old R */
    m->state.cpu.pair[Z80_IR] = 0x40;
    m->state.cpu.pair[Z80_AF] = 0x1000;
    CHECK_EQ(reach(m, INT_HANDLER), 4 + 9 + 4 + 13);
    machine_free(m);
}

static void the_ula_takes_opcodes_from_the_upper_half(void)
{
    machine *m = BARE("\x3C\x3C\x47\xC6\x05\x00"); /* INC A; INC A; LD B,A; ADD A,5 */
    m->state.cpu.pair[Z80_PC] = CODE + 0x8000;
    m->state.cpu.pair[Z80_AF] = 0x1000;
    CHECK_EQ(reach(m, CODE + 0x8005), 19);
    CHECK_EQ(m->state.cpu.pair[Z80_BC] >> 8, 0x10);
    CHECK_EQ(m->state.cpu.pair[Z80_AF] >> 8, 0x15);
    machine_free(m);
}

static void a_keyboard_read_starts_vsync_only_while_nmi_is_off(void)
{
    machine *m = BARE("\xAF\xDB\xFE\xD3\xFE\xDB\xFE\x00");
    m->state.now.tstate = 40;
    m->state.keys = KEY_BIT(KEY_SHIFT) | KEY_BIT(KEY_SYMBOL);
    reach(m, CODE + 3);
    CHECK(m->state.zx81.vsync);
    CHECK_EQ(m->state.cpu.pair[Z80_AF] >> 8, 0x7C);
    reach(m, CODE + 7);
    CHECK(!m->state.zx81.vsync);
    machine_free(m);
}

/* Pseudo hi-res depends on this. */
static void a_brief_vsync_clears_the_line_counter(void)
{
    machine *m = BARE("\x06\x30\x10\xFE\xDB\xFE\xD3\xFF\x00"); /* wait three lines; IN; OUT */
    reach(m, CODE + 4);
    CHECK_EQ(m->state.zx81.line_counter, 3);
    reach(m, CODE + 8);
    CHECK_EQ(m->state.zx81.line_counter, 0);
    CHECK(!m->state.zx81.tv.locked);
    machine_free(m);
}

static void only_a_halt_that_nothing_can_end_is_a_lock_up(void)
{
    machine *cases[] = {BARE("\x76"), BARE("\xFB\x76\x18\xFC"), BARE("\xD3\xFE\x76\x18\xFD")};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQ(machine_run(cases[i], MACHINE_FRAME_END),
                 i ? STOP_FRAME : STOP_FRAME | STOP_LOCKED);
        machine_free(cases[i]);
    }
}

/* A hash of every frame's digests and picture, with drawing turned on at frame `drawn_from`. */
static uint64_t play(const program *game, machine_loop loop, uint32_t longest_slice,
                     uint32_t drawn_from)
{
    enum { FRAMES = 24, PICTURES_FROM = 21, STEP_ROOM = 61 };
    static firmware rom;
    z80_step steps[STEP_ROOM];
    random_stream cuts = {longest_slice};
    diag err;
    uint64_t seen = 0;
    CHECK(firmware_load(&rom, &model_zx81, nullptr, &err));
    machine *m = machine_new(&model_zx81, &rom);
    CHECK(launch_zx81(m, game, &err));
    m->loop = loop;
    m->steps = steps;
    m->step_room = STEP_ROOM;
    while (m->state.now.frame < FRAMES) {
        m->step_count = 0;
        machine_set_drawing(m, m->state.now.frame >= drawn_from);
        if (!(machine_run(m, m->state.now.tstate + 1 + random_below(&cuts, longest_slice)) &
              STOP_FRAME))
            continue;
        seen = pack_hash(nullptr, 0, seen + m->frame_digest + machine_digest_part(m, PART_DISPLAY));
        if (m->state.now.frame >= PICTURES_FROM)
            seen = pack_hash(&m->beam.whole, sizeof m->beam.whole, seen);
    }
    picture drawn;
    machine_draw_memory(m, &drawn);
    CHECK(m->beam.whole_synced && memcmp(&drawn, &m->beam.whole, sizeof drawn) == 0);
    CHECK_EQ(drawn.pixel[PAPER_TOP][PAPER_LEFT], COLOUR_BLACK);
    machine_free(m);
    return seen;
}

/* Random code seldom makes a steady picture, so this adds one to tests/unit/machine_properties.c.
 */
static void a_game_in_slow_mode_is_the_same_however_it_is_run(void)
{
    program_item item = {.path = (char[]){"scenarios/spirals/01-board.asm"}};
    const program_recipe recipe = {.items = &item, .count = 1};
    symbol_table symbols = {};
    program game = {};
    diag err;
    REQUIRE(program_build(&game, &symbols, &recipe, &model_zx81, &err));
    const uint64_t usual = play(&game, LOOP_DIGEST, 1000000, 0);
    for (machine_loop loop = LOOP_DIGEST; loop < LOOP_COUNT; loop++)
        for (uint32_t longest = 1; longest < 100000; longest *= 30)
            CHECK_EQ(play(&game, loop, longest, 19), usual);
    program_free(&game);
    symbols_free(&symbols);
}

TEST_MAIN(TEST(a_game_in_slow_mode_is_the_same_however_it_is_run), TEST(memory_repeats),
          TEST(a_storm_of_interrupts_still_gives_a_blank_picture),
          TEST(stopping_nmi_anywhere_in_a_line_never_hangs), TEST(wait_puts_a_halted_cpu_in_step),
          TEST(int_follows_bit_6_of_the_refresh_address),
          TEST(the_ula_takes_opcodes_from_the_upper_half),
          TEST(a_keyboard_read_starts_vsync_only_while_nmi_is_off),
          TEST(a_brief_vsync_clears_the_line_counter),
          TEST(only_a_halt_that_nothing_can_end_is_a_lock_up))
