#include <string.h>

#include "base/random.h"
#include "machine/machine.h"
#include "support/check.h"
#include "trace/assemble.h"
#include "z80/disasm.h"
#include "z80/effects.h"

enum { ORIGIN = 0x8000, PAGES = 7, ENCODINGS = PAGES * 256 };

static void expect(const char *bytes, size_t size, const char *text)
{
    uint8_t padded[Z80_LONGEST] = {};
    memcpy(padded, bytes, size);
    buffer out = {};
    CHECK_EQ(z80_disassemble(&out, padded, size, ORIGIN, nullptr), size);
    CHECK_TEXT(buffer_text(&out), text);
    buffer_free(&out);
}

#define EXPECT(bytes, text) expect(bytes, sizeof(bytes) - 1, text)

static void documented_instructions(void)
{
    EXPECT("\x00", "nop");
    EXPECT("\x08", "ex af,af'");
    EXPECT("\x10\xFE", "djnz $8000");
    EXPECT("\x38\x05", "jr c,$8007");
    EXPECT("\x22\x34\x12", "ld ($1234),hl");
    EXPECT("\x34", "inc (hl)");
    EXPECT("\x98", "sbc a,b");
    EXPECT("\xD6\x08", "sub $08");
    EXPECT("\xDB\xFE", "in a,($FE)");
    EXPECT("\xEC\x00\x90", "call pe,$9000");
    EXPECT("\xFF", "rst $38");
    EXPECT("\xCB\x7E", "bit 7,(hl)");
    EXPECT("\xED\x5F", "ld a,r");
    EXPECT("\xED\x73\x00\x5B", "ld ($5B00),sp");
    EXPECT("\xED\xBB", "otdr");
    EXPECT("\xDD\x36\xFF\x12", "ld (ix-1),$12");
    EXPECT("\xFD\x66\x05", "ld h,(iy+5)");
    EXPECT("\xFD\xE9", "jp (iy)");
}

static void undocumented_instructions(void)
{
    EXPECT("\xCB\x30", "sll b");
    EXPECT("\xDD\x65", "ld ixh,ixl");
    EXPECT("\xDD\xCB\x02\x00", "rlc (ix+2),b");
    EXPECT("\xFD\xCB\x80\xCF", "set 1,(iy-128),a");
    EXPECT("\xFD\xCB\x01\x40", "bit 0,(iy+1)");
    EXPECT("\xED\x70", "in f,(c)");
    EXPECT("\xED\x71", "out (c),0");
    EXPECT("\xED\x4C", "neg");
    EXPECT("\xED\x00", "defb $ED,$00");
    EXPECT("\xDD\xEB", "ex de,hl");
    EXPECT("\xDD", "defb $DD");
}

static bool name_certain(const void *context, uint16_t address, bool certain, buffer *out)
{
    if (certain)
        buffer_printf(out, "%s%u", (const char *)context, address);
    return certain;
}

static void addresses_take_names(void)
{
    const z80_namer namer = {name_certain, "at"};
    buffer out = {};
    z80_disassemble(&out, (const uint8_t *)"\x3A\x07\x00", 3, 0, &namer);
    z80_disassemble(&out, (const uint8_t *)"\x21\x07\x00", 3, 0, &namer);
    CHECK_TEXT(buffer_text(&out), "ld a,(at7)ld hl,$0007");
    buffer_free(&out);
}

static void make_encoding(size_t number, random_stream *random, uint8_t *bytes)
{
    static const uint8_t prefixes[PAGES][2] = {{0},    {0xCB},       {0xED},      {0xDD},
                                               {0xFD}, {0xDD, 0xCB}, {0xFD, 0xCB}};
    const uint8_t *prefix = prefixes[number / 256];
    for (size_t i = 0; i < Z80_LONGEST; i++)
        bytes[i] = i < 2 && prefix[i] ? prefix[i] : (uint8_t)random_next(random);
    bytes[prefix[1] ? 3 : prefix[0] != 0] = (uint8_t)number;
}

