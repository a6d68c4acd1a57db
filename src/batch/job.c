#include "batch/job.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/pack.h"
#include "batch/unused.h"
#include "golden/accept.h"
#include "profile/coverage.h"
#include "report/escape.h"
#include "report/evidence.h"

/* What builds up over a scenario's machines. */
typedef struct {
    const job *work;
    outcome *out;
    scenario file;
    acceptance plan;
    string_list goldens;
    buffer coverage;
    uint64_t seal;
    bool unsound; /* an error, or one of its own checks failed: it cannot be accepted */
} progress;

static void start_outcome(outcome *out, const suite_entry *entry)
{
    *out = (outcome){.name = mem_string(entry->name), .path = mem_string(entry->path)};
}

static uint64_t seal_trial(const trial *t, uint64_t seal)
{
    buffer bytes = {};
    recording_encode(&bytes, &t->stage.run, &t->played.seen);
    seal = pack_hash(bytes.data, bytes.size, seal);
    buffer_free(&bytes);
    return seal;
}

static bool prepare_goldens(progress *p, outcome_run *run, trial *t, diag *err)
{
    if (p->work->kind == JOB_PROPOSE || p->work->seal)
        p->seal = seal_trial(t, p->seal);
    const bool ok = accept_prepare(&p->plan, t, err);
    string_list_copy(&run->changes, &p->plan.changes);
    string_list_free(&p->plan.changes);
    return ok;
}

static const char *machine_name(const scenario *file, size_t index, const trial *t)
{
    if (file->machines.count)
        return file->machines.items[index]->name;
    return t->stage.run.model ? t->stage.run.model->name : nullptr;
}

static bool examine(progress *p, outcome_run *run, trial *t, diag *err)
{
    const job_kind kind = p->work->kind;
    p->unsound |= t->played.findings.count > 0;
    if (p->work->with_coverage && !coverage_measure(&p->coverage, &t->stage.run, err))
        return false;
    const bool judged = kind != JOB_ACCEPT && trial_judge(t, err);
    if (!judged && kind == JOB_TEST) /* accepting would replace a damaged golden */
        return false;
    trial_list_goldens(t, &p->goldens);
    evidence_gather(run, p->out, t,
                    &(evidence_options){p->work->outbox, judged, p->work->with_film});
    return kind == JOB_TEST || p->unsound || prepare_goldens(p, run, t, err);
}

static void run_machine(progress *p, size_t index)
{
    trial *t = mem_alloc(sizeof *t);
    diag err;
    const bool played = trial_play(t, &p->file, index, nullptr, &err);
    outcome_run *run = outcome_add_run(p->out, machine_name(&p->file, index, t));
    if (!played || !examine(p, run, t, &err)) {
        outcome_set_error(run, err.text);
        p->unsound = true;
    }
    trial_free(t);
    free(t);
}

static void commit_goldens(progress *p)
{
    diag err;
    const char *reviewed = p->work->seal;
    const bool ok =
        !reviewed || strtoull(reviewed, nullptr, 16) == p->seal
            ? accept_commit(&p->plan, &err)
            : diag_fail(&err, "%s: changed during the review; review it again", p->out->path);
    for (size_t i = 0; !ok && i < p->out->runs.count; i++)
        outcome_set_error(&p->out->runs.items[i], err.text);
    p->unsound = !ok;
}

/* Removes the drafts of processes that are gone, and folders that were made only for drafts. */
static void tidy_folders(const golden_layout *layout)
{
    const char *const folders[] = {layout->golden_folder, layout->trace_folder};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        file_sweep_drafts(folders[i]);
        rmdir(folders[i]);
    }
}

static void conclude(progress *p)
{
    outcome *out = p->out;
    if (p->work->kind == JOB_ACCEPT && !p->unsound)
        commit_goldens(p);
    accept_free(&p->plan);

    golden_layout layout;
    layout_of(&layout, out->path);
    if (p->work->kind != JOB_TEST)
        tidy_folders(&layout);
    if (!p->unsound)
        unused_beside(&out->unused, &layout, &p->goldens);
    layout_free(&layout);

    for (size_t i = 0; p->unsound && i < out->runs.count; i++)
        string_list_free(&out->runs.items[i].changes);
    if (!p->unsound && p->work->kind == JOB_PROPOSE)
        out->seal = mem_format("%016" PRIx64, p->seal);
    if (!p->unsound && outcome_verdict(out) == VERDICT_FAIL) {
        buffer text = {};
        buffer_puts(&text, "zxgold accept ");
        escape_shell_path(&text, out->path);
        out->accept = buffer_take_text(&text);
    }
}

static bool read_scenario(scenario *file, const suite_entry *entry, diag *err)
{
    if (entry->rival)
        return diag_fail(err, "%s: its goldens would collide with those of %s; rename one of them",
                         entry->path, entry->rival);
    return scenario_read(file, entry->path, err);
}

void job_run(outcome *out, const job *work)
{
    start_outcome(out, work->entry);
    progress p = {.work = work, .out = out};
    diag err;
    if (read_scenario(&p.file, work->entry, &err)) {
        out->description = p.file.description ? mem_string(p.file.description) : nullptr;
        for (size_t i = 0; i < stage_machine_count(&p.file); i++)
            run_machine(&p, i);
        conclude(&p);
    } else {
        outcome_set_error(outcome_add_run(out, nullptr), err.text);
    }
    out->coverage = (char *)p.coverage.data;
    string_list_free(&p.goldens);
    scenario_free(&p.file);
}

void job_abandon(outcome *out, const suite_entry *entry, const char *why)
{
    start_outcome(out, entry);
    char *error = mem_format("%s: %s", entry->path, why);
    outcome_set_error(outcome_add_run(out, nullptr), error);
    free(error);

    golden_layout layout;
    layout_of(&layout, entry->path);
    tidy_folders(&layout);
    layout_free(&layout);
}
