#include "symbols/symbols.h"

#include "base/random.h"
#include "support/check.h"
#include "support/scratch.h"

static symbol_table table;
static diag err;

static bool add(const char *name, const char *text)
{
    return symbols_read_file(&table, scratch_text(name, text), &err);
}

static bool load(const char *text)
{
    symbols_free(&table);
    return add("game.log", text);
}

static int value_of(const char *name)
{
    const symbol *found = symbols_find(&table, name, &err);
    return found ? found->where.address : -1;
}

static const char *described_in(uint16_t address, int8_t bank)
{
    static buffer text;
    buffer_truncate(&text, 0);
    symbols_describe(&text, &table, (place){address, bank}, true);
    return buffer_text(&text);
}

static const char *described(uint16_t address)
{
    return described_in(address, BANK_ANY);
}

static void reads_equates_however_they_are_saved(void)
{
    static const char *const files[] = {
        "player_x\tEQU 08007H\n00000000\tEQU 08008H\n",
        "\xEF\xBB\xBFplayer_x\t\tEQU 08007H\r\n\r\n\x1A",
        "player_x:\tequ $8007",
        "; sjasmplus\nplayer_x: EQU 0x00008007\nbig: EQU 0x00012345\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        REQUIRE(load(files[i]));
        CHECK_EQ(table.symbols.count, 1);
        CHECK_EQ(value_of("player_x"), 0x8007);
        CHECK_TEXT(described(0x8009), "player_x+2");
    }
}

static const char z88dk_map[] =
    "WIDTH   = $8005 ; const, local, , game, , game.c:1\n"
    "_main   = $8005 ; addr, public, , game, code_compiler, src\\game.c:4\n"
    "__C_LINE_6_game_2ec = $8009 ; addr, local, , game, code_compiler, game.c::main::0::1:6\n"
    "_level  = $03C000 ; addr, public, , data, BANK_3, C:\\work\\data.asm:7\n"
    "_music  = $04C000 ; addr, public, , data, BANK_4, data.asm:9\n"
    "__head  = $8000 ; const, public, def, , ,\n";

static void reads_a_z88dk_map(void)
{
    REQUIRE(load(z88dk_map));
    const symbol *level = symbols_find(&table, "level", &err);
    REQUIRE(level);
    CHECK_EQ(level->where.address, 0xC000);
    CHECK_EQ(level->where.bank, 3);
    CHECK_TEXT(described_in(0xC002, 3), "_level+2 (data.asm:7)");
    CHECK_TEXT(described_in(0xC002, 4), "_music+2 (data.asm:9)");
    CHECK_TEXT(described_in(0xC002, 1), "$01C002");
    CHECK_TEXT(described(0x8005), "_main (src/game.c:4)");
    CHECK_TEXT(described(0x800A), "_main+5 (game.c:6)");
}

static void reads_an_sld(void)
{
    REQUIRE(load("|SLD.data.version|1\n||K|KEYWORDS|WPMEM\n"
                 "g.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0\n"
                 "g.asm|2||0|-1|32768|L|,SIZE,,+equ\n"
                 "g.asm|3||0|-1|32768|L|hero,,,+module\n"
                 "g.asm|4||0|2|32768|F|hero.move\n"
                 "g.asm|4||0|2|32768|L|hero,move,\n"
                 "g.asm|5||0|2|32768|T|\n"
                 "g.asm|6||0|2|32770|L|hero,move,again,+used\n"
                 "g.asm|7:1:13||0|2|32770|T|\n"
                 "g.asm|9||0|6|49152|L|,tune,\n"));
    CHECK_EQ(table.symbols.count, 4);
    CHECK_TEXT(described(0x8001), "hero.move+1 (g.asm:5)");
    CHECK_TEXT(described(0x8002), "hero.move.again (g.asm:7)");
    CHECK_TEXT(described_in(0xC000, 6), "tune");
    CHECK_TEXT(described_in(0xC000, 0), "$C000");
}

