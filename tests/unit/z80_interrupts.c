/* What the public cases leave out: interrupts, the EI delay and leaving HALT. */
#include <string.h>

#include "support/bare_z80.h"
#include "support/check.h"

enum { CODE = 0x8000, STACK = 0x9000, FOREVER = 1000 };

/* INT is active from `int_from` on. The caller passes the result to finish(). */
#define START(im, enabled, int_from, code) start(im, enabled, int_from, code, sizeof(code) - 1)

static bare_z80 *start(uint8_t im, bool enabled, uint32_t int_from, const char *code, size_t size)
{
    bare_z80 *z80 = mem_alloc(sizeof *z80);
    z80->cpu = (z80_regs){
        .pair = {[Z80_PC] = CODE, [Z80_SP] = STACK}, .im = im, .iff1 = enabled, .iff2 = enabled};
    z80->int_from = int_from;
    z80->int_until = FOREVER;
    memcpy(z80->memory + CODE, code, size);
    return z80;
}

/* Runs to `tstate`, where an interrupt's response must just have ended. */
static void expect_response(bare_z80 *z80, uint32_t tstate, unsigned handler, unsigned returning_to)
{
    bare_z80_run(z80, tstate);
    CHECK_EQ(z80->tstate, tstate);
    CHECK_EQ(z80->cpu.pair[Z80_PC], handler);
    CHECK_EQ(z80->cpu.pair[Z80_MEMPTR], handler);
    CHECK_EQ(z80->cpu.pair[Z80_SP], STACK - 2);
    CHECK_EQ(z80->memory[STACK - 1] << 8 | z80->memory[STACK - 2], returning_to);
    CHECK(!z80->cpu.iff1 && !z80->cpu.halted);
}

static void finish(bare_z80 *z80)
{
    LIST_FREE(z80->cycles);
    free(z80);
}

static void modes_0_and_1_restart_at_38(void)
{
    for (uint8_t im = 0; im < 2; im++) {
        bare_z80 *z80 = START(im, true, 0, "");
        expect_response(z80, 13, 0x38, CODE);
        CHECK_EQ(z80->cpu.pair[Z80_IR], 1);
        CHECK(!z80->cpu.iff2);
        finish(z80);
    }
}

static void mode_2_reads_its_vector_across_pages(void)
{
    bare_z80 *z80 = START(2, true, 0, "");
    z80->cpu.pair[Z80_IR] = 0x287F;
    z80->memory[0x28FF] = 0x5C;
    z80->memory[0x2900] = 0x7E;
    expect_response(z80, 19, 0x7E5C, CODE);
    CHECK_EQ(z80->cpu.pair[Z80_IR], 0x2800);
    finish(z80);
}

static void each_ei_delays_by_an_instruction(void)
{
    bare_z80 *z80 = START(1, false, 0, "\xFB\xFB\x00");
    expect_response(z80, 12 + 13, 0x38, CODE + 3);
    finish(z80);
}

static void the_ei_delay_survives_a_pause(void)
{
    bare_z80 *z80 = START(1, false, 0, "\xFB\x00");
    bare_z80_run(z80, 1);
    expect_response(z80, 8 + 13, 0x38, CODE + 2);
    finish(z80);
}

static void prefixes_hold_off_int(void)
{
    bare_z80 *z80 = START(1, true, 1, "\xDD\xFD\xDD\x23");
    expect_response(z80, 18 + 13, 0x38, CODE + 4);
    CHECK_EQ(z80->cpu.pair[Z80_IX], 1);
    finish(z80);
}

static void halt_ends_at_the_next_fetch(void)
{
    bare_z80 *z80 = START(1, true, 10, "\x76");
    expect_response(z80, 12 + 13, 0x38, CODE + 1);
    CHECK_EQ(z80->cpu.pair[Z80_IR], 4);
    CHECK_EQ(z80->cycles.items[1].address, CODE + 1);
    finish(z80);
}

static void int_after_ld_a_i_clears_parity(void)
{
    for (uint32_t nops = 0; nops < 2; nops++) {
        bare_z80 *z80 = START(1, true, 9 + 4 * nops, "\xED\x57\x00");
        expect_response(z80, 9 + 4 * nops + 13, 0x38, CODE + 2 + nops);
        CHECK_EQ(z80->cpu.pair[Z80_AF] & Z80_FLAG_PV, nops ? Z80_FLAG_PV : 0);
        finish(z80);
    }
}

static void nmi_keeps_iff2_for_retn(void)
{
    bare_z80 *z80 = START(1, false, FOREVER, "\xFB");
    z80->nmi_at = 4;
    z80->memory[0x66] = 0xED;
    z80->memory[0x67] = 0x45;
    expect_response(z80, 4 + 11, 0x66, CODE + 1);
    CHECK(z80->cpu.iff2);
    bare_z80_run(z80, 16);
    CHECK(z80->cpu.iff1);
    CHECK_EQ(z80->cpu.pair[Z80_PC], CODE + 1);
    finish(z80);
}

static void a_block_move_is_interrupted_between_bytes(void)
{
    bare_z80 *z80 = START(1, true, 30, "\xED\xB0");
    z80->cpu.pair[Z80_BC] = 5;
    expect_response(z80, 42 + 13, 0x38, CODE);
    CHECK_EQ(z80->cpu.pair[Z80_BC], 3);
    finish(z80);
}

TEST_MAIN(TEST(modes_0_and_1_restart_at_38), TEST(mode_2_reads_its_vector_across_pages),
          TEST(each_ei_delays_by_an_instruction), TEST(the_ei_delay_survives_a_pause),
          TEST(prefixes_hold_off_int), TEST(halt_ends_at_the_next_fetch),
          TEST(int_after_ld_a_i_clears_parity), TEST(nmi_keeps_iff2_for_retn),
          TEST(a_block_move_is_interrupted_between_bytes))
