#include "program/program.h"

#include <string.h>

#include "format/tape_file.h"
#include "support/check.h"
#include "support/scratch.h"

static program_recipe recipe;
static program built;
static symbol_table symbols;
static diag err;

static program_item *item(const char *path)
{
    program_item *added = LIST_PUSH(recipe);
    added->path = mem_string(path);
    return added;
}

static program_item *text_item(const char *name, const char *text)
{
    return item(scratch_text(name, text));
}

static void place_item(program_item *added, uint16_t org)
{
    added->has_org = true;
    added->org = org;
}

/* Builds the items added since the last time. */
static bool build_for(const machine_model *model)
{
    program_free(&built);
    symbols_free(&symbols);
    const bool ok = program_build(&built, &symbols, &recipe, model, &err);
    program_recipe_free(&recipe);
    return ok;
}

static bool build(void)
{
    const bool ok = build_for(&model_48k);
    CHECK_TEXT(ok ? "" : err.text, "");
    return ok;
}

static void refused(const machine_model *model, const char *message)
{
    CHECK(!build_for(model));
    CHECK_CONTAINS(err.text, message);
}

#define BYTES_ARE(literal)                                                                         \
    CHECK(built.bytes.size == sizeof(literal) - 1 &&                                               \
          memcmp(built.bytes.data, literal, sizeof(literal) - 1) == 0)

/* For each run of bytes: its file's first letter, its line, and a d for data. */
static const char *lines_of_bytes(void)
{
    static buffer text;
    buffer_truncate(&text, 0);
    const source_line *last = nullptr;
    for (size_t i = 0; i < built.bytes.size; i++) {
        const source_line *line = symbols_line(&symbols, place_at((uint16_t)(built.org + i)));
        if (!line)
            buffer_puts(&text, "? ");
        else if (line != last)
            buffer_printf(&text, "%c%u%s ", *symbols.files.items[line->file], line->line,
                          line->is_data ? "d" : "");
        last = line;
    }
    return buffer_text(&text);
}

static void every_byte_has_its_line(void)
{
    scratch_text("sub/part.asm", " ld d,1\n include \"near.asm\"\nlast: ret");
    scratch_text("sub/near.asm", "\xEF\xBB\xBF ld e,1\r\n incbin font.bin\r\n");
    scratch_text("sub/font.bin", "abcdefg");
    text_item("main.asm",
              /* 1 */ " org $8000\n"
                      /* 2 */ "two: macro x,y\n local again\nagain ld b,x\n\n djnz again\n"
                      /* 7 */ " if y\n nop\n else\n halt\n endif\n endm\n"
                      /* 13 */ "macro three\n two 1,0\n exitm\n nop\nendm\n"
                      /* 18 */ "lonely\nfirst two 5,1\nthree\n include \"sub\\part.asm\"\n"
                      /* 22 */ " rept 2\n rept 2\n inc a\n endm\n db 1,2,3,4,5\n endm\n"
                      /* 28 */ " rept 0\n dec a\n endm\n irp q,1,2\n dw q\n endm\n"
                      /* 34 */ " if 0\n ld c,1\n if 1\n nop\n else\n nop\n endif\n"
                      /* 41 */ " else\n ld c,2 ; if only\n endif\n"
                      /* 44 */ " proc\n local spin\nspin: jr spin\n endp\n db \"\"\n"
                      /* 49 */ " ds 20\n rept 3\n if 1\n ei\n exitm\n endif\n di\n endm\n"
                      /* 57 */ "10 ld (ix+1),4\n");
    REQUIRE(build());
    CHECK_TEXT(lines_of_bytes(), "m4 m6 m8 m4 m6 m10 s1 s1 s2d s3 m24 m24 m26d m24 m24 m26d "
                                 "m32d m32d m42 m46 m49d m52 m57 ");
    CHECK_TEXT(symbols.files.items[2], "sub/near.asm");
}

static void a_macro_argument_may_be_an_instruction_or_a_label(void)
{
    text_item("main.asm",
              /* 1 */ " org $8000\nwith macro what\n inc b\n what\n inc c\n endm\n"
                      /* 7 */ " with scf\n with here\n irp op,di,ei\n op\n endm\n ret\n");
    REQUIRE(build());
    CHECK_TEXT(lines_of_bytes(), "m3 m4 m5 m3 m5 m10 m10 m12 ");
}

