#include "golden/compare.h"

#include <inttypes.h>

#include "engine/replay.h"

/* Whether two values are the same offset from the same label, in their own builds. */
static bool only_moved(const trial *t, int64_t was, int64_t now)
{
    if (was < 0 || was > UINT16_MAX)
        return false;
    diag unused;
    const symbol *before = symbols_nearest(&t->accepted.run.symbols, place_at((uint16_t)was));
    const symbol *after =
        before ? symbols_find(&t->stage.run.symbols, before->name, &unused) : NULL;
    return after && now == was - before->where.address + after->where.address;
}

static void put_value(buffer *out, int64_t value)
{
    if (value == WATCH_NO_VALUE)
        buffer_puts(out, "undefined");
    else
        buffer_printf(out, "%" PRId64, value);
}

/* When a sample was taken. That is known for each frame's end, but for arrivals only at changes. */
static moment moment_of(const probe *watch, const watch_change *change, uint64_t index)
{
    return watch->at_text ? change->when : (moment){.frame = (uint32_t)index + 1};
}

static finding *fail_watch(trial *t, const probe *watch, moment when, buffer *message)
{
    finding *found =
        finding_add(&t->played.findings, FINDING_WATCH, when, buffer_take_text(message));
    found->frame -= !watch->at_text;
    found->value = watch->value;
    found->probe = watch;
    found->origin = watch->origin;
    return found;
}

static void fail_value(trial *t, const probe *watch, uint64_t index, const watch_change *was,
                       const watch_change *now)
{
    const moment when = watch->at_text && now->index != index
                            ? replay_find_arrival(&t->stage.run, watch->at, index)
                            : moment_of(watch, now, index);
    buffer message = {0};
    if (watch->at_text)
        buffer_printf(&message, "watch at %s, arrival %" PRIu64 ", frame %u: ", watch->at_text,
                      index + 1, when.frame);
    else
        buffer_printf(&message, "watch, frame %" PRIu64 ": ", index);
    buffer_printf(&message, "%s is ", expr_text(watch->value));
    put_value(&message, now->value);
    buffer_puts(&message, ", was ");
    put_value(&message, was->value);
    finding *found = fail_watch(t, watch, when, &message);
    found->was_when = moment_of(watch, was, index);

    place old_place;
    diag unused;
    const expr_scope old_scope = {t->accepted.run.model, &t->accepted.run.symbols};
    if (watch->at_text && was->index != index && t->can_replay &&
        expr_place(watch->at_text, &old_scope, &old_place, &unused))
        found->was_when = replay_find_arrival(&t->accepted.run, old_place, index);
}

/* A faster or slower build has more or fewer arrivals by the end, and that is only timing. It is
   more than timing if the run with fewer had stopped arriving, unless the one that it lacks came
   just at the end of the other. */
static bool stopped_arriving(const watch_series *fewer, uint32_t fewer_end,
                             const watch_series *more, uint32_t more_end)
{
    const uint32_t slack = 2 + more_end / 50;
    return fewer->samples < more->samples &&
           fewer_end - fewer->last_frame > 2 * fewer->longest_gap + slack &&
           fewer_end + slack >= more->last_frame &&
           (more->samples - fewer->samples > 1 || more_end - more->last_frame > slack);
}

static void compare_arrivals(trial *t, const probe *watch, const watch_series *was,
                             const watch_series *now)
{
    const uint32_t was_end = t->accepted.run.end.frame;
    const uint32_t now_end = t->stage.run.end.frame;
    if (!stopped_arriving(now, now_end, was, was_end) &&
        !stopped_arriving(was, was_end, now, now_end))
        return;
    buffer message = {0};
    buffer_printf(&message, "watch at %s: the program got there %" PRIu64 " times, was %" PRIu64,
                  watch->at_text, now->samples, was->samples);
    fail_watch(t, watch, t->stage.run.end, &message)->was_when = t->accepted.run.end;
}

void compare_watch(trial *t, size_t index)
{
    const probe *watch = &t->stage.steps.watches.items[index];
    const watch_series *now = &t->played.seen.watches.items[index];
    const watch_series *was = observed_watch(&t->accepted.seen, now->key);
    if (!was) {
        compare_missing(t, NULL, (moment){0}, mem_format("the watch %s", now->key))->origin =
            watch->origin;
        return;
    }
    const bool may_move = (t->changed & CHANGED_PROGRAM) && expr_may_be_address(watch->value);
    for (uint64_t sample = 0; sample < MIN(was->samples, now->samples);) {
        const watch_change *before = watch_at(was, sample);
        const watch_change *after = watch_at(now, sample);
        if (before->value != after->value &&
            !(may_move && only_moved(t, before->value, after->value))) {
            fail_value(t, watch, sample, before, after);
            t->changed |=
                t->changed ? 0 : CHANGED_SCENARIO; /* the same run: a symbol means something else */
            return;
        }
        sample = MIN(watch_next_change(was, before), watch_next_change(now, after));
    }
    if (watch->at_text && !t->played.cut_short)
        compare_arrivals(t, watch, was, now);
}
