/* The expression language: values, names, banks, errors and what it tells its callers. */
#include "expr/expr.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/random.h"
#include "support/check.h"
#include "symbols/build.h"

enum { FRAME = 77, LIVES = 0x8000, SCORE = 0x8001, LEVEL = 0xC010, LEVEL_BANK = 3 };

/* A machine with known contents, and the outcome of the last thing tried on it. */
typedef struct {
    machine *m;
    symbol_table symbols;
    expr_scope scope;
    diag err;
    buffer said;
} bench;

static bench *bench_new(const machine_model *model)
{
    static const char *const labels[] = {"lives",  "score",  "high", "ship.x", "@loop",
                                         "ready?", "tstate", "de",   "pixel"};
    bench *b = mem_alloc(sizeof *b);
    firmware rom;
    CHECK(firmware_load(&rom, model, nullptr, &b->err));
    b->m = machine_new(model, &rom);
    b->scope = (expr_scope){model, &b->symbols};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        symbols_add(&b->symbols, labels[i], place_at((uint16_t)(LIVES + i)), SYMBOL_LABEL);
    symbols_add(&b->symbols, "level", (place){LEVEL, LEVEL_BANK}, SYMBOL_LABEL);
    symbols_add(&b->symbols, "BORDER", place_at(0x229B), SYMBOL_CONSTANT);
    symbols_add(&b->symbols, "DEBUG", place_at(1), SYMBOL_CONSTANT);
    symbols_index(&b->symbols);
    machine_poke(b->m, place_at(LIVES), 3);
    machine_poke(b->m, place_at(SCORE), 0x34);
    machine_poke(b->m, place_at(SCORE + 1), 0x12);
    b->m->state.cpu.pair[Z80_AF] = 0x0540;
    b->m->state.cpu.pair[Z80_HL] = LIVES;
    b->m->state.cpu.pair[Z80_HL_ALT] = 9;
    return b;
}

static void bench_free(bench *b)
{
    machine_free(b->m);
    symbols_free(&b->symbols);
    buffer_free(&b->said);
    free(b);
}

/* The value in decimal, "none", or the error. The canonical text must give the same. */
static const char *result(bench *b, const char *text)
{
    expr *compiled = expr_compile(text, &b->scope, &b->err);
    if (!compiled)
        return b->err.text;
    int64_t value = 0;
    int64_t again = 0;
    const bool has_value = expr_eval(compiled, b->m, FRAME, &value);
    expr *twin = expr_compile(expr_canonical(compiled), &b->scope, &b->err);
    if (CHECK_TEXT(twin ? expr_canonical(twin) : b->err.text, expr_canonical(compiled)))
        CHECK(expr_eval(twin, b->m, FRAME, &again) == has_value && again == value);
    buffer_truncate(&b->said, 0);
    buffer_printf(&b->said, has_value ? "%" PRId64 : "none", value);
    expr_free(twin);
    expr_free(compiled);
    return buffer_text(&b->said);
}

/* Rows of an expression and its value, or a part of its error. */
static void check_rows(bench *b, const char *const (*rows)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *got = result(b, rows[i][0]);
        if (got == b->err.text && strlen(rows[i][1]) > strspn(rows[i][1], "-0123456789"))
            CHECK_CONTAINS(got, rows[i][1]);
        else
            CHECK_TEXT(got, rows[i][1]);
    }
}

#define CHECK_ROWS(b, ...)                                                                         \
    do {                                                                                           \
        static const char *const rows[][2] = {__VA_ARGS__};                                        \
        check_rows(b, rows, COUNT_OF(rows));                                                       \
    } while (0)

