#include "explain/explain.h"

#include <string.h>

#include "explain/culprit.h"
#include "explain/rows.h"
#include "trace/cursor.h"
#include "trace/format.h"
#include "trace/service.h"

enum { MOST_WRITERS = 3, FAULT_FRAMES = 3 };

typedef struct {
    explanation *out;
    trial *t;
    const finding *found;
    history past[SIDES];
    const symbol_table *symbols[SIDES];
} inquiry;

/* A trace window also fails on harmless edits, so any other finding says more about the bug. */
static const finding *finding_to_explain(const finding_list *findings)
{
    const finding *window = nullptr;
    for (size_t i = 0; i < findings->count; i++) {
        const finding *found = &findings->items[i];
        if (found->kind <= FINDING_SOUND && found->kind != FINDING_TRACE)
            return found;
        if (found->kind == FINDING_TRACE && !window)
            window = found;
    }
    return window;
}

static void describe_write(inquiry *q, int side, place where, const history_write *last)
{
    buffer *text = &q->out->text;
    format_place(text, q->symbols[side], where, false);
    buffer_printf(text, " %u -> %u in frame %u, by \"", last->write.before, last->write.after,
                  last->write.when.frame);
    format_instruction(text, q->symbols[side], &last->step);
    buffer_puts(text, "\" at ");
    format_place(text, q->symbols[side], step_place(&last->step, last->step.pc), true);
    cause_describe_calls(text, &last->calls, q->symbols[side], last->step.bank);
    buffer_puts(text, "\n");
}

/* With nothing to compare with: who last wrote each value that the check reads. */
static void tell_writers(inquiry *q)
{
    const machine *m = history_visit(&q->past[NOW], q->found->when);
    place_list reads = {};
    expr_reads(&reads, q->found->value, m, q->found->frame);
    for (size_t i = 0, told = 0; i < reads.count && told < MOST_WRITERS; i++) {
        const place where = reads.items[i];
        bool repeated = false;
        for (size_t earlier = 0; earlier < i; earlier++)
            repeated |= place_equal(reads.items[earlier], where);
        if (repeated)
            continue;
        told++;
        history_write last;
        if (history_last_write(&q->past[NOW], where, q->found->when, &last)) {
            buffer_puts(&q->out->text, "last change: ");
            describe_write(q, NOW, where, &last);
        } else {
            buffer_puts(&q->out->text, "no instruction has changed ");
            format_place(&q->out->text, q->symbols[NOW], where, false);
            buffer_puts(&q->out->text, " since frame 0\n");
        }
    }
    LIST_FREE(reads);
}

/* A reset or a BASIC error shows in the ROM, but the program led there. */
static void tell_last_instruction(inquiry *q)
{
    const moment end = q->found->when;
    diag unused;
    step_cursor cursor = {
        .source = history_steps(&q->past[NOW], end.frame - MIN(end.frame, FAULT_FRAMES), end),
        .err = &unused};
    service_tracker driver = service_start(true);
    z80_step last = {};
    for (const z80_step *step; (step = cursor_peek(&cursor)); cursor_skip(&cursor, 1))
        if (!(q->t->stage.run.model->is_zx81 && service_follow(&driver, step)) &&
            step->kind == STEP_INSTRUCTION && step->pc >= ROM_END)
            last = *step;
    cursor.source->close(cursor.source);
    if (!last.length)
        return;
    buffer *text = &q->out->text;
    buffer_puts(text, "the program's last instruction was \"");
    format_instruction(text, q->symbols[NOW], &last);
    buffer_puts(text, "\" at ");
    format_place(text, q->symbols[NOW], step_place(&last, last.pc), true);
    const machine *m = history_visit(&q->past[NOW], (moment){last.frame, last.tstate});
    cause_describe_calls(text, &m->state.calls, q->symbols[NOW], last.bank);
    buffer_puts(text, "\n");
}

static void tell_first_sight(inquiry *q, uint32_t frame, const wrong_byte *byte)
{
    buffer *text = &q->out->text;
    buffer_printf(text, "first visible in frame %u: ", frame);
    if (byte->row >= 0)
        buffer_printf(text, "in cell (%d,%d), ", byte->row, byte->column);
    buffer_puts(text, "peek(");
    format_place(text, byte->row >= 0 ? nullptr : q->symbols[NOW], byte->where[NOW], false);
    buffer_printf(text, ") is %u, was %u\n", byte->value[NOW], byte->value[WAS]);
}

/* The later of the two runs' last writes is the one that set the values apart. False if
 neither wrote it. */
static bool tell_wrong_write(inquiry *q, const wrong_byte *byte, const moment when[SIDES])
{
    history_write last[SIDES];
    bool wrote[SIDES];
    for (int side = WAS; side < SIDES; side++)
        wrote[side] =
            history_last_write(&q->past[side], byte->where[side], when[side], &last[side]);
    if (wrote[WAS] && (!wrote[NOW] || when[WAS].frame - last[WAS].write.when.frame <
                                          when[NOW].frame - last[NOW].write.when.frame)) {
        last[WAS].calls.depth = 0;
        buffer_puts(&q->out->text, "only the accepted run wrote ");
        describe_write(q, WAS, byte->where[WAS], &last[WAS]);
    } else if (wrote[NOW]) {
        buffer_puts(&q->out->text, "this run wrote ");
        describe_write(q, NOW, byte->where[NOW], &last[NOW]);
    }
    return wrote[WAS] || wrote[NOW];
}

