/* Reading and compiling scenarios. The JSON here is written with ` for ". */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "scenario/scenario.h"
#include "support/check.h"
#include "symbols/build.h"

/* A folder with some files, and the scenario last read from it. */
typedef struct {
    char *folder;
    symbol_table symbols;
    expr_scope scope;
    scenario file;
    script compiled;
    diag err;
} desk;

static void put(desk *d, const char *name, const char *text)
{
    char *path = path_join(d->folder, name);
    char *json = mem_string(text);
    for (char *quote = strchr(json, '`'); quote; quote = strchr(quote, '`'))
        *quote = '"';
    remove(path); /* some file systems flush to disk when a file is replaced */
    CHECK(file_write(path, json, strlen(json), &d->err));
    free(json);
    free(path);
}

static desk *desk_new(void)
{
    desk *d = mem_alloc(sizeof *d);
    d->folder = file_make_scratch(&d->err);
    d->scope = (expr_scope){&model_48k, &d->symbols};
    put(d, "g.tap", "");
    put(d, "g.sym", "");
    symbols_add(&d->symbols, "lives", place_at(0x8000), SYMBOL_LABEL);
    symbols_add(&d->symbols, "main", place_at(0x8100), SYMBOL_LABEL);
    symbols_add(&d->symbols, "MOST", place_at(5), SYMBOL_CONSTANT);
    symbols_index(&d->symbols);
    return d;
}

static void desk_free(desk *d)
{
    script_free(&d->compiled);
    scenario_free(&d->file);
    symbols_free(&d->symbols);
    file_remove_tree(d->folder);
    free(d->folder);
    free(d);
}

static const char *relative(const desk *d, const char *text)
{
    const size_t length = strlen(d->folder);
    return strncmp(text, d->folder, length) == 0 ? text + length + 1 : text;
}

/* Gives the error, or "". */
static const char *load(desk *d, const char *text)
{
    script_free(&d->compiled);
    scenario_free(&d->file);
    put(d, "s.json", text);
    char *path = path_join(d->folder, "s.json");
    const bool ok = scenario_read(&d->file, path, &d->err) &&
                    scenario_compile(&d->compiled, &d->file, &d->scope, &d->err);
    free(path);
    return ok ? "" : relative(d, d->err.text);
}

#define STEPS(steps) "{`program`: `g.tap`, `steps`: [\n" steps "]}"
#define WITH(keys) "{`program`: `g.tap`, `steps`: [],\n" keys "}"

static void check_refusals(const char *const (*rows)[2], size_t count)
{
    desk *d = desk_new();
    for (size_t i = 0; i < count; i++)
        CHECK_CONTAINS(load(d, rows[i][0]), rows[i][1]);
    desk_free(d);
}

static const char every_step[] =
    "{`$schema`: `x`, `description`: `All`, `machine`: [`48K`, `128k`], `rom`: `Sinclair`,\n"
    " `program`: `g.tap`, `symbols`: `g.sym`, `start`: `main + 1`, `always`: `SP > $8000`,\n"
    " `watch`: [`peek(lives)`, {`expr`: `peek(lives)`, `at`: `main`}],\n"
    " `steps`: [{`frame`: `$10`, `press`: 5, `note`: `go`},\n"
    "  {`press`: [`a`, 1], `for`: `MOST * 2`}, {`wait`: 1e1}, {`until`: `A`},\n"
    "  {`reach`: 32768, `within`: 7}, {`type`: `A\\n`},\n"
    "  {`poke`: `lives`, `value`: [1, -1, `'A'`]}, {`set`: {`r`: 0, `HL`: -2}},\n"
    "  {`expect`: `A`}, {`always`: [`A`, `B`]}, {`budget`: `main`, `tstates`: 900},\n"
    "  {`screen`: `é 1`, `now`: true, `mask`: [[1, 2, 319, 4]]}, {`trace`: 2},\n"
    "  {`sound`: `beep`, `for`: 9}],\n"
    " `setup`: [{`frame`: 2}]}";