static void operators_are_those_of_c(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_ROWS(b, {"1 + 2 * 3", "7"}, {"10 - 4 - 3", "3"}, {"1 << 2 + 1", "8"}, {"6 & 3 == 3", "0"},
               {"1 | 2 ^ 3 & 4", "3"}, {"1 || 0 && 0", "1"}, {"1 < 2 == 1", "1"}, {"-7 / 2", "-3"},
               {"-7 % 2", "-1"}, {"!0 + ~0 - -1", "1"}, {"0 ? 1 : 0 ? 2 : 3", "3"},
               {"1 ? 0 ? 4 : 5 : 6", "5"}, {"%1010 %11", "10"}, {"17 % %11", "2"},
               {"$10 + 0x10 + 10h + 0b11 + 010", "61"}, {"'A' + '\\''", "104"}, {"1 || 1 / 0", "1"},
               {"0 && 1 / 0", "0"}, {"A ? 2 : 1 % 0", "2"});
    bench_free(b);
}

static void arithmetic_wraps(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_ROWS(b, {"$7FFFFFFFFFFFFFFF + 1", "-9223372036854775808"},
               {"(1 << 63) / -1", "-9223372036854775808"}, {"(1 << 63) % -1", "0"},
               {"-(1 << 63)", "-9223372036854775808"}, {"(1 << 62) * 4", "0"}, {"1 << 64", "0"},
               {"-8 >> 1", "-4"}, {"-8 >> 99", "-1"}, {"1 << -1", "none"}, {"A / 0", "none"});
    bench_free(b);
}

static void reads_the_machine(void)
{
    bench *b = bench_new(&model_48k);
    b->m->state.spectrum.ula_out = ULA_SPEAKER | 2;
    b->m->state.now.tstate = 1234;
    b->m->state.events = STOP_RETURNED;
    machine_poke(b->m, place_at(0x5800 + 2 * 32 + 5), 0x47);
    machine_poke(b->m, place_at(0x4000 + 256 + 32 + 1), 0x40);
    machine_poke(b->m, place_at(0xFFFF), 1);
    CHECK_ROWS(b, {"peek(lives)", "3"}, {"WORD (score)", "4660"}, {"peek(hl + 1)", "52"},
               {"a + HL'", "14"}, {"frame", "77"}, {"zx.tstate", "1234"}, {"border", "2"},
               {"returned + 2 * (locked | reset | basic_error)", "1"}, {"attr(2, 5)", "71"},
               {"pixel(9, 9) + 2 * pixel(8, 9)", "1"}, {"pixel(HL, 0)", "none"},
               {"attr(0, -A)", "none"}, {"word($FFFF) == 1 + 256 * peek(0)", "1"},
               {"peek(HL + HL + HL)", "3"});
    bench_free(b);
}

static void draw_text(machine *m, unsigned column, const char *text)
{
    enum { FONT = 0x3C00, SCREEN = 0x4000, ATTRIBUTES = 0x5800, BLACK_ON_WHITE = 0x38 };
    for (; *text; text++, column++) {
        machine_poke(m, place_at((uint16_t)(ATTRIBUTES + column)), BLACK_ON_WHITE);
        for (unsigned line = 0; line < 8; line++)
            machine_poke(m, place_at((uint16_t)(SCREEN + 256 * line + column)),
                         machine_peek(m, (uint16_t)(FONT + 8U * (uint8_t)*text + line)));
    }
}

static void shows_looks_within_a_row(void)
{
    bench *b = bench_new(&model_48k);
    draw_text(b->m, 3, "Pay `5 \"now\"");
    draw_text(b->m, 28, "GAME OVER");
    CHECK_ROWS(b, {"shows(\"Pay £5\")", "1"}, {"shows('pay')", "0"}, {"shows('\"now\"')", "1"},
               {"shows('GAME') && shows('OVER')", "1"}, {"shows('GAME OVER')", "0"},
               {"shows('')", "1 to 32 characters"}, {"shows(HI)", "text in quotes"},
               {"shows('HI", "closing quote"});
    bench_free(b);
}

