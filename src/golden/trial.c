#include "golden/trial.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "golden/compare.h"

bool trial_play(trial *t, const scenario *file, size_t machine_index, const play_options *options,
                diag *err)
{
    *t = (trial){};
    layout_of(&t->layout, file->path);
    if (!stage_prepare(&t->stage, file, machine_index, err))
        return false;
    t->machine_suffix = file->machines.count > 1 ? t->stage.run.model->name : nullptr;
    play_options chosen = options ? *options : (play_options){};
    chosen.has_frames = false;
    chosen.last_picture = !script_checks_anything(&t->stage.steps);
    return play(&t->played, &t->stage, &chosen, err);
}

finding *compare_missing(trial *t, const act *step, moment when, char *what)
{
    finding *found = finding_add(&t->played.findings, FINDING_MISSING, when,
                                 mem_format("no golden for %s", what));
    free(what);
    found->step = step;
    if (step)
        found->origin = step->origin;
    return found;
}

void compare_fail_replay(trial *t, uint32_t frame, char *message)
{
    finding_add(&t->played.findings, FINDING_DIGEST, (moment){.frame = frame}, message);
    t->changed |= CHANGED_EMULATOR;
    t->can_replay = false;
}

static bool same_setup(const take *was, const take *now)
{
    return was->model == now->model && was->has_start == now->has_start &&
           (place_equal(was->start, now->start) || !program_equal(&was->image, &now->image));
}

static bool same_captures(const observations *was, const observations *now)
{
    bool same = was->captures.count == now->captures.count;
    for (size_t i = 0; same && i < now->captures.count; i++) {
        const capture *after = &now->captures.items[i];
        const capture *before = observed_capture(was, after->kind, after->name);
        same = before && moment_equal(before->from, after->from) &&
               moment_equal(before->to, after->to);
    }
    return same;
}

/* Steps are the same if they read the same, or if they came to the same: `wait` for `frame`. */
static bool same_steps(const trial *t)
{
    const take *was = &t->accepted.run;
    const take *now = &t->stage.run;
    return t->accepted.seen.script_hash == t->played.seen.script_hash ||
           (moment_equal(was->end, now->end) &&
            inputs_agree(&was->inputs, &now->inputs, (moment){.frame = now->end.frame + 1}) &&
            same_captures(&t->accepted.seen, &t->played.seen));
}

/* Whether this run has itself shown that the emulator is as it was. */
static bool repeats_recording(const trial *t)
{
    const take *was = &t->accepted.run;
    const take *now = &t->stage.run;
    return !(t->changed & (CHANGED_PROGRAM | CHANGED_SCENARIO)) &&
           inputs_agree(&was->inputs, &now->inputs, (moment){.frame = now->end.frame + 1}) &&
           !digests_compare(&t->accepted.seen.digests, &t->played.seen.digests, true).differs;
}

static void replay_recording(trial *t)
{
    digest_log today = {};
    diag why;
    if (!digests_of_take(&today, &t->accepted.run, &why)) {
        compare_fail_replay(t, 0, mem_format("the accepted build no longer starts: %s", why.text));
        return;
    }
    const digest_difference found = digests_compare(&t->accepted.seen.digests, &today, true);
    digests_free(&today);
    if (found.differs)
        compare_fail_replay(
            t, found.frame,
            mem_format(
                "frame %u: the accepted build, with its own inputs, no longer gives the same %s",
                found.frame, found.what));
}

static void fail_firmware(trial *t)
{
    const recording *accepted = &t->accepted;
    const firmware *rom = &t->stage.rom;
    buffer message = {};
    buffer_printf(&message,
                  "the firmware differs: accepted on %s (%016" PRIx64 "), run on %s (%016" PRIx64
                  ")",
                  accepted->firmware_name, accepted->firmware_hash, rom->name, rom->hash);
    if (accepted->run.model != t->stage.run.model)
        buffer_printf(&message, "; the machine is %s, was %s", t->stage.run.model->name,
                      accepted->run.model->name);
    finding_add(&t->played.findings, FINDING_FIRMWARE, (moment){}, buffer_take_text(&message));
    t->changed |= CHANGED_FIRMWARE;
}

static void assign_blame(trial *t)
{
    recording *accepted = &t->accepted;
    if (!program_equal(&accepted->run.image, &t->stage.run.image))
        t->changed |= CHANGED_PROGRAM;
    if (!same_setup(&accepted->run, &t->stage.run) || !same_steps(t))
        t->changed |= CHANGED_SCENARIO;
    if (accepted->firmware_hash != t->stage.rom.hash ||
        accepted->run.model->rom_size != t->stage.run.model->rom_size) {
        fail_firmware(t);
        return;
    }
    accepted->run.rom = &t->stage.rom;
    t->can_replay = true;
    if (!repeats_recording(t)) {
        replay_recording(t);
        compare_blame(t, CHANGED_SCENARIO); /* nothing else is left that could part the runs */
    }
}