static void every_key_and_step(void)
{
    static const struct {
        act_kind kind;
        uint32_t frames, line, step;
    } expected[] = {{ACT_FRAME, 2, 11, 1},  {ACT_FRAME, 16, 4, 1},  {ACT_PRESS, 3, 4, 1},
                    {ACT_PRESS, 10, 5, 2},  {ACT_WAIT, 10, 5, 3},   {ACT_UNTIL, 500, 5, 4},
                    {ACT_REACH, 7, 6, 5},   {ACT_TYPE, 0, 6, 6},    {ACT_POKE, 0, 7, 7},
                    {ACT_SET, 0, 7, 8},     {ACT_SET, 0, 7, 8},     {ACT_EXPECT, 0, 8, 9},
                    {ACT_ALWAYS, 0, 8, 10}, {ACT_BUDGET, 0, 8, 11}, {ACT_SCREEN, 0, 9, 12},
                    {ACT_TRACE, 1, 9, 13},  {ACT_SOUND, 9, 10, 14}};
    desk *d = desk_new();
    CHECK_TEXT(load(d, every_step), "");
    REQUIRE(d->compiled.acts.count == COUNT_OF(expected));
    const act *acts = d->compiled.acts.items;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        CHECK_EQ(acts[i].kind, expected[i].kind);
        CHECK_EQ(acts[i].frames, expected[i].frames);
        CHECK_EQ(acts[i].origin.line, expected[i].line);
        CHECK_EQ(acts[i].origin.step, expected[i].step);
    }
    CHECK(d->file.machines.count == 2 && d->file.machines.items[1] == &model_128k);
    CHECK_TEXT(d->file.rom, "sinclair");
    CHECK(d->compiled.has_start && d->compiled.start.address == 0x8101);
    CHECK(!d->compiled.watches.items[0].at_text &&
          d->compiled.watches.items[1].at.address == 0x8100);
    CHECK_EQ(d->compiled.always.count, 1);
    CHECK_EQ(acts[2].keys, keys_for_character(&model_48k, '5'));
    CHECK_EQ(acts[3].keys,
             keys_for_character(&model_48k, 'a') | keys_for_character(&model_48k, '1'));
    CHECK(acts[7].strokes.count == 2 && acts[7].strokes.items[1] == KEY_BIT(KEY_ENTER));
    CHECK_TEXT(buffer_text(&acts[8].bytes), "\x01\xFF\x41");
    CHECK(acts[10].register_id == z80_register_find("HL") && acts[10].value == 0xFFFE);
    CHECK(acts[13].value == 900 && acts[13].where.address == 0x8100);
    CHECK(acts[14].now && acts[14].mask.items[0].width == 319);
    CHECK_TEXT(acts[15].text, "2");
    desk_free(d);
}

static void extends_replaces_keys_and_merges_defines(void)
{
    desk *d = desk_new();
    put(d, "base/a.asm", "");
    put(d, "base/_b.json",
        "{`program`: [`a.asm`, {`file`: `..\\\\g.tap`, `org`: `$9000`, `defines`: {`X`: 9}}],\n"
        " `org`: 32768, `defines`: {`X`: 1, `Y`: true}, `rom`: `my.rom`, `watch`: `A`,\n"
        " `setup`: [{`wait`: 1}], `steps`: [{`bad`: 1}]}");
    CHECK_TEXT(load(d, "{`extends`: `base/_b.json`, `defines`: {`X`: `$10`}, `watch`: null,"
                       " `steps`: [{`wait`: 2}]}"),
               "");
    REQUIRE(d->file.recipe.count == 2 && d->compiled.acts.count == 2);
    const program_item *items = d->file.recipe.items;
    CHECK_TEXT(relative(d, items[0].path), "base/a.asm");
    CHECK_TEXT(relative(d, items[1].path), "base/../g.tap");
    CHECK_TEXT(relative(d, d->file.rom), "base/my.rom");
    CHECK(items[0].org == 0x8000 && items[1].org == 0x9000 && items[0].defines.count == 2);
    CHECK_TEXT(items[0].defines.items[0].value, "16");
    CHECK_TEXT(items[0].defines.items[1].value, "1");
    CHECK_TEXT(items[1].defines.items[0].value, "9");
    CHECK_EQ(d->compiled.watches.count, 0);
    CHECK_TEXT(relative(d, d->compiled.acts.items[0].origin.file), "base/_b.json");
    CHECK_CONTAINS(load(d, "{`extends`: `base/_b.json`}"), "base/_b.json:3: step 1: unknown key");
    put(d, "base/_b.json", "{`extends`: `../s.json`}");
    CHECK_CONTAINS(load(d, "{`extends`: `base/_b.json`}"), "_b.json:1: \"extends\": a cycle");
    desk_free(d);
}

