#include <string.h>

#include "base/random.h"
#include "diff/diff.h"
#include "support/check.h"
#include "support/steps.h"

/* A small game. Each "; NAME" is a place where a test may put lines of its own. */
static const char game[] = "        org $8000\n"
                           "start:  di\n"
                           "; top\n"
                           "        ld hl,$FE00\n"
                           "        ld de,$FE01\n"
                           "        ld bc,256\n"
                           "        ld (hl),$FD\n"
                           "        ldir\n"
                           "        ld a,$C3\n"
                           "        ld ($FDFD),a\n"
                           "        ld hl,tick\n"
                           "        ld ($FDFE),hl\n"
                           "        ld a,$FE\n"
                           "        ld i,a\n"
                           "        im 2\n"
                           "        ei\n"
                           "main:\n"
                           "; pace\n"
                           "; woken\n"
                           "        ld b,40\n"
                           "each:   push bc\n"
                           "        call move\n"
                           "        call draw\n"
                           "        pop bc\n"
                           "        djnz each\n"
                           "        jr main\n"
                           "move:   ld hl,(seed)\n"
                           "        ld d,h\n"
                           "        ld e,l\n"
                           "        add hl,hl\n"
                           "        add hl,hl\n"
                           "; in move\n"
                           "        add hl,de\n"
                           "        inc hl\n"
                           "        ld (seed),hl\n"
                           "        bit 7,h\n"
                           "        ret z\n"
                           "        ld hl,score\n"
                           "        inc (hl)\n"
                           "        ret\n"
                           "; between\n"
                           "draw:   ld hl,shapes\n"
                           "        ld e,(hl)\n"
                           "        inc hl\n"
                           "        ld d,(hl)\n"
                           "        ld a,(seed+1)\n"
                           "        ld l,a\n"
                           "        ld h,$40\n"
                           "        ld b,4\n"
                           "row:    ld a,(de)\n"
                           "        xor (hl)\n"
                           "        ld (hl),a\n"
                           "        inc de\n"
                           "        inc h\n"
                           "        djnz row\n"
                           "        ld a,shape & 255\n"
                           "        ld l,a\n"
                           "        ld h,shape/256\n"
                           "        ld a,(hl)\n"
                           "        ret\n"
                           "tick:   push af\n"
                           "; in tick\n"
                           "        ld a,1\n"
                           "        ld (flag),a\n"
                           "        pop af\n"
                           "        ei\n"
                           "        ret\n"
                           "shapes: dw shape\n"
                           "shape:  db 1,2,4,8\n"
                           "seed:   dw 1\n"
                           "score:  db 0\n"
                           "flag:   db 0\n"
                           "        end start\n";

static const char *const paces[] = {
    " halt",
    "wait: ld a,(flag)\n or a\n jr z,wait\n xor a\n ld (flag),a",
    "",
};

typedef struct {
    const char *pace;
    const char *find, *put; /* the edit */
    const char *also_at_top;
    uint32_t first_frame, frames;
    bool without_symbols;
} trial;

static char *replaced(char *text, const char *find, const char *put)
{
    const char *at = strstr(text, find);
    CHECK(at != nullptr);
    if (!at)
        return text;
    char *result = mem_format("%.*s%s%s", (int)(at - text), text, put, at + strlen(find));
    free(text);
    return result;
}

static diff_result compare(trial how)
{
    char *source = replaced(mem_string(game), "; pace", how.pace);
    step_run was = steps_of_source(source, how.first_frame, how.frames);
    source = replaced(source, how.find, how.put);
    if (how.also_at_top)
        source = replaced(source, "; top", how.also_at_top);
    step_run now = steps_of_source(source, how.first_frame, how.frames);
    const diff_side sides[] = {
        {steps_as_source(was.steps, was.count, 1000), how.without_symbols ? nullptr : &was.symbols},
        {steps_as_source(now.steps, now.count, 333), how.without_symbols ? nullptr : &now.symbols}};
    diff_result result;
    diag err;
    CHECK(diff_traces(&result, sides[0], sides[1], &model_48k, false, &err));
    sides[0].steps->close(sides[0].steps);
    sides[1].steps->close(sides[1].steps);
    step_run_free(&was);
    step_run_free(&now);
    free(source);
    return result;
}

static void expect_same(trial how)
{
    diff_result result = compare(how);
    CHECK_TEXT(buffer_text(&result.text), "");
    CHECK(!result.differs);
    diff_result_free(&result);
}

static void expect_one_cause(trial how, const char *where, const char *what)
{
    diff_result result = compare(how);
    const char *text = buffer_text(&result.text);
    CHECK(result.differs);
    CHECK_CONTAINS(text, where);
    CHECK_CONTAINS(text, what);
    CHECK_TEXT(strstr(text, "\nthe runs part") ? text : "", "");
    diff_result_free(&result);
}