static void names_and_their_clashes(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_ROWS(b, {"ship.x", "32771"}, {"@loop", "32772"}, {"ready?", "32773"}, {"ready??1:2", "1"},
               {"lives?1:2", "1"}, {"A?lives:0", "32768"}, {"LIVES", "32768"},
               {"tstate", "write sym('tstate') for the symbol or zx.tstate for the built-in"},
               {"sym('tstate')", "32774"}, {"BORDER", "8859"}, {"Border", "both a symbol"},
               {"peek(border)", "sym('BORDER')"}, {"peek(zx.border) * 0", "0"}, {"de", "zx.DE"},
               {"DE * 0", "0"}, {"pixel + pixel(0, 0)", "32776"},
               {"livse", "did you mean \"lives\"?"}, {"frme", "did you mean \"frame\"?"},
               {"peak(1)", "did you mean \"peek\"?"}, {"peek", "peek(...)"});
    bench_free(b);
}

static void banks(void)
{
    bench *b = bench_new(&model_128k);
    machine_poke(b->m, (place){LEVEL, 0}, 10);
    machine_poke(b->m, (place){LEVEL, LEVEL_BANK}, 13);
    machine_poke(b->m, (place){LEVEL + 5, LEVEL_BANK}, 18);
    machine_poke(b->m, (place){0xD800, 7}, 56);
    b->m->state.spectrum.paging = 1 | PAGING_SCREEN;
    machine_state_changed(b->m);
    machine_poke(b->m, place_at(LEVEL), 11);
    CHECK_ROWS(b, {"bank", "1"}, {"level", "49168"}, {"peek($C010)", "11"}, {"peek(level)", "13"},
               {"word(level + A)", "18"}, {"peek($03C010)", "13"}, {"peek($03C010 + A)", "18"},
               {"peek($00C010)", "10"}, {"peek(0C010h)", "11"}, {"peek(level, 0)", "10"},
               {"peek(16, A - 2)", "13"}, {"peek(level - level + $C010)", "11"},
               {"peek(0, HL)", "none"}, {"peek(0, 8)", "outside 0 to 7"}, {"attr(0, 0)", "56"},
               {"peek(A ? level : $01C000)", "different banks"},
               {"peek($038000)", "not an address"});
    place where;
    CHECK(expr_place("level + 2", &b->scope, &where, &b->err));
    CHECK(where.address == LEVEL + 2 && where.bank == LEVEL_BANK);
    CHECK(expr_place("$054000", &b->scope, &where, &b->err));
    CHECK(where.address == 0x4000 && where.bank == BANK_ANY);
    bench_free(b);
}

static void what_the_machine_lacks(void)
{
    static const machine_model zx81 = {.name = "zx81", .is_zx81 = true};
    bench *b = bench_new(&model_48k);
    CHECK_ROWS(b, {"bank", "the 48k has no banks"}, {"peek(0, 1)", "no banks"},
               {"peek($03C000)", "no banks"}, {"peek($03C000 + A)", "no banks"},
               {"peek(level)", "0"}, {"zx.tstate < $01C000", "1"});
    b->scope.model = &zx81;
    CHECK_ROWS(b, {"attr(0, 0)", "the zx81 has no attributes"},
               {"border", "the zx81 has no border"});
    bench_free(b);
}

static void errors_name_the_column_and_cause(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_ROWS(b, {"peek(lives) = 3", "in \"peek(lives) = 3\", column 13: "},
               {"A = 3", "did you mean \"==\"?"}, {"A <> 3", "\"!=\""}, {"A AND B", "\"&&\""},
               {"", "a value should follow"}, {"(1", "\")\" should follow"}, {"1 2", "an operator"},
               {"1 ? 2", "\":\""}, {"1.5", "not a whole number"}, {"$", "not a whole number"},
               {"99999999999999999999", "63 bits"}, {"'ab'", "one ASCII character"},
               {"shows(“HI”)", "curly quote"}, {"attr(1)", "too few"},
               {"peek(1, 2, 3)", "too many"}, {"attr(24, 0)", "outside 0 to 23"},
               {"peek(-1)", "not an address"}, {"\xFF", "not UTF-8"});
    bench_free(b);
}

