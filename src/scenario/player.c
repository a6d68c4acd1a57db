#include "scenario/player.h"

#include <string.h>

#include "engine/replay.h"

void player_mark(player *p)
{
    for (size_t i = 0; i < p->steps->watches.count; i++)
        if (p->steps->watches.items[i].at_text)
            machine_set_marks(p->m, p->steps->watches.items[i].at.address, 1, MARK_BREAK);
    monitor_mark(&p->out->watcher, p->m);
}

static char *key_of(const probe *watch, const take *run)
{
    if (!watch->at_text)
        return mem_string(expr_canonical(watch->value));
    char *at = expr_place_canonical(watch->at_text, &(expr_scope){run->model, &run->symbols});
    char *key = mem_format("%s at %s", expr_canonical(watch->value), at);
    free(at);
    return key;
}

void player_begin(player *p)
{
    for (size_t i = 0; i < p->steps->watches.count; i++)
        LIST_PUSH(p->out->seen.watches)->key = key_of(&p->steps->watches.items[i], p->run);
    p->out->watcher.symbols = &p->run->symbols;
    monitor_add_invariants(&p->out->watcher, &p->steps->always);
    player_mark(p);
    if (p->options->on_launch)
        p->options->on_launch(p->options->context, p->m);
    p->over = p->options->has_frames && p->options->frames == 0;
}

void player_input(player *p, input event)
{
    event.when = player_stamp(p);
    *LIST_PUSH(p->run->inputs) = event;
    input_apply(p->m, &event);
}

static void note_unread(player *p, const held_keys *hold)
{
    enum { MOST_NOTES = 5 };
    if (!(hold->keys & ~hold->scanned) || hold->until == hold->from ||
        p->out->notes.count >= MOST_NOTES)
        return;
    buffer note = {};
    buffer_puts(&note, "the press of ");
    keys_describe(&note, p->m->model, hold->keys & ~hold->scanned);
    buffer_printf(&note, " in frame %u (%s %u) was never read by the program", hold->from,
                  origin_step_word(hold->step->origin.in_setup), hold->step->origin.step);
    if (machine_playback_left(p->m))
        buffer_puts(&note, ", as the RZX still supplies the keys");
    string_list_take(&p->out->notes, buffer_take_text(&note));
}

/* Lets go of the keys whose time is up. */
static void review_holds(player *p)
{
    machine_state *state = &p->m->state;
    size_t kept = 0;
    for (size_t i = 0; i < p->holds.count; i++) {
        held_keys *hold = &p->holds.items[i];
        hold->scanned |= keys_in_rows(state->rows_scanned);
        if (hold->until > state->now.frame)
            p->holds.items[kept++] = *hold;
        else
            note_unread(p, hold);
    }
    p->holds.count = kept;
    state->rows_scanned = 0;
}

void player_hold(player *p, const act *step, key_set keys, uint32_t frames)
{
    if (p->m->state.rows_scanned)
        review_holds(p);
    *LIST_PUSH(p->holds) = (held_keys){.step = step,
                                       .keys = keys,
                                       .from = p->m->state.now.frame,
                                       .until = player_next_frame(p) + frames};
    *LIST_PUSH(p->out->presses) =
        (timed_press){keys, p->m->state.now.frame, player_next_frame(p) + frames};
}

static void update_keys(player *p)
{
    key_set down = 0;
    for (size_t i = 0; i < p->holds.count; i++)
        down |= p->holds.items[i].keys;
    if (down != p->m->state.keys)
        player_input(p, (input){.kind = INPUT_KEYS, .value = down});
}

/* Packing takes time, and is worth it only where there are many. */
static void keep_picture(const player *p, capture *screen, const picture *seen)
{
    enum { MOST_UNPACKED = 8 };
    capture_keep_picture(screen, seen, screen - p->out->seen.captures.items >= MOST_UNPACKED);
}

static void keep_memory_picture(const player *p, capture *screen, const machine *m)
{
    picture now;
    machine_draw_memory(m, &now);
    keep_picture(p, screen, &now);
    screen->from = screen->to = m->state.now;
}

static void keep_beam_picture(player *p, capture *screen, const machine *m)
{
    keep_picture(p, screen, &m->beam.whole);
    screen->from = (moment){.frame = m->beam.whole_began};
    screen->to = m->state.now;
    if (!m->beam.whole_synced)
        string_list_take(
            &p->out->notes,
            mem_format("screen \"%s\" is blank: the machine gave no sync, as in FAST mode",
                       screen->name));
}

void player_capture(player *p, const act *step)
{
    capture *opened = LIST_PUSH(p->out->seen.captures);
    *opened = (capture){.name = mem_string(step->text),
                        .step = step,
                        .from = player_stamp(p),
                        .to.frame = player_next_frame(p) + step->frames};
    if (step->kind == ACT_TRACE) {
        opened->kind = CAPTURE_TRACE;
        opened->checkpoint = machine_save(p->m);
    } else if (step->kind == ACT_SOUND) {
        opened->kind = CAPTURE_SOUND;
    } else if (step->now) {
        keep_memory_picture(p, opened, p->m);
        return;
    } else {
        opened->from = (moment){.frame = player_next_frame(p)};
    }
    *LIST_PUSH(p->open) = p->out->seen.captures.count - 1;
}

/* Turns drawing and the sound log on for as long as a capture needs them. */
static void serve_captures(player *p)
{
    bool drawing = false;
    p->m->sound = nullptr;
    for (size_t i = 0; i < p->open.count; i++) {
        const capture *open = &p->out->seen.captures.items[p->open.items[i]];
        drawing |= open->kind == CAPTURE_SCREEN && open->from.frame <= p->m->state.now.frame;
        if (open->kind == CAPTURE_SOUND)
            p->m->sound = &p->sound;
    }
    machine_set_drawing(p->m, drawing);
}

