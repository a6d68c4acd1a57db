/* Going back and forth must agree with one straight run, on every machine. */
#include <string.h>

#include "base/random.h"
#include "debug/debugger.h"
#include "debug/hunt.h"
#include "debug/stepping.h"
#include "scenario/play.h"
#include "support/check.h"
#include "support/scratch.h"

enum { FRAMES = 130, TABLE_SIZE = 64 };

/* It scribbles on a table according to the keys, with calls, block moves, halts and paging. */
static const char scribbler[] = "        org ORIGIN\n"
                                "start:  ld hl,1\n"
                                "again:  call stir\n"
                                "        ld a,h\n"
                                "        or l\n"
                                "        and 31\n"
                                "        jr nz,again\n"
                                "        push hl\n"
                                "        ld hl,table+8\n"
                                "        ld de,table\n"
                                "        ld bc,3\n"
                                "        ldir\n"
                                "        pop hl\n"
                                "        IF ORIGIN != 16514\n"
                                "        ld a,h\n"
                                "        rlca\n"
                                "        rlca\n"
                                "        and 3\n"
                                "        or $14\n"
                                "        ld bc,$7ffd\n"
                                "        out (c),a\n"
                                "        ld (table+$8000+20),hl\n"
                                "        halt\n"
                                "        ENDIF\n"
                                "        jr again\n"
                                "stir:   ld d,h\n"
                                "        ld e,l\n"
                                "        add hl,hl\n"
                                "        add hl,hl\n"
                                "        add hl,de\n"
                                "        ld a,$df\n"
                                "        in a,($fe)\n"
                                "        and 3\n"
                                "        ld d,0\n"
                                "        ld e,a\n"
                                "        add hl,de\n"
                                "        ld a,h\n"
                                "        cp 48\n"
                                "        ret nc\n"
                                "        ld e,a\n"
                                "        ld a,l\n"
                                "        and 15\n"
                                "        ret nz\n"
                                "        push hl\n"
                                "        ld a,l\n"
                                "        ld hl,table\n"
                                "        add hl,de\n"
                                "        ld (hl),a\n"
                                "        pop hl\n"
                                "        ret\n"
                                "table:  ds 64\n";

static const volatile sig_atomic_t never = false;

typedef struct {
    scenario file;
    staging stage;
    playthrough played;
    track along;
    random_stream random;
    diag err;
} bench;

static bool open_bench(bench *self, const machine_model *model, size_t room)
{
    *self = (bench){.random = {model->tstates_per_frame}};
    scratch_text("scribbler.asm", scribbler);
    char *text = mem_format(
        "{\"machine\": \"%s\", \"program\": \"scribbler.asm\", \"defines\": {\"ORIGIN\": %d},"
        " \"steps\": [{\"frame\": 10, \"press\": \"O\", \"for\": 20}, {\"reach\": \"stir\"},"
        " {\"set\": {\"L\": 7}}, {\"frame\": 50, \"press\": \"P\"}, {\"frame\": %d}]}",
        model->name, model->is_zx81 ? 16514 : 0x6000, FRAMES);
    const bool ok = scenario_read(&self->file, scratch_text("run.json", text), &self->err) &&
                    stage_prepare(&self->stage, &self->file, 0, &self->err) &&
                    play(&self->played, &self->stage, &(play_options){}, &self->err) &&
                    track_open(&self->along, &self->stage.run, &never, &self->err);
    free(text);
    self->along.line.room = room;
    return CHECK_TEXT(self->err.text, "") && ok && CHECK_EQ(self->played.findings.count, 0);
}

static void close_bench(bench *self)
{
    track_close(&self->along);
    playthrough_free(&self->played);
    stage_free(&self->stage);
    scenario_free(&self->file);
}

static moment random_moment(bench *self)
{
    return (moment){1 + random_below(&self->random, FRAMES - 1),
                    random_below(&self->random, self->stage.run.model->tstates_per_frame)};
}

static uint64_t fingerprint(const machine *m)
{
    uint64_t sum = m->state.digest + m->state.now.frame + m->state.calls.depth;
    for (machine_part part = 0; part < PART_COUNT; part++)
        sum = sum * 31 + machine_digest_part(m, part);
    return sum;
}

static uint64_t straight_fingerprint(bench *self, moment when)
{
    replay again;
    replay_open(&again, &self->stage.run, LOOP_DEBUG, &self->err);
    replay_to(&again, when);
    const uint64_t sum = fingerprint(again.m);
    replay_close(&again);
    return sum;
}

static void on_every_machine(void (*test)(bench *self), size_t room)
{
    for (size_t i = 0; model_at(i); i++) {
        bench *self = mem_alloc(sizeof *self);
        if (open_bench(self, model_at(i), room))
            test(self);
        close_bench(self);
        free(self);
    }
}

static void step_both_ways(bench *self)
{
    track *along = &self->along;
    for (int round = 0; round < 12; round++) {
        const uint64_t count = 1 + random_below(&self->random, round % 2 ? 5 : 400);
        track_go(along, random_moment(self));
        CHECK_EQ(stepping_forward(along, 1), MOVE_DONE);
        const uint64_t before = fingerprint(along->view.m);
        CHECK_EQ(before, straight_fingerprint(self, track_now(along)));
        CHECK_EQ(stepping_back(along, count), MOVE_DONE);
        CHECK(fingerprint(along->view.m) != before);
        stepping_forward(along, count);
        CHECK_EQ(fingerprint(along->view.m), before);
        stepping_forward(along, count);
        stepping_back(along, count);
        CHECK_EQ(fingerprint(along->view.m), before);
    }
}