static const char *repeated(bench *b, const char *before, size_t count, const char *after)
{
    buffer text = {};
    for (size_t i = 0; i < count; i++)
        buffer_puts(&text, before);
    buffer_puts(&text, "A");
    for (size_t i = 0; i < count; i++)
        buffer_puts(&text, after);
    const char *said = result(b, buffer_text(&text));
    buffer_free(&text);
    return said;
}

static void limits(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_TEXT(repeated(b, "(", LIMIT_EXPRESSION_DEPTH, ")"), "5");
    CHECK_CONTAINS(repeated(b, "(", LIMIT_EXPRESSION_DEPTH + 1, ")"), "limit of 64 levels");
    CHECK_CONTAINS(repeated(b, "-", 2000, ""), "limit of 64 levels");
    CHECK_TEXT(repeated(b, "A+", LIMIT_EXPRESSION_LENGTH / 2 - 1, ""), "10240");
    CHECK_CONTAINS(repeated(b, "A+", LIMIT_EXPRESSION_LENGTH / 2, ""), "limit of 4096 bytes");
    bench_free(b);
}

static const char *check_error(bench *b, const char *text)
{
    expr *compiled = expr_compile_check(text, &b->scope, &b->err);
    const bool accepted = compiled != nullptr;
    expr_free(compiled);
    return accepted ? "" : b->err.text;
}

static void checks_read_the_machine_and_constants_do_not(void)
{
    bench *b = bench_new(&model_48k);
    CHECK_CONTAINS(check_error(b, "lives > 0"), "did you mean peek(lives)");
    CHECK_CONTAINS(check_error(b, "1"), "reads nothing from the machine");
    CHECK_CONTAINS(check_error(b, "frame > 1 && lives > 0"), "column 14: this reads nothing");
    CHECK_TEXT(check_error(b, "!DEBUG || PC == lives"), "");
    int64_t value = 0;
    CHECK(expr_constant("score - lives + tstate", &b->scope, &value, &b->err));
    CHECK_EQ(value, 0x8007);
    CHECK(!expr_constant("peek(0)", &b->scope, &value, &b->err));
    CHECK_CONTAINS(b->err.text, "known before the run");
    CHECK(!expr_constant("1 + 4 / 0", &b->scope, &value, &b->err));
    CHECK_CONTAINS(b->err.text, "column 5: it divides by zero");
    bench_free(b);
}

static void explains_itself(void)
{
    bench *b = bench_new(&model_48k);
    expr *compiled = expr_compile("peek(lives) > $0A && peek(lives) < Word( score ) || "
                                  "locked || pixel(9, 9) + 1 / (a - 5)",
                                  &b->scope, &b->err);
    REQUIRE(compiled);
    CHECK_TEXT(expr_canonical(compiled),
               "peek(lives)>10&&peek(lives)<word(score)||locked||pixel(9,9)+1/(A-5)");
    expr_explain(&b->said, compiled, b->m, FRAME);
    CHECK_TEXT(buffer_text(&b->said), "peek(lives) is 3, Word( score ) is 4660, locked is 0, "
                                      "pixel(9, 9) is 0, a is 5, 1 / (a - 5) divides by zero");
    place_list reads = {};
    expr_reads(&reads, compiled, b->m, FRAME);
    CHECK(reads.count == 2 && reads.items[0].address == LIVES && reads.items[1].address == 0x4121);
    CHECK_EQ(expr_events(compiled), STOP_LOCKED);
    LIST_FREE(reads);
    expr_free(compiled);
    bench_free(b);
}

static void knows_what_may_be_an_address(void)
{
    static const char *const texts[] = {
        "word(score)", "HL + 1",  "lives + A",           "A ? IX : 0", /* these may */
        "peek(lives)", "HL == 1", "word(score) - lives", "A",
    };
    bench *b = bench_new(&model_48k);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expr *compiled = expr_compile(texts[i], &b->scope, &b->err);
        CHECK(compiled && expr_may_be_address(compiled) == (i < COUNT_OF(texts) / 2));
        expr_free(compiled);
    }
    bench_free(b);
}