static void reads_an_sdcc_noi(void)
{
    REQUIRE(load("DEF .__.ABS. 0x0\nDEF s__CODE 0x8000\nDEF A$m$59 0x8000\n"
                 "DEF C$m.c$2$0_0$2 0x8000\nDEF Fm$bump$0$0 0x8000\nDEF XFm$bump$0$0 0x800B\n"
                 "DEF C$m.c$4$1_0$5 0x800C\nDEF C$m.c$5$2_0$5 0x800C\nDEF G$main$0$0 0x800C\n"
                 "DEF _main 0x800C\nDEF __mulint 0x8020\nLOAD m.ihx\n"));
    CHECK_TEXT(described(0x8003), "_bump+3 (m.c:2)");
    CHECK_TEXT(described(0x800C), "_main (m.c:5)");
    CHECK_TEXT(described(0x8021), "__mulint+1");
    CHECK_EQ(value_of("bump"), 0x8000);
}

static void small_and_far_values_name_nothing(void)
{
    REQUIRE(load("LIVES EQU 00010H\nCLS EQU 00D6BH\nstart EQU 08000H\nfont_end EQU 08000H\n"));
    CHECK_TEXT(described(0x8000), "start");
    CHECK_TEXT(described(0x0010), "$0010");
    CHECK_TEXT(described(0x0D6B), "CLS");
    CHECK_TEXT(described(0x0D70), "$0D70");
    CHECK_TEXT(described(0xF000), "$F000");
}

static void finding_explains_its_failures(void)
{
    REQUIRE(load("Score EQU 1\nscore EQU 2\nballPos EQU 3\nlives EQU 4\n"));
    CHECK_EQ(value_of("score"), 2);
    CHECK_EQ(value_of("BALLPOS"), 3);
    CHECK_EQ(value_of("SCORE"), -1);
    CHECK_CONTAINS(err.text, "\"Score\" or \"score\"");
    CHECK_EQ(value_of("livs"), -1);
    CHECK_CONTAINS(err.text, "did you mean \"lives\"");

    REQUIRE(add("more.sym", "lives EQU 5\nballPos EQU 3\n"));
    CHECK_EQ(value_of("ballPos"), 3);
    CHECK_EQ(value_of("lives"), -1);
    CHECK_CONTAINS(err.text, "both $0004 and $0005");
}

static void other_files_are_refused(void)
{
    CHECK(load(""));
    CHECK(!load(" org 32768\n ld a,1\n"));
    CHECK_CONTAINS(err.text, "game.log: no symbols in a known form");
}

static void storing_loses_nothing_and_damage_is_safe(void)
{
    REQUIRE(load(z88dk_map));
    buffer first = {};
    buffer second = {};
    symbols_store(&table, &first);
    symbols_free(&table);
    reader in = reader_over(first.data, first.size);
    REQUIRE(symbols_restore(&table, &in));
    CHECK_TEXT(described_in(0xC002, 3), "_level+2 (data.asm:7)");
    symbols_store(&table, &second);
    CHECK(buffer_equal(&first, &second));

    random_stream random = {1};
    for (size_t size = 0; size < first.size; size++) {
        symbols_free(&table);
        in = reader_over(first.data, size);
        CHECK(!symbols_restore(&table, &in));
        symbols_free(&table);
        second.data[size] = (uint8_t)random_next(&random);
        in = reader_over(second.data, second.size);
        if (symbols_restore(&table, &in))
            CHECK(*described(0x8005));
        second.data[size] = first.data[size];
    }
    buffer_free(&first);
    buffer_free(&second);
}

TEST_MAIN(TEST(reads_equates_however_they_are_saved), TEST(reads_a_z88dk_map), TEST(reads_an_sld),
          TEST(reads_an_sdcc_noi), TEST(small_and_far_values_name_nothing),
          TEST(finding_explains_its_failures), TEST(other_files_are_refused),
          TEST(storing_loses_nothing_and_damage_is_safe))