static void a_label_wins_over_a_constant_of_equal_value(void)
{
    text_item(
        "game.asm",
        "BASE equ $8000\nSCORE equ $6000\n org BASE\nAT equ BASE\nstart: nop\nsmc equ $\n ret");
    REQUIRE(build());
    buffer text = {};
    static const uint16_t addresses[] = {0x8000, 0x8001, 0x8002, 0x6000, 0x6001};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        symbols_describe(&text, &symbols, place_at(addresses[i]), true);
        buffer_puts(&text, ", ");
    }
    CHECK_TEXT(buffer_text(&text), "start (game.asm:5), smc (game.asm:7), $8002, SCORE, $6001, ");
    buffer_free(&text);
}

static void a_source_starts_at_end_or_its_first_org(void)
{
    text_item("é dir/-GAME.ASM", "\xEF\xBB\xBF org $8002\r\n ret\r\n org $8000\r\n di\r\n\x1A");
    REQUIRE(build());
    BYTES_ARE("\xF3\x00\xC9");
    CHECK_EQ(built.kind, PROGRAM_CODE);
    CHECK_EQ(built.org, 0x8000);
    CHECK_EQ(built.entry, 0x8002);

    program_item *source = text_item("game.asm", " if 0\n nop\n endif\n dw N\ngo: ret\n end go\n");
    place_item(source, 0x9000);
    *LIST_PUSH(source->defines) = (program_define){mem_string("N"), mem_string("-2")};
    REQUIRE(build());
    BYTES_ARE("\xFE\xFF\xC9");
    CHECK_EQ(built.entry, 0x9002);
    CHECK_TEXT(lines_of_bytes(), "g4d g5 ");
}

static void a_failure_to_assemble_names_the_line(void)
{
    scratch_text("inner.asm", "bad macro\n ld q,1\n endm\n");
    text_item("game.asm", " org $8000\n include \"inner.asm\"\n bad\n");
    refused(&model_48k,
            "inner.asm:2: pasmo: Invalid operand (expanded from game.asm:3)\n    ld q,1");
    text_item("game.asm", " org $8000\n include \"lost.asm\"\n");
    refused(&model_48k, "game.asm:2: ");
    CHECK_CONTAINS(err.text, "lost.asm: cannot read");
    text_item("game.asm", " include \"game.asm\"\n");
    refused(&model_48k, "include itself");
    text_item("game.asm", "");
    refused(&model_48k, "no bytes");
}

static void code_must_lie_in_ram(void)
{
    text_item("a.bin", "\xC9");
    refused(&model_48k, "needs \"org\"");
    place_item(text_item("a.bin", "\xC9"), 0);
    refused(&model_48k, "a.bin: code at $0000 overlaps the ROM");
    place_item(text_item("a.bin", "\xC9\xC9"), 0xFFFF);
    refused(&model_128k, "do not fit");
    place_item(text_item("a.bin", "\xC9"), 0x8000);
    refused(&model_16k, "RAM ends at $7FFF");
    text_item("a.asm", " org 0\n org $8000\n ret");
    refused(&model_48k, "start at $0000");
    text_item("a.txt", "");
    refused(&model_48k, "must end in one of .tap");
}

static void basic_starts_at_its_first_line(void)
{
    text_item("café au lait.bas", "\xEF\xBB\xBF# note\r\n25 CLS\r\n");
    REQUIRE(build());
    REQUIRE(built.bytes.size == 31);
    CHECK(memcmp(built.bytes.data, "\x13\0\0\0caf? au la\6\0\x19\0\6\0", 20) == 0);
    CHECK(memcmp(built.bytes.data + 21, "\x08\0\xFF\0\x19\2\0\xFB\x0D", 9) == 0);
    text_item("bad.bas", "20 CLS\n10 CLS\n");
    refused(&model_48k, "bad.bas: zmakebas: ");
}

#define CODE_TAP "\x13\0\0\3code      \1\0\0\x90\0\x80\x1F\3\0\xFF\xC9\x36"

static void code_alone_needs_no_loader(void)
{
    item(scratch_bytes("code.TAP", CODE_TAP, sizeof CODE_TAP - 1));
    REQUIRE(build());
    BYTES_ARE("\xC9");
    CHECK(built.kind == PROGRAM_CODE && built.org == 0x9000 && built.entry == 0x9000);

    text_item("data.asm", " org $8000\n db 7");
    text_item("game.asm", " org $8002\n db 1\ngo: ret\n end go");
    REQUIRE(build());
    BYTES_ARE("\x07\x00\x01\xC9");
    CHECK_EQ(built.entry, 0x8003);

    item(scratch_bytes("data.tap", "\3\0\xFF\xC9\x36", 5));
    refused(&model_48k, "nothing to run");
}