/* A byte that no instruction wrote may still differ because only one run got as far as a poke. */
static bool is_own_cause(inquiry *q, const culprit *blamed)
{
    uint8_t loaded[SIDES];
    for (int side = WAS; side < SIDES; side++)
        loaded[side] =
            machine_peek_place(history_visit(&q->past[side], (moment){}), blamed->byte.where[side]);
    return loaded[WAS] != loaded[NOW] || !blamed->found || blamed->reason.inert;
}

static void tell_as_loaded(inquiry *q, const wrong_byte *byte)
{
    buffer *text = &q->out->text;
    buffer_puts(text, "the runs part in frame 0 at ");
    format_place(text, q->symbols[NOW], byte->where[NOW], true);
    buffer_printf(text,
                  ": different data was loaded or poked, and no instruction has changed it\n"
                  "  was  $%02X\n  now  $%02X\n",
                  byte->value[WAS], byte->value[NOW]);
}

static bool is_told(const inquiry *q, const cause *reason)
{
    const z80_step *step = cause_step(reason, reason->side);
    buffer where = {};
    buffer_puts(&where, " at ");
    format_place(&where, q->symbols[reason->side], step_place(step, step->pc), true);
    const bool told = strstr(q->found->message, buffer_text(&where));
    buffer_free(&where);
    return told;
}

/* A window's own report can only see as far back as the window's start. */
static void explain_window(inquiry *q, const symptom *sign)
{
    culprit blamed;
    const moment end = {.frame = q->found->when.frame + 1};
    culprit_find(&blamed, sign, (moment[]){end, end});
    if (!blamed.found)
        return;
    if (blamed.reason.first.frame < q->found->when.frame && !is_told(q, &blamed.reason)) {
        buffer_puts(&q->out->text, "before that, ");
        cause_describe(&q->out->text, &blamed.reason, q->symbols);
    }
    rows_fill(q->out, &blamed.reason, q->symbols);
}

/* The nearer to its first sign a failure is followed back, the less else has gone wrong. */
static bool explain_symptom(inquiry *q, const symptom *sign)
{
    culprit blamed = {};
    moment when[SIDES];
    uint32_t frame = 0;
    bool early = q->found->kind != FINDING_WATCH && symptom_first_frame(sign, &frame);
    if (early) {
        when[WAS] = when[NOW] = (moment){.frame = frame + 1};
        culprit_find(&blamed, sign, when);
    }
    if (!blamed.traced && (!early || moment_before(when[NOW], sign->when[NOW]))) {
        culprit later;
        culprit_find(&later, sign, sign->when);
        if (later.traced || !blamed.found) {
            blamed = later;
            when[WAS] = sign->when[WAS];
            when[NOW] = sign->when[NOW];
            early = false;
        }
    }
    if (early && blamed.has_byte) {
        tell_first_sight(q, frame, &blamed.byte);
        q->out->frame = frame;
    }
    if (blamed.has_byte && !tell_wrong_write(q, &blamed.byte, when) && is_own_cause(q, &blamed)) {
        tell_as_loaded(q, &blamed.byte);
    } else if (blamed.found) {
        cause_describe(&q->out->text, &blamed.reason, q->symbols);
        if (blamed.by_timing)
            buffer_puts(&q->out->text, "  this changes only the timing\n");
        rows_fill(q->out, &blamed.reason, q->symbols);
    }
    return blamed.has_byte;
}

static bool is_comparable(const trial *t)
{
    return t->has_recording && t->can_replay && t->accepted.run.model == t->stage.run.model &&
           t->changed & (CHANGED_PROGRAM | CHANGED_SCENARIO) &&
           (t->changed & CHANGED_PROGRAM ||
            !inputs_agree(&t->accepted.run.inputs, &t->stage.run.inputs, t->stage.run.end));
}

/* True if it has said who wrote a value that is wrong. */
static bool compare_runs(inquiry *q)
{
    if (!is_comparable(q->t) ||
        !history_open(&q->past[WAS], &q->t->accepted.run, q->found->when.frame, false))
        return false;
    symptom sign;
    symptom_open(&sign, q->t, q->found, q->past);
    bool told = false;
    if (q->found->kind == FINDING_TRACE)
        explain_window(q, &sign);
    else
        told = explain_symptom(q, &sign);
    symptom_close(&sign);
    return told;
}

/* The text follows the first finding, so it must say if it is about another. */
static void name_subject(buffer *text, const finding *found)
{
    if (!text->size)
        return;
    char *rest = buffer_take_text(text);
    buffer_printf(text, "as for the %s in frame %u below: %s", finding_kind_name(found->kind),
                  found->frame, rest);
    free(rest);
}

void explain_trial(explanation *out, trial *t)
{
    *out = (explanation){};
    const finding_list *findings = &t->played.findings;
    const finding *found = finding_to_explain(findings);
    if (findings->count && findings->items[0].kind == FINDING_DIGEST) {
        out->has_frame = true;
        out->frame = findings->items[0].frame;
    } else if (found) {
        out->has_frame = true;
        out->frame = found->frame;
    }
    inquiry q = {out, t, found, .symbols = {&t->accepted.run.symbols, &t->stage.run.symbols}};
    if (found && history_open(&q.past[NOW], &t->stage.run, found->when.frame, true)) {
        if (found->kind == FINDING_FAULT)
            tell_last_instruction(&q);
        if (!compare_runs(&q) && found->value)
            tell_writers(&q);
        if (found != findings->items)
            name_subject(&out->text, found);
    }
    history_close(&q.past[WAS]);
    history_close(&q.past[NOW]);
}

void explanation_free(explanation *explained)
{
    for (size_t i = 0; i < explained->rows.count; i++) {
        free(explained->rows.items[i].was);
        free(explained->rows.items[i].now);
    }
    LIST_FREE(explained->rows);
    buffer_free(&explained->text);
}