static void syntax_errors_give_line_column_and_cause(void)
{
    static const char *const rows[][2] = {
        {" \n", "s.json:2:1: the file is empty"},
        {"[]", "s.json:1:1: expected the { that begins"},
        {WITH("// why\n"), "s.json:2:1: a comment"},
        {WITH("`org`: 1 /* why */"), "s.json:2:10: a comment"},
        {STEPS("{`wait`: 1},\r\n"), "s.json:2:12: a trailing comma"},
        {STEPS("{`wait`: 1,}"), "s.json:2:11: a trailing comma"},
        {STEPS("{`wait`: 1}\n{`wait`: 1}"), "s.json:2:12: a comma is missing"},
        {WITH("“org”: 1"), "s.json:2:1: a curly quote"},
        {WITH("`rom`: `éé”\n"), "s.json:2:11: a curly quote"},
        {WITH("`rom`: `a”, `org`: 1"), "s.json:2:10: a curly quote"},
        {WITH("'org': 1"), "s.json:2:1: a single quote"},
        {WITH("org: 1"), "s.json:2:1: a key needs double quotes"},
        {WITH("`org`: $8000"), "s.json:2:8: JSON needs double quotes around this: \"$8000\""},
        {WITH("`org`: 0x10"), "around this: \"0x10\""},
        {WITH("`org`: 01"), "around this: \"01\""},
        {STEPS("{`now`: True}"), "true in lower case"},
        {WITH("`steps`: []"), "s.json:2:1: duplicate key \"steps\"; it is first given on line 1"},
        {STEPS("{`wait`: 1, `w\\u0061it`: 2}"), "s.json:2:13: duplicate key"},
        {WITH("`rom`: `a\\u0000b`"), "s.json:2:10: \\u0000"},
        {WITH("`rom`: `roms\\48.rom`"), "s.json:2:13: an unescaped backslash"},
        {WITH("`rom`: `a\\users`"), "s.json:2:10: an unescaped backslash"},
        {WITH("`rom`: `a\\\\b\\test.rom`"), "s.json:2:13: an unescaped backslash: JSON reads \\t"},
        {WITH("`symbols`: [`..\\bin`]"), "s.json:2:16: an unescaped backslash"},
        {WITH("`rom`: `a\\`\n"), "s.json:2:10: an unescaped backslash"},
        {WITH("`rom`: `caf\xE9`"), "s.json:2:12: this is not UTF-8"},
        {WITH("`rom`: `\\uD800`"), "surrogate"},
        {WITH("\xC2\xA0"), "s.json:2:1: a non-breaking space"},
        {STEPS("{`expect`: `shows(`HI`)`}"), "s.json:2:19: this quote ends the text"},
        {"{`steps`: [\n{}", "the ] that closes line 1's ["},
        {"{} {}", "s.json:1:4: expected the end of the file"},
        {"\xFF\xFE{", "s.json:1:1: the file is saved as UTF-16"},
    };
    check_refusals(rows, COUNT_OF(rows));
}

static void bad_keys_are_named(void)
{
    static const char *const rows[][2] = {
        {"{`steps`: []}", "s.json:1: a required key is missing; add \"program\""},
        {"{`program`: `g.tap`}", "add \"steps\""},
        {WITH("`wacth`: []"), "s.json:2: unknown key \"wacth\"; did you mean \"watch\"?"},
        {WITH("`ROM`: `a`"), "keys are in lower case; did you mean \"rom\"?"},
        {WITH("`machine`: `64k`"), "s.json:2: \"machine\": unknown machine"},
        {WITH("`machine`: [`48k`,\n`48K`]"), "s.json:3: \"machine\": 48k is listed twice"},
        {WITH("`symbols`: `G.SYM`"), "case differ here); did you mean \"g.sym\"?"},
        {WITH("`rom`: `C:\\\\48.rom`"), "Windows drive"},
        {WITH("`org`: 65536"), "outside the limits of 0 to 65535"},
        {WITH("`defines`: {`A=1`: 1}"), "not a name"},
        {WITH("`watch`: [`lives`]"), "did you mean peek(lives)"},
        {WITH("`watch`: [`peek(1)`, `PEEK($01)`]"), "watched twice"},
        {WITH("`always`: [{`at`: 1}]"), "no \"expr\""},
        {WITH("`setup`: [{`wait`: []}]"), "setup step 1: \"wait\": must be a number, not a list"},
    };
    check_refusals(rows, COUNT_OF(rows));
}