static bool open_recording(trial *t, diag *err)
{
    char *path = layout_recording(&t->layout, t->machine_suffix);
    bool ok = true;
    if (file_exists(path))
        ok = t->has_recording = recording_read(&t->accepted, path, err);
    else
        compare_missing(t, nullptr, t->stage.run.end,
                        mem_format("this scenario: there is no %s", path));
    free(path);
    return ok;
}

/* A program that takes longer to get where an `until` waits has not made the scenario longer. */
static void compare_length(trial *t)
{
    const uint32_t was = t->accepted.run.end.frame;
    const uint32_t now = t->stage.run.end.frame;
    if (now > was && t->accepted.seen.script_hash != t->played.seen.script_hash &&
        !t->played.cut_short)
        compare_missing(t, nullptr, t->accepted.run.end,
                        mem_format("frames %u to %u: the accepted run was shorter", was, now - 1));
}

/* What decides the blame comes first, and what is merely missing last; the rest go by time. */
static int rank_of(const finding *found)
{
    if (found->kind == FINDING_FIRMWARE || found->kind == FINDING_DIGEST)
        return 0;
    return found->kind == FINDING_MISSING ? 2 : 1;
}

static int by_importance(const void *left_place, const void *right_place)
{
    const finding *left = *(finding *const *)left_place;
    const finding *right = *(finding *const *)right_place;
    if (rank_of(left) != rank_of(right))
        return rank_of(left) - rank_of(right);
    if (left->frame != right->frame)
        return left->frame < right->frame ? -1 : 1;
    return left < right ? -1 : 1;
}

static void sort_findings(finding_list *list)
{
    if (list->count < 2)
        return;
    finding *unsorted = mem_copy(list->items, list->count * sizeof *unsorted);
    finding **order = mem_alloc(list->count * sizeof *order);
    for (size_t i = 0; i < list->count; i++)
        order[i] = &unsorted[i];
    qsort(order, list->count, sizeof *order, by_importance);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = *order[i];
    free(order);
    free(unsorted);
}

bool trial_judge(trial *t, diag *err)
{
    if (!open_recording(t, err))
        return false;
    const observations *seen = &t->played.seen;
    if (t->has_recording) {
        assign_blame(t);
        compare_length(t);
        for (size_t i = 0; i < seen->watches.count; i++)
            compare_watch(t, i);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < seen->captures.count; i++) {
        const capture *kept = &seen->captures.items[i];
        if (!kept->done)
            continue;
        if (kept->kind == CAPTURE_SCREEN)
            ok = compare_screen(t, kept, err);
        else if (kept->kind == CAPTURE_TRACE && !(t->changed & CHANGED_FIRMWARE))
            ok = compare_trace(t, kept, err);
        else if (kept->kind == CAPTURE_SOUND && t->has_recording)
            compare_sound(t, kept);
    }
    sort_findings(&t->played.findings);
    return ok;
}

void trial_describe_blame(const trial *t, buffer *out)
{
    static const char *const names[] = {"the program", "the scenario", "the firmware",
                                        "the emulator", "a golden file"};
    if (!t->has_recording) {
        buffer_puts(out, "it has not been accepted yet");
        return;
    }
    if (!t->changed) {
        buffer_puts(out, "the program, its inputs and the emulator are as accepted");
        return;
    }
    for (unsigned left = t->changed; left; left &= left - 1) {
        if (left != t->changed)
            buffer_puts(out, left & (left - 1) ? ", " : " and ");
        buffer_puts(out, names[__builtin_ctz(left)]);
    }
    buffer_puts(out, " changed");
    if (t->changed == CHANGED_EMULATOR)
        buffer_puts(out, "; the program did not");
    else if (t->can_replay)
        buffer_puts(out, "; the emulator did not");
}

void trial_list_goldens(const trial *t, string_list *paths)
{
    const script *steps = &t->stage.steps;
    string_list_take(paths, layout_recording(&t->layout, t->machine_suffix));
    if (!script_checks_anything(steps))
        string_list_take(paths, layout_screen(&t->layout, PLAY_LAST_PICTURE, t->machine_suffix));
    for (size_t i = 0; i < steps->acts.count; i++) {
        const act *step = &steps->acts.items[i];
        if (step->kind == ACT_SCREEN)
            string_list_take(paths, layout_screen(&t->layout, step->text, t->machine_suffix));
        else if (step->kind == ACT_TRACE)
            string_list_take(paths, layout_trace(&t->layout, step->text, t->machine_suffix));
    }
}

void trial_free(trial *t)
{
    playthrough_free(&t->played);
    recording_free(&t->accepted);
    stage_free(&t->stage);
    layout_free(&t->layout);
}