static size_t block_count(void)
{
    tape reel;
    CHECK(tape_file_read(&reel, TAPE_TAP, &built.bytes, &err));
    const size_t count = reel.count;
    tape_free(&reel);
    return count;
}

static void a_list_is_one_tape(void)
{
    text_item("loader.bas", "10 LOAD \"\" CODE\n");
    item(scratch_bytes("code.tap", CODE_TAP "\x1A", sizeof CODE_TAP));
    text_item("game.asm", " org $8000\n ret");
    REQUIRE(build());
    CHECK_EQ(block_count(), 6);

    place_item(text_item("picture.bin", "\xFF"), 0x4000);
    text_item("game.asm", " org $8000\n ret");
    REQUIRE(build());
    CHECK_EQ(block_count(), 6);
    CHECK(memmem(built.bytes.data, built.bytes.size, "\xF9\xC0\xB0\"32768\"", 10));

    text_item("game.asm", " org $8000\n ret");
    text_item("game.sna", "");
    refused(&model_48k, "cannot be on a tape");
}

static unsigned zx81_word(unsigned address)
{
    return built.bytes.data[address - 0x4009] | (unsigned)built.bytes.data[address - 0x4008] << 8;
}

static void zx81_code_is_wrapped_in_a_rem(void)
{
    static const char lines[] = "\0\1\4\0\xEA\0\xC9\x76\0\2\x0E\0\xF9\xD4\x1D\x22\x21\x1D\x21"
                                "\x7E\x8F\x01\x06\0\0\x76";
    const machine_model *const models[] = {&model_zx81, &model_zx81_1k};
    for (int i = 0; i < 2; i++) {
        text_item("game.asm", " org 16514\n nop\ngo: ret\n end go");
        REQUIRE(build_for(models[i]));
        CHECK(memcmp(built.bytes.data + 116, lines, sizeof lines - 1) == 0);
        CHECK_EQ(zx81_word(0x4010) - zx81_word(0x400C), i ? 25 : 793);
        CHECK_EQ(zx81_word(0x4014), 0x4009 + built.bytes.size);
    }
    text_item("game.asm", " org $8000\n ret");
    refused(&model_zx81, "org 16514");
    text_item("game.asm", " org 16514\n ds 900");
    refused(&model_zx81_1k, "has room for");
    text_item("game.asm", " org 16514\n ret\n end 0");
    refused(&model_zx81, "start at $0000");
    text_item("game.tap", "");
    refused(&model_zx81, "is for the Spectrum");
}

static void a_p_file_is_measured_by_e_line(void)
{
    text_item("whole.asm", " org $4009\n ds 11\n dw last\n ds 130\nlast: db 1,2,3");
    REQUIRE(build_for(&model_zx81));
    CHECK_EQ(built.bytes.size, 143);

    buffer file = {};
    PUT(&file, "\x26\xA7");
    buffer_append(&file, built.bytes.data, built.bytes.size);
    PUT(&file, "\x1A\x1A");
    item(scratch_bytes("named.p81", file.data, file.size));
    CHECK(build_for(&model_zx81) && built.bytes.size == 143);
    item(scratch_bytes("padded.P", file.data + 2, 145));
    CHECK(build_for(&model_zx81) && built.bytes.size == 143);
    item(scratch_bytes("short.81", file.data + 2, 140));
    refused(&model_zx81, "it has 140 bytes, but its E_LINE asks for 143");
    item(scratch_bytes("game.p", file.data + 2, 143));
    refused(&model_48k, "use \"zx81\"");
    buffer_free(&file);
}

TEST_MAIN(TEST(every_byte_has_its_line), TEST(a_macro_argument_may_be_an_instruction_or_a_label),
          TEST(a_label_wins_over_a_constant_of_equal_value),
          TEST(a_source_starts_at_end_or_its_first_org), TEST(a_failure_to_assemble_names_the_line),
          TEST(code_must_lie_in_ram), TEST(basic_starts_at_its_first_line),
          TEST(code_alone_needs_no_loader), TEST(a_list_is_one_tape),
          TEST(zx81_code_is_wrapped_in_a_rem), TEST(a_p_file_is_measured_by_e_line))
