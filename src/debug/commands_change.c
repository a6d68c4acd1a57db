/* The commands that change the input or the build, and the one that saves the result. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "debug/session.h"
#include "format/snapshot.h"
#include "golden/layout.h"
#include "scenario/sequel.h"

static uint32_t next_frame(const debugger *self)
{
    return presses_first_frame(&debugger_machine(self)->state);
}

static bool require_current(const debugger *self)
{
    return self->shown == &self->current ||
           diag_fail(self->err, "the accepted build keeps its own inputs; \"switch\" back first");
}

static size_t acts_before(const debugger *self, uint32_t frame)
{
    return MIN(self->kept_acts, sequel_acts_before(&self->stage, &self->played, frame));
}

/* The checks that the dropped steps brought go with them. */
static void drop_steps(debugger *self, uint32_t frame)
{
    const script *steps = &self->stage.steps;
    monitor *watcher = &self->current.watcher;
    self->kept_acts = acts_before(self, frame);
    watcher->invariants.count = steps->always.count;
    watcher->budgets.count = 0;
    for (size_t i = 0; i < self->kept_acts; i++) {
        watcher->invariants.count += steps->acts.items[i].probes.count;
        watcher->budgets.count += steps->acts.items[i].kind == ACT_BUDGET;
    }
}

static void rewrite_inputs(debugger *self, uint32_t first_frame)
{
    take *run = &self->stage.run;
    const press_list *presses = &self->played.presses;
    run->inputs.count = inputs_before(&run->inputs, (moment){.frame = first_frame});
    for (uint32_t frame = first_frame; frame != UINT32_MAX;
         frame = presses_next_change(presses, frame)) {
        run->end = (moment){.frame = frame};
        *LIST_PUSH(run->inputs) =
            (input){.when = run->end, .kind = INPUT_KEYS, .value = presses_down(presses, frame)};
    }
}

/* Presses that are given for the same frame add up, as in a scenario. */
bool command_press(debugger *self, char *text)
{
    enum { USUAL_FRAMES = 3 };
    const uint32_t frame = next_frame(self);
    const char *count = words_split(text, "for");
    int64_t frames = USUAL_FRAMES;
    key_set keys = 0;
    if (!require_current(self) ||
        !words_count(self, count ? count : "", 1, LIMIT_FRAMES - MIN(frame, LIMIT_FRAMES - 1),
                     &frames) ||
        (strcasecmp(text, "none") != 0 &&
         !keys_parse(self->stage.run.model, text, &keys, self->err)))
        return false;
    press_list *presses = &self->played.presses;
    const bool adding = keys && self->edited && self->edited_frame == frame;
    while (!adding && presses->count && presses->items[presses->count - 1].from >= frame)
        presses->count--;
    if (keys)
        *LIST_PUSH(*presses) = (timed_press){keys, frame, frame + (uint32_t)frames};
    self->edited = true;
    self->edited_frame = frame;
    track_forget(&self->current, frame);
    drop_steps(self, frame);
    rewrite_inputs(self, frame);

    buffer_printf(self->out, "From frame %u: ", frame);
    keys_describe(self->out, self->stage.run.model, keys);
    if (keys)
        buffer_printf(self->out, " for %u", (unsigned)frames);
    buffer_puts(self->out, adding ? " as well\n" : ", in place of the later steps\n");
    const uint32_t recorded = machine_playback_left(debugger_machine(self));
    if (recorded)
        buffer_printf(self->out, "Keys do nothing for %u more frames, until the RZX ends\n",
                      recorded);
    return true;
}

static bool save_scenario(const debugger *self, const char *path)
{
    const uint32_t end = MAX(next_frame(self), self->edited ? self->stage.run.end.frame : 0);
    const size_t kept = acts_before(self, end);
    const press_list *all = &self->played.presses;
    press_list own = {};
    for (size_t i = kept ? self->played.acts.items[kept - 1].presses : 0; i < all->count; i++)
        if (all->items[i].from < end)
            *LIST_PUSH(own) = all->items[i];
    const sequel story = {.stage = &self->stage,
                          .played = &self->played,
                          .kept_acts = kept,
                          .presses = &own,
                          .end_frame = end,
                          .description = "Saved by zxgold debug"};
    const bool ok = sequel_save(&story, path, self->err);
    LIST_FREE(own);
    if (ok)
        buffer_printf(self->out, "Wrote %s, which runs to frame %u\n", path, end);
    return ok;
}

bool command_save(debugger *self, char *text)
{
    const char *path = words_unquote(text);
    if (path_has_extension(path, ".json"))
        return require_current(self) && save_scenario(self, path);
    if (!path_has_extension(path, ".szx"))
        return diag_fail(self->err,
                         "the name must end in .json for a scenario, or .szx for a snapshot");
    if (!snapshot_save_file(debugger_machine(self), path, self->err))
        return false;
    buffer_printf(self->out, "Wrote %s\n", path);
    return true;
}

/* With several machines in the scenario, the recording's name has the machine in it. */
static bool read_golden(debugger *self)
{
    golden_layout layout;
    layout_of(&layout, self->stage.file->path);
    char *path = layout_recording(&layout, self->stage.run.model->name);
    if (!file_exists(path)) {
        free(path);
        path = layout_recording(&layout, nullptr);
    }
    recording_free(&self->golden);
    const bool ok = file_exists(path)
                        ? recording_read(&self->golden, path, self->err)
                        : diag_fail(self->err, "no build has been accepted: there is no %s", path);
    free(path);
    layout_free(&layout);
    return ok;
}

static bool open_accepted(debugger *self)
{
    recording *golden = &self->golden;
    if (!read_golden(self))
        return false;
    if (golden->firmware_hash != self->stage.rom.hash ||
        golden->run.model->rom_size != self->stage.run.model->rom_size)
        return diag_fail(self->err, "it was accepted on %s, and this is %s; choose it with --rom",
                         golden->firmware_name, self->stage.rom.name);
    golden->run.rom = &self->stage.rom;
    digest_log today = {};
    const bool ok = digests_of_take(&today, &golden->run, self->err) &&
                    track_open(&self->accepted, &golden->run, self->current.interrupted, self->err);
    const digest_difference change = digests_compare(&golden->seen.digests, &today, true);
    digests_free(&today);
    if (ok && change.differs)
        buffer_printf(self->out,
                      "The emulator has changed: from frame %u, this is not the run that was "
                      "accepted\n",
                      change.frame);
    self->accepted.watcher.excused = STOP_FAULTS;
    return ok;
}

bool command_switch(debugger *self, char *text)
{
    track *other = self->shown == &self->current ? &self->accepted : &self->current;
    if (strcasecmp(text, "accepted") == 0)
        other = &self->accepted;
    else if (strcasecmp(text, "current") == 0)
        other = &self->current;
    else if (*text)
        return diag_fail(self->err, "it takes \"accepted\", \"current\" or nothing");
    if (!other->run && !open_accepted(self))
        return false;
    if (!track_go(other, (moment){.frame = track_now(self->shown).frame}))
        return show_move(self, MOVE_INTERRUPTED);
    self->shown = other;
    points_resolve(self);
    return show_move(self, MOVE_DONE);
}
