#include "golden/sound_match.h"

#include <inttypes.h>

#include "machine/spectrum/state.h"

enum {
    PITCH_GROUP = 16,  /* periods judged together, so that an interrupt among them is outvoted */
    PITCH_JITTER = 12, /* T-states that contention may add to one period */
    LEAST_GROUP = 4,   /* at the end of a note */
    LENGTH_JITTER = 3500,
};

typedef struct {
    int64_t time; /* T-states since the window began */
    uint8_t channel, value;
} timed_event;

typedef struct {
    LIST(timed_event) events;
    int64_t start, length;
} track;

typedef struct {
    track was, now;
    const machine_model *model;
    buffer *why;
    int64_t where; /* of the difference, in `now` */
} match;

typedef enum { HEAR_ALL, HEAR_SPEAKER, HEAR_CHIP_CHANGES } hearing;

static track track_of(sound_window window, const machine_model *model, hearing heard)
{
    enum { ENVELOPE_SHAPE = 13 }; /* any write to it starts the envelope again */
    track made = {.start = (int64_t)model_tstates_at(model, window.from)};
    made.length = (int64_t)model_tstates_at(model, window.to) - made.start;
    int last[SOUND_SPEAKER + 1] = {}; /* one more than the value, once there is one */
    for (size_t i = 0; i < window.events->count; i++) {
        const sound_event *event = &window.events->items[i];
        const bool speaker = event->channel == SOUND_SPEAKER;
        const bool changes =
            last[event->channel] != event->value + 1 || event->channel == ENVELOPE_SHAPE;
        last[event->channel] = event->value + 1;
        if (heard == HEAR_ALL || (heard == HEAR_SPEAKER ? speaker : !speaker && changes))
            *LIST_PUSH(made.events) =
                (timed_event){(int64_t)model_tstates_at(model, event->when) - made.start,
                              event->channel, event->value};
    }
    return made;
}

static bool near(int64_t was, int64_t now, int percent, int64_t jitter)
{
    return llabs(was - now) <= was * percent / 100 + jitter;
}

static void describe_event(buffer *out, const track *side, size_t index)
{
    if (index >= side->events.count) {
        buffer_puts(out, "nothing");
        return;
    }
    const timed_event *event = &side->events.items[index];
    if (event->channel == SOUND_SPEAKER)
        buffer_puts(out, "a speaker edge");
    else
        buffer_printf(out, "AY register %u = %u", event->channel, event->value);
    buffer_printf(out, " after %" PRId64 " T-states", event->time);
}

/* A shift in timing may carry what is near the window's end out of it. */
static bool near_the_end(const match *m, const track *side, int64_t time)
{
    return time > side->length - m->model->tstates_per_frame;
}

static bool events_match(match *m, bool exact)
{
    const track *was = &m->was;
    const track *now = &m->now;
    size_t i = 0;
    for (; i < MIN(was->events.count, now->events.count); i++) {
        const timed_event *before = &was->events.items[i];
        const timed_event *after = &now->events.items[i];
        const bool in_time =
            exact ? before->time == after->time
                  : i == 0 || near(before->time - before[-1].time, after->time - after[-1].time,
                                   SOUND_LENGTH_PERCENT, m->model->tstates_per_frame / 2);
        if (before->channel != after->channel || before->value != after->value || !in_time)
            break;
    }
    const track *longer = was->events.count > now->events.count ? was : now;
    if (i == longer->events.count ||
        (!exact && i && i == MIN(was->events.count, now->events.count) &&
         near_the_end(m, longer, longer->events.items[i].time)))
        return true;
    m->where = i < now->events.count ? now->events.items[i].time : was->events.items[i].time;
    buffer_printf(m->why, "event %zu is ", i + 1);
    describe_event(m->why, now, i);
    buffer_puts(m->why, ", was ");
    describe_event(m->why, was, i);
    return false;
}

/* Speaker edges with no silence of a hundredth of a second among them. */
typedef struct {
    const timed_event *edges;
    size_t count;
    int64_t start, length;
    bool cut_at_start, cut_at_end; /* it may run on outside the window */
} note;

static note note_at(const match *m, const track *side, size_t first)
{
    const int64_t silence = m->model->clock_hz / 100;
    if (first >= side->events.count)
        return (note){};
    note found = {.edges = side->events.items + first, .count = 1};
    while (first + found.count < side->events.count &&
           found.edges[found.count].time - found.edges[found.count - 1].time < silence)
        found.count++;
    found.start = found.edges[0].time;
    found.length = found.edges[found.count - 1].time - found.start;
    const int64_t period = 2 * found.length / (int64_t)found.count;
    found.cut_at_start = found.start <= period;
    found.cut_at_end = found.start + found.length + period >= side->length;
    return found;
}

