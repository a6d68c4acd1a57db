#include "golden/accept.h"

#include <signal.h>

#include "base/limits.h"
#include "engine/replay.h"
#include "format/png_file.h"
#include "golden/compare.h"
#include "trace/file.h"

static FILE *open_draft(acceptance *plan, const char *path, diag *err)
{
    /* A draft would write straight through a link, so it is opened on the link's target. */
    char *target = file_is_link(path) ? realpath(path, nullptr) : mem_string(path);
    file_draft *draft = LIST_PUSH(plan->drafts);
    const bool ok = target ? file_draft_open(draft, target, err)
                           : diag_fail(err, "%s: a link that leads nowhere; remove it", path);
    free(target);
    return ok ? draft->stream : nullptr;
}

static bool close_draft(acceptance *plan, diag *err)
{
    return file_draft_close(&plan->drafts.items[plan->drafts.count - 1], err);
}

static bool draft_bytes(acceptance *plan, const char *path, const buffer *bytes, diag *err)
{
    FILE *stream = open_draft(plan, path, err);
    if (stream)
        fwrite(bytes->data, 1, bytes->size, stream);
    return stream && close_draft(plan, err);
}

/* Takes over `change`. */
static void tell(acceptance *plan, const trial *t, char *change)
{
    string_list_take(&plan->changes, t->machine_suffix
                                         ? mem_format("%s (%s)", change, t->machine_suffix)
                                         : mem_string(change));
    free(change);
}

static bool prepare_screen(acceptance *plan, const trial *t, const capture *screen, diag *err)
{
    char *path = layout_screen(&t->layout, screen->name, t->machine_suffix);
    picture *actual = capture_picture(screen);
    picture stored;
    diag unreadable;
    const bool had = compare_read_picture(&stored, path, &unreadable);
    const uint32_t changed = had ? compare_pictures(screen, &stored, actual).count : 0;
    bool ok = true;
    if (!had || changed) {
        buffer bytes = {};
        png_encode(actual, &bytes);
        ok = draft_bytes(plan, path, &bytes, err);
        buffer_free(&bytes);
        tell(plan, t,
             had ? mem_format("screen \"%s\": %u pixels changed", screen->name, changed)
                 : mem_format("screen \"%s\": new", screen->name));
    }
    free(actual);
    free(path);
    return ok;
}

static bool draft_trace(acceptance *plan, take *run, const capture *window, const char *path,
                        diag *err)
{
    FILE *stream = open_draft(plan, path, err);
    step_source *source =
        stream ? replay_steps(run, window->checkpoint, window->from, window->to, err) : nullptr;
    if (!source)
        return false;
    trace_writer *writer = trace_writer_open(stream, run->model, &run->symbols);
    const z80_step *steps;
    for (size_t count; source->next(source, &steps, &count, err) && count;)
        trace_writer_add(writer, steps, count);
    trace_writer_close(writer);
    source->close(source);
    return close_draft(plan, err);
}

/* Also gives the window the hash of its file, for the recording. */
static bool prepare_trace(acceptance *plan, trial *t, capture *window, diag *err)
{
    char *path = layout_trace(&t->layout, window->name, t->machine_suffix);
    const bool ok = draft_trace(plan, &t->stage.run, window, path, err);
    uint64_t stored;
    file_draft *draft = &plan->drafts.items[plan->drafts.count - 1];
    if (ok && draft->hidden_path && compare_hash_file(draft->hidden_path, &window->hash) &&
        compare_hash_file(path, &stored) && stored == window->hash) {
        file_draft_discard(draft);
        plan->drafts.count--;
    } else if (ok) {
        tell(plan, t,
             mem_format("trace \"%s\": %s", window->name, file_exists(path) ? "changed" : "new"));
    }
    free(path);
    return ok;
}

/* How the recording differs from the stored one, in the words of a failure if there is one. */
static void tell_recording(acceptance *plan, trial *t)
{
    diag damaged;
    if (!t->has_recording)
        (void)trial_judge(t, &damaged); /* what is damaged is about to be replaced */
    if (!t->has_recording) {
        tell(plan, t, mem_format("recording: new, %u frames", t->stage.run.end.frame));
        return;
    }
    buffer blame = {};
    if (t->changed)
        trial_describe_blame(t, &blame);
    tell(plan, t,
         mem_format("recording: %s", t->changed ? buffer_text(&blame)
                                                : "watches, masks, symbols or wording changed"));
    buffer_free(&blame);
    for (size_t i = 0; i < t->played.findings.count; i++) {
        const finding *found = &t->played.findings.items[i];
        if (found->kind == FINDING_WATCH || found->kind == FINDING_SOUND)
            tell(plan, t, mem_string(found->message));
    }
}

static bool prepare_recording(acceptance *plan, trial *t, diag *err)
{
    char *path = layout_recording(&t->layout, t->machine_suffix);
    buffer fresh = {};
    buffer stored = {};
    diag unreadable;
    recording_encode(&fresh, &t->stage.run, &t->played.seen);
    bool ok = true;
    if (!file_read(path, LIMIT_RECORDING_BYTES, &stored, &unreadable) ||
        !recording_same(&fresh, &stored)) {
        ok = draft_bytes(plan, path, &fresh, err);
        tell_recording(plan, t);
    }
    buffer_free(&fresh);
    buffer_free(&stored);
    free(path);
    return ok;
}

bool accept_prepare(acceptance *plan, trial *t, diag *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < t->played.seen.captures.count; i++) {
        capture *kept = &t->played.seen.captures.items[i];
        if (kept->kind == CAPTURE_SCREEN)
            ok = prepare_screen(plan, t, kept, err);
        else if (kept->kind == CAPTURE_TRACE)
            ok = prepare_trace(plan, t, kept, err);
    }
    return ok && prepare_recording(plan, t, err);
}

bool accept_commit(acceptance *plan, diag *err)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = true;
    for (size_t i = 0; ok && i < plan->drafts.count; i++)
        ok = file_draft_commit(&plan->drafts.items[i], err);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return ok;
}

void accept_free(acceptance *plan)
{
    for (size_t i = 0; i < plan->drafts.count; i++)
        file_draft_discard(&plan->drafts.items[i]);
    LIST_FREE(plan->drafts);
    string_list_free(&plan->changes);
}
