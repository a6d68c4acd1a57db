#include "golden/compare.h"

#include <inttypes.h>

#include "engine/replay.h"

enum { MARGIN_FRAMES = 2 };

/* Whether two values are the same offset from the same label, in their own builds. */
static bool only_moved(const trial *t, int64_t was, int64_t now)
{
    if (was < 0 || was > UINT16_MAX)
        return false;
    diag unused;
    const symbol *before = symbols_nearest(&t->accepted.run.symbols, place_at((uint16_t)was));
    const symbol *after =
        before ? symbols_find(&t->stage.run.symbols, before->name, &unused) : nullptr;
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

/* The frame and T-state of an arrival in the accepted run; false if that cannot be replayed. */
static bool find_accepted_arrival(trial *t, const probe *watch, uint64_t index, moment *when)
{
    const expr_scope scope = {t->accepted.run.model, &t->accepted.run.symbols};
    place where;
    diag unused;
    if (!t->can_replay || !expr_place(watch->at_text, &scope, &where, &unused))
        return false;
    *when = replay_find_arrival(&t->accepted.run, where, index);
    return true;
}

/* With the same run, only a symbol that means something else, or a fault of ours, changes a watch.
 */
static void blame_watch(trial *t)
{
    buffer was = {};
    buffer now = {};
    symbols_store(&t->accepted.run.symbols, &was);
    symbols_store(&t->stage.run.symbols, &now);
    compare_blame(t, buffer_equal(&was, &now) ? CHANGED_EMULATOR : CHANGED_SCENARIO);
    buffer_free(&was);
    buffer_free(&now);
}

static void fail_value(trial *t, const probe *watch, uint64_t index, const watch_change *was,
                       const watch_change *now)
{
    const moment when = watch->at_text && now->index != index
                            ? replay_find_arrival(&t->stage.run, watch->at, index)
                            : moment_of(watch, now, index);
    buffer message = {};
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
    if (watch->at_text && was->index != index)
        find_accepted_arrival(t, watch, index, &found->was_when);
    blame_watch(t);
}

/* Whether the run with `count` arrivals had time for the next one that the other run has. A slower
   build gets as much longer for it as it has needed so far, and a margin. */
static bool lacks_arrival(trial *t, const probe *watch, uint64_t count, bool fewer_now)
{
    moment was[2];
    moment now[2];
    for (uint64_t i = 0; i < 2; i++) {
        if (!find_accepted_arrival(t, watch, count - 1 + i, &was[i]))
            return false;
        now[i] = replay_find_arrival(&t->stage.run, watch->at, count - 1 + i);
    }
    const moment *more = fewer_now ? was : now;
    const uint64_t last = (fewer_now ? now : was)[0].frame;
    const uint64_t end = (fewer_now ? &t->stage.run : &t->accepted.run)->end.frame;
    const uint64_t gap = more[1].frame - more[0].frame;
    const uint64_t slowed = MAX(gap, gap * (last + 1) / (more[0].frame + 1));
    return last + slowed + slowed / 4 + MARGIN_FRAMES + end / 50 < end;
}

/* A faster or slower build has more or fewer arrivals by the end, and that is only timing. */
static void compare_arrivals(trial *t, const probe *watch, const watch_series *was,
                             const watch_series *now)
{
    const uint64_t shared = MIN(was->samples, now->samples);
    const bool fewer_now = now->samples < was->samples;
    if (was->samples == now->samples || (shared && !lacks_arrival(t, watch, shared, fewer_now)))
        return;
    buffer message = {};
    buffer_printf(&message, "watch at %s: the program got there %" PRIu64 " time%s, was %" PRIu64,
                  watch->at_text, now->samples, now->samples == 1 ? "" : "s", was->samples);
    fail_watch(t, watch, t->stage.run.end, &message)->was_when = t->accepted.run.end;
    blame_watch(t);
}

void compare_watch(trial *t, size_t index)
{
    const probe *watch = &t->stage.steps.watches.items[index];
    const watch_series *now = &t->played.seen.watches.items[index];
    const watch_series *was = observed_watch(&t->accepted.seen, now->key);
    if (!was) {
        compare_missing(t, nullptr, (moment){}, mem_format("the watch %s", now->key))->origin =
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
            return;
        }
        sample = MIN(watch_next_change(was, before), watch_next_change(now, after));
    }
    if (watch->at_text && !t->played.cut_short)
        compare_arrivals(t, watch, was, now);
}
