#include "scenario/play.h"

#include <string.h>

#include "base/limits.h"
#include "base/pack.h"
#include "scenario/player.h"

/* A Spectrum ROM takes the same key again only after five frames without it. A ZX81 in SLOW mode
   needs longer, as it redraws the line before it looks for the next key. */
enum { TYPE_HOLD = 3, TYPE_GAP = 6, TYPE_GAP_ZX81 = 12 };

static void fail_not_reached(player *p, const act *step)
{
    const machine *m = p->m;
    const uint32_t frame = m->state.now.frame - 1;
    buffer message = {};
    buffer_printf(&message, "%s %s: not reached within %u frames, by frame %u",
                  step->condition ? "until" : "reach",
                  step->condition ? expr_text(step->condition) : step->text, step->frames, frame);
    if (step->condition) {
        buffer_puts(&message, ": ");
        expr_explain(&message, step->condition, m, frame);
    }
    buffer_printf(&message, "\nthe program is %s ", m->state.cpu.halted ? "halted at" : "at");
    symbols_describe(&message, &p->run->symbols,
                     machine_place(m, (uint16_t)(machine_pc(m) - m->state.cpu.halted)), true);
    if (m->state.events & STOP_RETURNED)
        buffer_puts(&message, ", having returned to BASIC");
    finding *found = finding_add(&p->out->findings, FINDING_NOT_REACHED, m->state.now,
                                 buffer_take_text(&message));
    found->frame = frame;
    found->value = step->condition;
    found->step = step;
    found->origin = step->origin;
    p->over = p->out->cut_short = true;
}

static bool has_arrived(const player *p, const act *step, unsigned stop)
{
    int64_t value;
    if (!step->condition)
        return (stop & STOP_BREAK) && machine_is_at(p->m, step->where);
    return (stop & STOP_FRAME) &&
           expr_eval(step->condition, p->m, stop_frame(p->m, stop), &value) && value;
}

static void wait_for(player *p, const act *step)
{
    const uint32_t deadline = player_next_frame(p) + step->frames;
    while (!p->over) {
        if (p->m->state.now.frame >= deadline)
            fail_not_reached(p, step);
        else if (has_arrived(p, step, player_advance(p, step->condition ? nullptr : &step->where)))
            return;
    }
}

static void until(player *p, const act *step)
{
    p->awaited = expr_events(step->condition);
    wait_for(p, step);
    p->awaited = 0;
}

/* The faults that are sure to follow, for one who has asked to come here. */
static unsigned faults_beyond(const machine *m)
{
    enum { HALT = 0x76, DI = 0xF3, ERROR_RESTART = 8 };
    const uint16_t pc = machine_pc(m);
    if ((machine_peek(m, pc) == HALT && !m->state.cpu.iff1) ||
        machine_peek_word(m, pc) == (HALT << 8 | DI))
        return STOP_LOCKED;
    return pc == ERROR_RESTART ? STOP_BASIC_ERROR : 0;
}

static void reach(player *p, const act *step)
{
    machine_set_marks(p->m, step->where.address, 1, MARK_BREAK);
    wait_for(p, step);
    machine_clear_marks(p->m, step->where.address, 1, MARK_BREAK);
    player_mark(p);
    p->foreseen = faults_beyond(p->m);
    p->foreseen_by = p->m->state.now.frame + 1;
}

/* What the last key sets off can be over before the gap after it is, so the wait of an `until` that
   comes next starts with that key. */
static void type(player *p, const act *step)
{
    const act *end = p->steps->acts.items + p->steps->acts.count;
    const act *next = step + 1 < end && step[1].kind == ACT_UNTIL ? step + 1 : nullptr;
    const uint32_t gap = p->m->model->is_zx81 ? TYPE_GAP_ZX81 : TYPE_GAP;
    for (size_t i = 0; i < step->strokes.count && !p->over; i++) {
        if (next && i + 1 == step->strokes.count)
            p->awaited = expr_events(next->condition);
        player_hold(p, step, step->strokes.items[i], TYPE_HOLD);
        player_run_to(p, player_next_frame(p) + TYPE_HOLD + gap);
    }
}

static void poke(player *p, const act *step)
{
    for (size_t i = 0; i < step->bytes.size; i++) {
        const place where = {(uint16_t)(step->where.address + i), step->where.bank};
        player_input(p, (input){.kind = INPUT_POKE, .where = where, .value = step->bytes.data[i]});
    }
}

static void expect(player *p, const act *step)
{
    const uint32_t frame = p->m->state.now.frame;
    int64_t value;
    if (expr_eval(step->condition, p->m, frame, &value) && value)
        return;
    finding *found =
        monitor_fail_check(&p->out->findings, FINDING_EXPECT, step->condition, p->m, frame);
    found->step = step;
    found->origin = step->origin;
}