static void bad_steps_are_named(void)
{
    static const char *const rows[][2] = {
        {STEPS("{`wait`: 1},\n{`pres`: 1}"),
         "s.json:3: step 2: unknown key \"pres\"; did you mean"},
        {STEPS("{`wait`: 1, `press`: 1}"), "two actions, \"wait\" and \"press\""},
        {STEPS("{`wait`: 1, `for`: 1}"), "\"for\" goes only with \"press\" or \"trace\" or"},
        {STEPS("{`press`: 1, `within`: 1}"), "\"within\" goes only with \"until\" or \"reach\""},
        {STEPS("{`note`: `x`}"), "no action"},
        {STEPS("`wait`"), "must be an object"},
        {STEPS("{`wait`: 1.5}"), "whole number"},
        {STEPS("{`wait`: 1e999}"), "too large"},
        {STEPS("{`frame`: 5}, {`wait`: 5}, {`frame`: 9}"), "step 3: \"frame\": frame 9 is past"},
        {STEPS("{`frame`: 4320000}, {`wait`: 1}"), "limit of 4320000 frames"},
        {STEPS("{`press`: `ENTRE`}"), "did you mean \"ENTER\"?"},
        {STEPS("{`press`: []}"), "empty"},
        {STEPS("{`press`: 1, `for`: 0}"), "0 is outside"},
        {STEPS("{`type`: `aé`}"), "no key of the 48k types \"é\" (U+00E9, character 2)"},
        {STEPS("{`poke`: 16383, `value`: 1}"), "$3FFF is in ROM"},
        {STEPS("{`poke`: 65535, `value`: [1, 2]}"), "past the end"},
        {STEPS("{`poke`: `lives`}"), "\"poke\" needs \"value\""},
        {STEPS("{`poke`: `lives`, `value`: 256}"), "256 is outside"},
        {STEPS("{`set`: {`lives`: 1}}"), "unknown register"},
        {STEPS("{`set`: {`a`: 1, `A`: 1}}"), "set twice"},
        {STEPS("{`set`: {`IM`: 3}}"), "0 to 2"},
        {STEPS("{`reach`: `mian`}"), "did you mean \"main\"?"},
        {STEPS("{`screen`: `a`, `mask`: [0, 0, 8, 8]}"), "list of rectangles"},
        {STEPS("{`screen`: `a`, `mask`: [[313, 0, 8, 8]]}"), "outside the picture"},
        {STEPS("{`screen`: `a`}, {`trace`: `A`}"), "already uses the name"},
        {STEPS("{`screen`: `été`}, {`screen`: `ÉTÉ`}"), "already uses the name"},
        {STEPS("{`screen`: `../a`}"), "is a path"},
        {STEPS("{`sound`: `..`}"), "starts or ends with a dot"},
        {STEPS("{`trace`: `a:b`}"), "Windows"},
        {STEPS("{`screen`: `Nul.x`}"), "device"},
    };
    check_refusals(rows, COUNT_OF(rows));
}

/* The syntax check runs ahead of cJSON, so cJSON must never be the one to refuse. */
static void damage_gives_a_script_or_a_placed_error(void)
{
    static const char spare[] = "{}[]`,:\\ \n0-.eu/'\xC3";
    desk *d = desk_new();
    random_stream random = {3};
    unsigned accepted = 0;
    for (int round = 0; round < 2000; round++) {
        char *text = mem_string(every_step);
        char *at = text + random_below(&random, (uint32_t)strlen(text));
        if (random_below(&random, 2))
            memmove(at, at + 1, strlen(at));
        else
            *at = spare[random_below(&random, sizeof spare)];
        const char *error = load(d, text);
        accepted += !*error;
        if (*error && !CHECK(strncmp(error, "s.json:", 7) == 0 && !strstr(error, "cannot read")))
            CHECK_TEXT(error, text);
        free(text);
    }
    CHECK(accepted > 100);
    desk_free(d);
}

TEST_MAIN(TEST(every_key_and_step), TEST(extends_replaces_keys_and_merges_defines),
          TEST(syntax_errors_give_line_column_and_cause), TEST(bad_keys_are_named),
          TEST(bad_steps_are_named), TEST(damage_gives_a_script_or_a_placed_error))
