#include "golden/compare.h"

#include "base/file.h"
#include "base/pack.h"
#include "diff/diff.h"
#include "engine/replay.h"
#include "trace/file.h"

bool compare_hash_file(const char *path, uint64_t *hash)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    uint8_t block[16384]; /* recordings store the result, so this size is part of their format */
    *hash = 0;
    while (!feof(file) && !ferror(file)) {
        const size_t size = fread(block, 1, sizeof block, file);
        if (size)
            *hash = pack_hash(block, size, *hash);
    }
    const bool ok = !ferror(file);
    fclose(file);
    return ok;
}

/* A trace has every register after every instruction, so it can show what the digests miss. */
static void blame_trace(trial *t, const capture *window, const char *path)
{
    const capture *accepted = observed_capture(&t->accepted.seen, CAPTURE_TRACE, window->name);
    uint64_t hash;
    if (accepted && compare_hash_file(path, &hash) && hash != accepted->hash)
        t->changed |= CHANGED_GOLDEN;
    compare_blame(t, CHANGED_EMULATOR);
}

static bool diff_window(diff_result *result, trial *t, const capture *window, const char *path,
                        bool exact, diag *err)
{
    take *run = &t->stage.run;
    trace_file *stored = trace_open(path, err);
    if (!stored)
        return false;
    const diff_side was = {.steps = trace_steps(stored), .symbols = trace_symbols(stored)};
    const diff_side now = {.steps =
                               replay_steps(run, window->checkpoint, window->from, window->to, err),
                           .symbols = &run->symbols};
    const bool ok = diff_traces(result, was, now, run->model, exact, err);
    was.steps->close(was.steps);
    now.steps->close(now.steps);
    return ok;
}

bool compare_trace(trial *t, const capture *window, diag *err)
{
    char *path = layout_trace(&t->layout, window->name, t->machine_suffix);
    diff_result result = {};
    bool ok = true;
    if (file_exists(path))
        ok = diff_window(&result, t, window, path, compare_exactly(t), err);
    else
        compare_missing(t, window->step, window->from,
                        mem_format("trace \"%s\": there is no %s", window->name, path));
    if (ok && result.differs) {
        while (result.text.size && result.text.data[result.text.size - 1] == '\n')
            buffer_truncate(&result.text, result.text.size - 1);
        finding *found =
            finding_add(&t->played.findings, FINDING_TRACE, result.when,
                        mem_format("trace \"%s\": %s", window->name, buffer_text(&result.text)));
        found->step = window->step;
        found->origin = window->step->origin;
        found->name = window->name;
        blame_trace(t, window, path);
    }
    diff_result_free(&result);
    free(path);
    return ok;
}