static void a_step_back_and_forward_gives_the_same_state(void)
{
    on_every_machine(step_both_ways, TIMELINE_ROOM);
}

/* From the trace of a straight run. Bank 5 is the one at $4000. */
static bool last_write_in_trace(bench *self, uint16_t address, moment until, z80_step *out)
{
    step_source *source = replay_steps(&self->stage.run, nullptr, (moment){}, until, &self->err);
    const z80_step *steps;
    bool found = false;
    for (size_t count; source->next(source, &steps, &count, &self->err) && count;) {
        for (const z80_step *step = steps; step < steps + count; step++) {
            for (size_t i = 0; i < step->write_count; i++) {
                if (step->write_address[i] == address ||
                    (step->bank == 5 && step->write_address[i] == address + 0x8000)) {
                    *out = *step;
                    found = true;
                }
            }
        }
    }
    source->close(source);
    return found;
}

static void find_writers(bench *self)
{
    track *along = &self->along;
    const place table = symbols_find(&self->stage.run.symbols, "table", &self->err)->where;
    size_t found = 0;
    for (unsigned round = 0; round < 10; round++) {
        const unsigned index = round < 2 ? 20 + round : random_below(&self->random, TABLE_SIZE);
        stop_point watch = {.where = place_at((uint16_t)(table.address + index)), .size = 1};
        track_go(along, random_moment(self));
        z80_step expected = {};
        machine_write write = {};
        const bool written =
            last_write_in_trace(self, watch.where.address, track_now(along), &expected);
        const hunt_result hit = hunt_back(along, &(point_list){.items = &watch, .count = 1});
        CHECK_EQ(hunt_writer(along, watch.where, &write), written ? WRITER_CPU : WRITER_NONE);
        CHECK_EQ(hit.found, written);
        CHECK(moment_equal(write.when, (moment){expected.frame, expected.tstate}));
        CHECK(moment_equal(hit.when, write.when));
        CHECK_EQ(write.pc, expected.pc);
        found += written;
    }
    CHECK(found >= 2);
}

static void the_last_writer_is_the_one_in_the_trace(void)
{
    on_every_machine(find_writers, TIMELINE_ROOM);
}

static void work_with_few_checkpoints(bench *self)
{
    track_cover(&self->along, 2 * FRAMES);
    CHECK(self->along.line.spacing >= 4 * TIMELINE_SPACING);
    step_both_ways(self);
    find_writers(self);
}

static void thinning_changes_no_answer(void)
{
    on_every_machine(work_with_few_checkpoints, 1);
}

static void visit_breakpoints(bench *self)
{
    enum { HITS = 20 };
    track *along = &self->along;
    const expr_scope scope = track_scope(along);
    stop_point point = {.where = symbols_find(scope.symbols, "stir", &self->err)->where,
                        .condition = expr_compile("h % 32 == 5", &scope, &self->err)};
    const point_list points = {.items = &point, .count = 1};
    moment hits[HITS];
    track_go(along, (moment){.frame = TIMELINE_SPACING - 1});
    for (size_t i = 0; i < HITS; i++) {
        const hunt_result hit = hunt_forward(along, &points, (moment){.frame = 10 * FRAMES});
        CHECK(hit.found);
        track_go(along, hits[i] = hit.when);
        CHECK_EQ(machine_pc(along->view.m), point.where.address);
    }
    for (size_t i = HITS - 1; i--;) {
        CHECK(moment_equal(hunt_back(along, &points).when, hits[i]));
        track_go(along, hits[i]);
    }
    expr_free(point.condition);
}

static void breakpoints_are_met_in_reverse_order_going_back(void)
{
    on_every_machine(visit_breakpoints, TIMELINE_ROOM);
}

static void interrupt_long_work(bench *self)
{
    static const char *const lines[] = {"goto 4000000", "next 100000", "step 999999999", "continue",
                                        "rcontinue",    "rstep 9999",  "who table"};
    volatile sig_atomic_t interrupted = false;
    debugger *session = debugger_open(&self->file, &interrupted, &self->err);
    buffer out = {};
    REQUIRE(session);
    debugger_command(session, "goto 60", (debug_terminal){}, &out, &self->err);
    const uint64_t before = fingerprint(debugger_machine(session));
    interrupted = true;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        buffer_truncate(&out, 0);
        debugger_command(session, lines[i], (debug_terminal){}, &out, &self->err);
        CHECK_CONTAINS(buffer_text(&out), "Interrupted");
        CHECK_EQ(fingerprint(debugger_machine(session)), before);
    }
    buffer_free(&out);
    debugger_close(session);
}

static void an_interrupted_command_goes_nowhere(void)
{
    on_every_machine(interrupt_long_work, TIMELINE_ROOM);
}

TEST_MAIN(TEST(a_step_back_and_forward_gives_the_same_state),
          TEST(the_last_writer_is_the_one_in_the_trace), TEST(thinning_changes_no_answer),
          TEST(breakpoints_are_met_in_reverse_order_going_back),
          TEST(an_interrupted_command_goes_nowhere))