static void moving_and_delaying_is_no_difference(void)
{
    random_stream random = {5};
    for (size_t round = 0; round < 24; round++) {
        char *padding = mem_format(" ds %u", 1 + random_below(&random, round % 2 ? 300 : 3));
        char *delay = mem_format(" ld b,%u\n djnz $", 1 + random_below(&random, 255));
        expect_same((trial){paces[round % 3], "; between", padding, round % 4 ? delay : nullptr,
                            1 + random_below(&random, 9), 1 + random_below(&random, 3),
                            round >= 18});
        free(padding);
        free(delay);
    }
}

static void one_added_nop_is_one_added_instruction(void)
{
    for (size_t pace = 0; pace < COUNT_OF(paces); pace++) {
        expect_one_cause((trial){paces[pace], "; in move", " nop", .frames = 60},
                         "at move+7 (game.asm:", "1 instruction added");
        expect_one_cause(
            (trial){paces[pace], "; in move", " nop", .frames = 9, .without_symbols = true},
            "at $80", "1 instruction added");
        expect_one_cause((trial){paces[pace], "; in tick", " nop", .first_frame = 3, .frames = 4},
                         "at tick+1", "in an interrupt: 1 instruction added");
    }
}

static void a_nop_is_seen_wherever_it_is_added_and_however_the_timing_has_shifted(void)
{
    static const char *const lines[] = {
        "        call draw\n", "        pop bc\n",    "        ld d,h\n", "        ret z\n",
        "        inc (hl)\n",  "        ld d,(hl)\n", "        inc de\n", "        pop af\n"};
    random_stream random = {6};
    for (size_t round = 0; round < COUNT_OF(lines) * COUNT_OF(paces); round++) {
        const char *line = lines[round / COUNT_OF(paces)];
        char *edit = mem_format(" nop\n%s", line);
        char *delay = mem_format(" ld b,%u\n djnz $", 1 + random_below(&random, 255));
        expect_one_cause((trial){paces[round % COUNT_OF(paces)], line, edit, delay,
                                 1 + random_below(&random, 5), 1 + random_below(&random, 2), false},
                         "1 instruction added", "\n  now  nop\n");
        free(edit);
        free(delay);
    }
}

static void an_instruction_added_at_the_very_start_of_a_window_counts(void)
{
    expect_one_cause((trial){paces[0], "; woken", " nop", .first_frame = 3, .frames = 1}, "main+1",
                     "now  nop");
}

static void what_follows_from_a_change_is_not_listed_again(void)
{
    expect_one_cause((trial){paces[0], "inc hl\n        ld (seed)", "dec hl\n ld (seed)",
                             .first_frame = 0, .frames = 30},
                     "at move+8 (game.asm:34), called from each: the code changed", "now  dec hl");
    expect_one_cause((trial){paces[1], "ld b,4\n", "ld b,3\n", .frames = 30}, "at draw+12",
                     "\"djnz row\" at row+5 (game.asm:");
    expect_one_cause((trial){paces[0], "inc (hl)", "", .frames = 5}, "at move+18",
                     "1 instruction removed");
    expect_one_cause((trial){paces[0], "ret z", "ret nz", .frames = 30}, "at move+14",
                     "was  ret z\n  now  ret nz\n");
}

static void a_changed_call_is_placed_at_the_call_even_without_symbols(void)
{
    expect_one_cause((trial){paces[0], "call draw", "call $0052", .frames = 3}, "at each+4",
                     "now  call $0052");
    expect_one_cause(
        (trial){paces[0], "call draw", "call $0052", .frames = 3, .without_symbols = true},
        "at $8027", "now  call $0052");
}

static void an_added_call_is_one_instruction(void)
{
    expect_one_cause((trial){paces[0], "; woken", " call $0052", .frames = 3}, "main+1",
                     "now  call $0052");
}

static void different_data_is_a_difference_even_by_as_much_as_the_code_moved(void)
{
    expect_one_cause((trial){paces[0], "db 1,2,4,8", "db 1,2,5,8", " nop", 2, 2, false}, "at row",
                     "different data at shape+2 (game.asm:");
    expect_one_cause((trial){paces[0], "score:  db 0", "score: db 1", " nop", 2, 2, false},
                     "at move+18", "different data at score");
}

static void an_address_that_has_not_moved_with_its_variable_is_named(void)
{
    expect_one_cause((trial){paces[0], "ld hl,score", "ld hl,score-1", " ds 1", 1, 2, false},
                     "at move+18", "is now seed+1, but");
}

TEST_MAIN(TEST(moving_and_delaying_is_no_difference), TEST(one_added_nop_is_one_added_instruction),
          TEST(an_instruction_added_at_the_very_start_of_a_window_counts),
          TEST(what_follows_from_a_change_is_not_listed_again),
          TEST(an_added_call_is_one_instruction),
          TEST(a_changed_call_is_placed_at_the_call_even_without_symbols),
          TEST(a_nop_is_seen_wherever_it_is_added_and_however_the_timing_has_shifted),
          TEST(different_data_is_a_difference_even_by_as_much_as_the_code_moved),
          TEST(an_address_that_has_not_moved_with_its_variable_is_named))