static unsigned hertz(const match *m, const timed_event *edges, size_t halves)
{
    return (unsigned)((int64_t)halves * m->model->clock_hz /
                      (2 * MAX(1, edges[halves].time - edges[0].time)));
}

static bool pitches_match(match *m, note was, note now, size_t number)
{
    const size_t count = MIN(was.count, now.count);
    const bool from_end =
        (was.cut_at_start || now.cut_at_start) && !was.cut_at_end && !now.cut_at_end;
    const timed_event *before = was.edges + (from_end ? was.count - count : 0);
    const timed_event *after = now.edges + (from_end ? now.count - count : 0);
    const size_t span = count > 2 ? 2 : 1; /* a whole period, where there is one */
    for (size_t first = 0; first + span < count; first += PITCH_GROUP) {
        const size_t group = MIN(PITCH_GROUP, count - span - first);
        size_t off = 0;
        for (size_t i = first; i < first + group; i++)
            off += !near(before[i + span].time - before[i].time,
                         after[i + span].time - after[i].time, SOUND_PITCH_PERCENT, PITCH_JITTER);
        const bool enough =
            first == 0 || group >= (was.count == now.count ? LEAST_GROUP : PITCH_GROUP);
        if (enough && 2 * off > group) {
            m->where = after[first].time;
            buffer_printf(m->why, "note %zu is %u Hz, was %u Hz", number,
                          hertz(m, after + first, group + span - 1),
                          hertz(m, before + first, group + span - 1));
            return false;
        }
    }
    return true;
}

static bool lengths_match(match *m, note was, note now, size_t number)
{
    const bool cut = was.cut_at_start || was.cut_at_end || now.cut_at_start || now.cut_at_end;
    if (near(was.length, now.length, SOUND_LENGTH_PERCENT,
             cut ? m->model->tstates_per_frame : LENGTH_JITTER))
        return true;
    m->where = now.start + MIN(was.length, now.length);
    buffer_printf(m->why, "note %zu lasts %" PRId64 " ms, was %" PRId64 " ms", number,
                  now.length * 1000 / m->model->clock_hz, was.length * 1000 / m->model->clock_hz);
    return false;
}

/* From the start of the note before. Games start notes on an interrupt, so a frame may be gained.
 */
static bool spacings_match(match *m, int64_t was, int64_t now, note second, size_t number)
{
    if (number == 1 ||
        near(was, now, SOUND_LENGTH_PERCENT, m->model->tstates_per_frame + LENGTH_JITTER))
        return true;
    m->where = second.start;
    buffer_printf(m->why, "note %zu starts %" PRId64 " ms after the one before, was %" PRId64 " ms",
                  number, now * 1000 / m->model->clock_hz, was * 1000 / m->model->clock_hz);
    return false;
}

static bool notes_match(match *m)
{
    size_t was_at = 0;
    size_t now_at = 0;
    int64_t was_began = 0;
    int64_t now_began = 0;
    for (size_t number = 1;; number++) {
        const note was = note_at(m, &m->was, was_at);
        const note now = note_at(m, &m->now, now_at);
        if (!was.count || !now.count) {
            const note extra = was.count ? was : now;
            const bool shifted_out =
                number > 1 && near_the_end(m, was.count ? &m->was : &m->now, extra.start);
            if (!extra.count || shifted_out)
                return true;
            m->where = extra.start;
            buffer_printf(m->why, "note %zu is %s", number, was.count ? "missing" : "new");
            return false;
        }
        if (!pitches_match(m, was, now, number) || !lengths_match(m, was, now, number) ||
            !spacings_match(m, was.start - was_began, now.start - now_began, now, number))
            return false;
        was_began = was.start;
        now_began = now.start;
        was_at += was.count;
        now_at += now.count;
    }
}

static bool match_heard(sound_window was, sound_window now, const machine_model *model,
                        hearing heard, buffer *why, moment *when)
{
    match m = {.was = track_of(was, model, heard),
               .now = track_of(now, model, heard),
               .model = model,
               .why = why};
    const bool same = heard == HEAR_SPEAKER ? notes_match(&m) : events_match(&m, heard == HEAR_ALL);
    const int64_t time = m.now.start + m.where;
    *when = (moment){(uint32_t)(time / model->tstates_per_frame),
                     (uint32_t)(time % model->tstates_per_frame)};
    LIST_FREE(m.was.events);
    LIST_FREE(m.now.events);
    return same;
}

bool sound_match(sound_window was, sound_window now, const machine_model *model, bool exact,
                 buffer *why, moment *when)
{
    if (exact)
        return match_heard(was, now, model, HEAR_ALL, why, when);
    return match_heard(was, now, model, HEAR_SPEAKER, why, when) &&
           match_heard(was, now, model, HEAR_CHIP_CHANGES, why, when);
}