static z80_step run_one(machine *m, const z80_regs *cpu, const uint8_t *bytes)
{
    z80_step step;
    for (unsigned i = 0; i < Z80_LONGEST; i++)
        machine_poke(m, place_at((uint16_t)(ORIGIN + i)), bytes[i]);
    m->state.cpu = *cpu;
    m->state.now.tstate = 100;
    m->steps = &step;
    m->step_count = 0;
    m->step_room = 1;
    machine_run(m, MACHINE_FRAME_END);
    m->steps = nullptr;
    return step;
}

static void check_against_step(const z80_regs *cpu, const uint8_t *bytes, const z80_step *step)
{
    const z80_instruction decoded = z80_decode(bytes, Z80_LONGEST, ORIGIN);
    const z80_effects effects = z80_effects_of(&decoded);
    CHECK_EQ(decoded.length, step->length);
    uint32_t changed =
        (cpu->pair[Z80_AF] ^ step->pair[Z80_AF]) & Z80_FLAG_C ? HALF_BIT(HALF_CARRY) : 0;
    for (unsigned half = 0; half < HALF_COUNT; half++) {
        const unsigned tested = half == HALF_F ? Z80_FLAG_S | Z80_FLAG_Z | Z80_FLAG_PV : 0xFF;
        const unsigned flipped = cpu->pair[half / 2] ^ step->pair[half / 2];
        if (half != HALF_R && flipped >> half % 2 * 8 & tested)
            changed |= HALF_BIT(half);
    }
    CHECK_EQ(changed & ~(effects.writes | effects.steps), 0);
    if (step->write_count || decoded.flow != FLOW_CALL)
        CHECK_EQ(step->write_count, effects.store.size);
    for (unsigned i = 0; i < step->write_count; i++)
        CHECK((uint16_t)(step->write_address[i] - z80_access_address(effects.store, cpu->pair)) <
              effects.store.size);
}

static void lengths_and_effects_are_those_of_the_processor(void)
{
    firmware rom;
    diag err;
    REQUIRE(firmware_load(&rom, &model_48k, nullptr, &err));
    machine *m = machine_new(&model_48k, &rom);
    m->loop = LOOP_TRACE;
    random_stream random = {1};
    for (size_t round = 0; round < 8 * ENCODINGS; round++) {
        uint8_t bytes[Z80_LONGEST];
        z80_regs cpu = {};
        make_encoding(round % ENCODINGS, &random, bytes);
        for (size_t pair = 0; pair < Z80_PAIRS; pair++)
            cpu.pair[pair] = pair == Z80_PC ? ORIGIN : (uint16_t)random_next(&random);
        const z80_step step = run_one(m, &cpu, bytes);
        check_against_step(&cpu, bytes, &step);
    }
    machine_free(m);
}

static void every_text_assembles_to_an_instruction_that_reads_the_same(void)
{
    assembler *back = assembler_new();
    random_stream random = {2};
    for (size_t number = 0; number < ENCODINGS; number++) {
        uint8_t bytes[Z80_LONGEST];
        buffer text = {};
        buffer again = {};
        z80_step step = {.pc = ORIGIN};
        make_encoding(number, &random, bytes);
        z80_disassemble(&text, bytes, Z80_LONGEST, ORIGIN, nullptr);
        assembler_fill(back, buffer_text(&text), &step);
        z80_disassemble(&again, step.bytes, step.length, ORIGIN, nullptr);
        CHECK_TEXT(buffer_text(&again), buffer_text(&text));
        buffer_free(&text);
        buffer_free(&again);
    }
    assembler_free(back);
}

TEST_MAIN(TEST(documented_instructions), TEST(undocumented_instructions),
          TEST(addresses_take_names), TEST(lengths_and_effects_are_those_of_the_processor),
          TEST(every_text_assembles_to_an_instruction_that_reads_the_same))