/* Writes a random sum twice: with the fewest brackets over the machine's values, and with every
   bracket over the same values as numbers, which is worked out when it is compiled. */
static void random_sum(random_stream *random, unsigned depth, unsigned least, buffer *texts)
{
    static const char *const tokens[] = {"||", "&&", "|",  "^",  "&", "==", "!=", "<", "<=",
                                         ">",  ">=", "<<", ">>", "+", "-",  "*",  "/", "%"};
    static const char precedence[] = "012345566667788999";
    static const char *const leaves[][2] = {{"A", "5"},
                                            {"frame", "77"},
                                            {"-peek(lives)", "(0-3)"},
                                            {"~word(score)", "(0-4661)"},
                                            {"%10", "2"},
                                            {"!HL", "0"},
                                            {"$7FFFFFFFFFFFFFFF", "9223372036854775807"}};
    if (depth == 0 || random_below(random, 5) == 0) {
        const uint32_t leaf = random_below(random, COUNT_OF(leaves));
        buffer_puts(&texts[0], leaves[leaf][0]);
        buffer_puts(&texts[1], leaves[leaf][1]);
        return;
    }
    const uint32_t op = random_below(random, COUNT_OF(tokens));
    const unsigned level = (unsigned)(precedence[op] - '0');
    buffer_puts(&texts[0], level < least ? "(" : "");
    buffer_puts(&texts[1], "(");
    random_sum(random, depth - 1, level, texts);
    buffer_puts(&texts[0], tokens[op]);
    buffer_printf(&texts[1], " %s ", tokens[op]);
    random_sum(random, depth - 1, level + 1, texts);
    buffer_puts(&texts[0], level < least ? ")" : "");
    buffer_puts(&texts[1], ")");
}

static void brackets_and_folding_change_nothing(void)
{
    bench *b = bench_new(&model_48k);
    random_stream random = {1};
    for (int round = 0; round < 3000; round++) {
        buffer texts[2] = {{0}};
        random_sum(&random, 4, 0, texts);
        char *bare = mem_string(result(b, buffer_text(&texts[0])));
        CHECK(!strstr(bare, "column"));
        CHECK_TEXT(bare, result(b, buffer_text(&texts[1])));
        free(bare);
        buffer_free(&texts[0]);
        buffer_free(&texts[1]);
    }
    bench_free(b);
}

static void any_text_gives_a_value_or_a_placed_error(void)
{
    static const char *const pieces[] = {
        "peek(", "word(",  "attr(", "shows(", "sym(", "(",       ")",   ")",
        ",",     "?",      ":",     "'",      "\"",   "\\",      "A",   "HL'",
        "level", "ready?", "zx.",   "bank",   "1",    "$03C000", "%",   "-",
        "<",     "=",      "&",     " ",      "£",    "\xC2",    "'x'", "!"};
    bench *b = bench_new(&model_128k);
    random_stream random = {2};
    unsigned valid = 0;
    for (int round = 0; round < 30000; round++) {
        buffer text = {};
        for (uint32_t left = 1 + random_below(&random, 7); left; left--)
            buffer_puts(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        if (result(b, buffer_text(&text)) == b->err.text)
            CHECK_CONTAINS(b->err.text, "\", column ");
        else
            valid++;
        buffer_free(&text);
    }
    CHECK(valid > 500);
    bench_free(b);
}

TEST_MAIN(TEST(operators_are_those_of_c), TEST(arithmetic_wraps), TEST(reads_the_machine),
          TEST(shows_looks_within_a_row), TEST(names_and_their_clashes), TEST(banks),
          TEST(what_the_machine_lacks), TEST(errors_name_the_column_and_cause), TEST(limits),
          TEST(checks_read_the_machine_and_constants_do_not), TEST(explains_itself),
          TEST(knows_what_may_be_an_address), TEST(brackets_and_folding_change_nothing),
          TEST(any_text_gives_a_value_or_a_placed_error))
