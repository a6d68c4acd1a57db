#include "debug/track.h"

enum { MOST_STEPS_IN_FRAME = MACHINE_MOST_TSTATES / 4 + 1 };

bool track_open(track *self, take *run, const volatile sig_atomic_t *interrupted, diag *err)
{
    if (!replay_open(&self->view, run, LOOP_DEBUG, err))
        return false;
    replay_open(&self->scout, run, LOOP_DEBUG, err);
    replay_open(&self->recorder, run, LOOP_DEBUG, err);
    if (!self->line.points.count)
        timeline_open(&self->line, self->recorder.m, TIMELINE_ROOM);
    self->run = run;
    self->interrupted = interrupted;
    self->watcher.symbols = &run->symbols;
    self->checked = run->end;
    return true;
}

void track_close(track *self)
{
    replay_close(&self->view);
    replay_close(&self->scout);
    replay_close(&self->recorder);
    timeline_close(&self->line);
    findings_free(&self->failures);
    monitor_free(&self->watcher);
    *self = (track){};
}

static void record_stretch(track *self)
{
    machine *m = self->recorder.m;
    unsigned stop;
    do {
        stop = replay_run(&self->recorder, (moment){.frame = UINT32_MAX});
        if (moment_before(self->checked, m->state.now))
            monitor_check(&self->watcher, m, stop, &self->failures);
        self->watcher.excused |= m->state.events; /* each is reported once */
    } while (!timeline_record(&self->line, m, stop));
}

bool track_cover(track *self, uint32_t frame)
{
    if (frame < timeline_last_frame(&self->line))
        return true;
    timeline_resume(&self->line, &self->recorder);
    monitor_mark(&self->watcher, self->recorder.m);
    while (frame >= timeline_last_frame(&self->line)) {
        if (*self->interrupted)
            return false;
        record_stretch(self);
    }
    return true;
}

bool track_go(track *self, moment target)
{
    if (!track_cover(self, target.frame))
        return false;
    timeline_go(&self->line, &self->view, target);
    return true;
}

bool track_trace(track *self, uint32_t frame, step_list *out)
{
    machine *m = self->scout.m;
    if (*self->interrupted || !track_cover(self, frame))
        return false;
    timeline_go(&self->line, &self->scout, (moment){.frame = frame});
    out->capacity = MOST_STEPS_IN_FRAME;
    out->items = mem_resize(out->items, out->capacity * sizeof(z80_step));
    m->loop = LOOP_TRACE;
    m->steps = out->items;
    m->step_count = 0;
    m->step_room = out->capacity;
    while (m->step_count < m->step_room && replay_run(&self->scout, (moment){.frame = frame + 1}))
        continue;
    m->loop = LOOP_DEBUG;
    out->count = m->step_count;
    return true;
}

/* A rule that was broken only in what is forgotten may be reported again. */
static void forget_failure(monitor *watcher, const finding *failure)
{
    for (size_t i = 0; i < watcher->invariants.count; i++)
        watcher->invariants.items[i].broken &= watcher->invariants.items[i].check != failure->probe;
    for (size_t i = 0; i < watcher->budgets.count; i++)
        watcher->budgets.items[i].broken &= watcher->budgets.items[i].step != failure->step;
    free(failure->message);
}

void track_forget(track *self, uint32_t frame)
{
    finding_list *failures = &self->failures;
    while (failures->count && failures->items[failures->count - 1].when.frame >= frame)
        forget_failure(&self->watcher, &failures->items[--failures->count]);
    for (size_t i = 0; i < self->watcher.budgets.count; i++)
        self->watcher.budgets.items[i].inside = false;
    self->watcher.excused = 0;
    self->checked = frame ? (moment){frame - 1, UINT32_MAX} : (moment){};
    timeline_forget(&self->line, frame);
}