static void collect_captures(player *p, unsigned stop)
{
    const machine *m = p->m;
    size_t kept = 0;
    for (size_t i = 0; i < p->open.count; i++) {
        capture *open = &p->out->seen.captures.items[p->open.items[i]];
        for (size_t j = 0; open->kind == CAPTURE_SOUND && j < p->sound.count; j++)
            *LIST_PUSH(open->sound) = p->sound.items[j];
        if (open->kind != CAPTURE_SCREEN)
            open->done = m->state.now.frame >= open->to.frame;
        else if ((stop & STOP_FRAME) && m->beam.drawing && m->beam.has_whole &&
                 m->beam.whole_began >= open->from.frame)
            keep_beam_picture(p, open, m);
        if (!open->done)
            p->open.items[kept++] = p->open.items[i];
    }
    p->open.count = kept;
    p->sound.count = 0;
}

static void sample_watches(player *p, unsigned stop)
{
    for (size_t i = 0; i < p->steps->watches.count; i++) {
        const probe *watch = &p->steps->watches.items[i];
        if (!probe_is_due(watch, p->m, stop))
            continue;
        watch_series *series = &p->out->seen.watches.items[i];
        int64_t value;
        if (!expr_eval(watch->value, p->m, stop_frame(p->m, stop), &value))
            value = WATCH_NO_VALUE;
        if (!series->samples || series->changes.items[series->changes.count - 1].value != value)
            *LIST_PUSH(series->changes) = (watch_change){series->samples, player_stamp(p), value};
        series->samples++;
    }
}

static void keep_recent_state(player *p)
{
    const uint32_t frame = p->m->state.now.frame;
    const bool begins_last =
        p->options->has_frames && frame + p->m->model->picture_frames == p->options->frames;
    if (frame % RECENT_EVERY == 0 || begins_last) {
        free(p->recent[0]);
        p->recent[0] = p->recent[1];
        p->recent[1] = machine_save(p->m);
    }
}

static void end_frame(player *p)
{
    const uint32_t frame = p->m->state.now.frame;
    digests_add_frame(&p->out->seen.digests, p->m);
    review_holds(p);
    if (p->options->last_picture)
        keep_recent_state(p);
    p->over |= p->options->has_frames && frame >= p->options->frames;
}

static void excuse_faults(player *p, unsigned stop, const place *goal)
{
    unsigned wanted = p->awaited;
    if (stop_frame(p->m, stop) <= p->foreseen_by)
        wanted |= p->foreseen;
    if (goal && (stop & STOP_BREAK) && machine_is_at(p->m, *goal))
        wanted |= stop;
    p->out->watcher.excused |= p->m->state.events & wanted & STOP_FAULTS;
}

unsigned player_advance(player *p, const place *goal)
{
    update_keys(p);
    serve_captures(p);
    const unsigned stop = machine_run(p->m, MACHINE_FRAME_END);
    if (p->options->on_stop)
        p->options->on_stop(p->options->context, p->m, stop);
    excuse_faults(p, stop, goal);
    sample_watches(p, stop);
    collect_captures(p, stop);
    if (stop & STOP_FRAME)
        end_frame(p);
    if (!monitor_check(&p->out->watcher, p->m, stop, &p->out->findings))
        p->over = p->out->cut_short = true;
    return stop;
}

void player_run_to(player *p, uint32_t frame)
{
    while (!p->over && p->m->state.now.frame < frame)
        player_advance(p, nullptr);
}

/* Only the end shows which picture is the last, so the final frames are run again to draw it. */
static void keep_last_picture(player *p)
{
    capture *last = LIST_PUSH(p->out->seen.captures);
    last->name = mem_string(PLAY_LAST_PICTURE);
    const uint32_t end = p->run->end.frame;
    replay again;
    diag unused;
    replay_open(&again, p->run, LOOP_DIGEST, &unused);
    const uint32_t first = end - MIN(end, p->m->model->picture_frames);
    for (size_t i = 0; i < COUNT_OF(p->recent); i++)
        if (p->recent[i] && p->recent[i]->now.frame <= first)
            replay_restore(&again, p->recent[i]);
    replay_to(&again, (moment){.frame = first});
    machine_set_drawing(again.m, true);
    replay_to(&again, (moment){.frame = end});
    if (again.m->beam.has_whole)
        keep_beam_picture(p, last, again.m);
    else
        keep_memory_picture(p, last, p->m);
    replay_close(&again);
}

/* A check that never came due has held only in name. */
static void note_idle_checks(player *p)
{
    for (size_t i = 0; i < p->steps->watches.count; i++) {
        const watch_series *series = &p->out->seen.watches.items[i];
        if (!series->samples)
            string_list_take(&p->out->notes,
                             mem_format("the watch %s was never taken", series->key));
    }
    monitor_note_idle(&p->out->watcher, &p->out->notes);
}

void player_finish(player *p)
{
    while (!p->over && (p->holds.count || p->open.count || p->options->has_frames))
        player_advance(p, nullptr);
    if (!p->out->cut_short) /* a fault from before frame 0, where no time has passed since */
        p->out->cut_short = !monitor_check(&p->out->watcher, p->m, 0, &p->out->findings);
    if (!p->over && !p->out->cut_short)
        note_idle_checks(p);
    update_keys(p);
    p->m->sound = nullptr;
    machine_set_drawing(p->m, false);
    p->run->end = p->m->state.now;
    digests_finish(&p->out->seen.digests, p->m);
    if (p->options->last_picture)
        keep_last_picture(p);
    LIST_FREE(p->holds);
    LIST_FREE(p->open);
    LIST_FREE(p->sound);
    free(p->recent[0]);
    free(p->recent[1]);
}