static bool perform(player *p, const act *step, diag *err)
{
    const uint32_t next = player_next_frame(p);
    if (step->kind == ACT_FRAME && step->frames < next)
        return diag_fail(err,
                         "frame %u is past: the steps before it ran into frame %u; use \"wait\" to "
                         "count from there",
                         step->frames, p->m->state.now.frame);
    if (next + (step->kind == ACT_WAIT ? step->frames : 0) > LIMIT_FRAMES)
        return diag_fail(err, "the run is longer than the limit of %d frames", LIMIT_FRAMES);
    switch (step->kind) {
    case ACT_FRAME: player_run_to(p, step->frames); break;
    case ACT_WAIT: player_run_to(p, next + step->frames); break;
    case ACT_UNTIL: until(p, step); break;
    case ACT_REACH: reach(p, step); break;
    case ACT_PRESS: player_hold(p, step, step->keys, step->frames); break;
    case ACT_TYPE: type(p, step); break;
    case ACT_POKE: poke(p, step); break;
    case ACT_SET:
        player_input(p, (input){.kind = INPUT_REGISTER,
                                .register_id = step->register_id,
                                .value = step->value});
        break;
    case ACT_EXPECT: expect(p, step); break;
    case ACT_ALWAYS:
        monitor_add_invariants(&p->out->watcher, &step->probes);
        player_mark(p);
        break;
    case ACT_BUDGET:
        monitor_add_budget(&p->out->watcher, step);
        monitor_time_current_call(&p->out->watcher, p->m);
        player_mark(p);
        break;
    case ACT_SCREEN:
    case ACT_TRACE:
    case ACT_SOUND: player_capture(p, step); break;
    }
    return true;
}

static void put_act(buffer *fields, const act *step, const expr_scope *scope)
{
    char *goal = step->kind == ACT_REACH ? expr_place_canonical(step->text, scope) : nullptr;
    buffer_varint(fields, step->kind);
    buffer_varint(fields, step->frames);
    buffer_varint(fields, step->keys + step->now);
    buffer_string(fields, step->condition ? expr_canonical(step->condition) : goal);
    buffer_string(fields, step->kind >= ACT_SCREEN ? step->text : nullptr);
    for (size_t i = 0; i < step->strokes.count; i++)
        buffer_varint(fields, step->strokes.items[i]);
    free(goal);
}

/* Addresses and poked values are left out, as they may move with the program. */
static uint64_t hash_script(const staging *stage)
{
    const expr_scope scope = stage_scope(stage);
    buffer fields = {};
    for (size_t i = 0; i < stage->steps.acts.count; i++) {
        const act *step = &stage->steps.acts.items[i];
        if (step->kind != ACT_EXPECT && step->kind != ACT_ALWAYS && step->kind != ACT_BUDGET)
            put_act(&fields, step, &scope);
    }
    const uint64_t hash = pack_hash(fields.data, fields.size, 0);
    buffer_free(&fields);
    return hash;
}

bool play(playthrough *out, staging *stage, const play_options *options, diag *err)
{
    *out = (playthrough){.m = take_launch(&stage->run, err)};
    if (!out->m)
        return diag_prefix(err, "%s", stage->file->path);
    stage->run.inputs.count = 0;
    out->seen.script_hash = hash_script(stage);
    player p = {
        .out = out, .run = &stage->run, .steps = &stage->steps, .options = options, .m = out->m};
    player_begin(&p);
    bool ok = true;
    for (size_t i = 0; i < stage->steps.acts.count && !p.over; i++) {
        const act *step = &stage->steps.acts.items[i];
        if (!perform(&p, step, err)) {
            ok = diag_prefix(err, "%s:%u: %s %u", step->origin.file, step->origin.line,
                             origin_step_word(step->origin.in_setup), step->origin.step);
            p.over = true;
        }
        if (!p.over)
            *LIST_PUSH(out->acts) = (act_record){player_stamp(&p), out->presses.count};
    }
    player_finish(&p);
    return ok;
}

void playthrough_free(playthrough *played)
{
    machine_free(played->m);
    observations_free(&played->seen);
    monitor_free(&played->watcher);
    findings_free(&played->findings);
    string_list_free(&played->notes);
    LIST_FREE(played->acts);
    LIST_FREE(played->presses);
    *played = (playthrough){};
}

bool script_checks_anything(const script *steps)
{
    bool any = steps->watches.count || steps->always.count;
    for (size_t i = 0; i < steps->acts.count; i++)
        any |= steps->acts.items[i].kind >= ACT_EXPECT;
    return any;
}
