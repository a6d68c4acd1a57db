/* zxgold explore: a search for keys that break an invariant. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"
#include "cli/commands.h"
#include "cli/subject.h"
#include "explore/explore.h"
#include "report/escape.h"
#include "scenario/sequel.h"

enum { DEFAULT_FRAMES = 1000, PROGRESS_MILLISECONDS = 100 };

typedef struct {
    const arguments *given;
    scenario file;
    staging stage;
    playthrough played;
    LIST(key_set) keys;
    expr *goal;
    explore_options options;
    exploration result;
    int64_t progress_shown; /* when, in milliseconds */
} explore_job;

static void show_progress(void *context, const explore_progress *progress)
{
    explore_job *job = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const int64_t now = (int64_t)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
    if (now - job->progress_shown < PROGRESS_MILLISECONDS)
        return;
    job->progress_shown = now;
    if (progress->shrinking)
        fprintf(stderr, "\r\033[KShrinking: %zu presses left", progress->presses);
    else
        fprintf(stderr, "\r\033[KTry %" PRIu64 " of %" PRIu64 ": %" PRIu64 " frames, %zu addresses",
                progress->tries, progress->most_tries, progress->frames, progress->addresses);
}

static bool read_keys(explore_job *job, diag *err)
{
    const char *text = arguments_text(job->given, "keys");
    for (bool more = text; more; text++) {
        const size_t length = strcspn(text, ",");
        char *names = mem_copy(text, length);
        const bool ok = keys_parse(job->stage.run.model, names, LIST_PUSH(job->keys), err);
        free(names);
        if (!ok)
            return diag_prefix(err, "--keys");
        text += length;
        more = *text;
    }
    job->options.keys = job->keys.items;
    job->options.key_count = job->keys.count;
    return true;
}

static bool read_goal(explore_job *job, diag *err)
{
    const char *text = arguments_text(job->given, "goal");
    const expr_scope scope = stage_scope(&job->stage);
    if (text)
        job->options.goal = job->goal = expr_compile_check(text, &scope, err);
    return !text || job->goal || diag_prefix(err, "--goal");
}

static bool read_numbers(explore_job *job, diag *err)
{
    const arguments *given = job->given;
    int64_t frames = DEFAULT_FRAMES;
    int64_t seed = 1;
    int64_t tries = 0;
    explore_options *options = &job->options;
    options->shard = options->shards = 1;
    if (!arguments_number(given, "frames", 1, LIMIT_EXPLORE_FRAMES, &frames, err) ||
        !arguments_number(given, "seed", 0, INT64_MAX, &seed, err) ||
        !arguments_number(given, "tries", 1, INT64_MAX, &tries, err) ||
        !arguments_jobs(given, &options->jobs, err) ||
        !arguments_shard(given, &options->shard, &options->shards, err))
        return false;
    options->frames = (uint32_t)frames;
    options->seed = (uint64_t)seed;
    options->tries = (uint64_t)tries;
    return true;
}

static bool prepare(explore_job *job, diag *err)
{
    const char *save = arguments_text(job->given, "save");
    if (!read_numbers(job, err) || !subject_read(&job->file, job->given, err) ||
        (save && !sequel_may_save(&job->file, save, err)) ||
        !stage_prepare(&job->stage, &job->file, 0, err) || !read_keys(job, err) ||
        !read_goal(job, err) || !play(&job->played, &job->stage, &(play_options){}, err))
        return false;
    const uint32_t recorded = machine_playback_left(job->played.m);
    if (recorded >= job->options.frames)
        return diag_fail(err,
                         "the RZX supplies the keys for %u more frames, so no press in the next %u "
                         "would count; add the step {\"wait\": %u} to search from its end",
                         recorded, job->options.frames, recorded);
    return job->stage.run.end.frame + job->options.frames < LIMIT_FRAMES ||
           diag_fail(err, "the search would pass the limit of %d frames", LIMIT_FRAMES);
}

static void print_search(const explore_job *job)
{
    const exploration *result = &job->result;
    const machine_model *model = job->stage.run.model;
    if (!job->keys.count) {
        fputs(result->keys_felt ? "Keys that the program answers to:" : "No key was seen to matter",
              stdout);
        for (unsigned key = 0; key < KEY_COUNT; key++)
            if (result->keys_felt & KEY_BIT(key))
                printf(" %s", keys_name(model, key));
        puts(result->keys_read ? "" : ": the program never read the keyboard");
    }
    printf("Searched the %s from frame %u: %" PRIu64 " tries, %" PRIu64 " frames run", model->name,
           result->first_frame, result->tries, result->frames);
    if (result->addresses) /* trying single keys counts none */
        printf(", %zu addresses reached", result->addresses);
    putchar('\n');
}

static const char *presses_word(size_t count)
{
    return count == 1 ? "press" : "presses";
}

static void print_discovery(const explore_job *job)
{
    const exploration *result = &job->result;
    const discovery *found = &result->found;
    printf("FOUND %s\n", found->message);
    printf("Shrunk from %zu %s by frame %u to %zu %s by frame %u, with %" PRIu64
           " more frames run\n",
           result->unshrunk_presses, presses_word(result->unshrunk_presses), result->unshrunk_frame,
           result->presses.count, presses_word(result->presses.count), found->frame,
           result->shrink_frames);
    for (size_t i = 0; i < result->presses.count; i++) {
        const timed_press *press = &result->presses.items[i];
        buffer keys = {};
        keys_describe(&keys, job->stage.run.model, press->keys);
        printf("  frame %u: %s for %u\n", press->from, buffer_text(&keys),
               press->until - press->from);
        buffer_free(&keys);
    }
}

static bool save_discovery(const explore_job *job, const char *path, diag *err)
{
    const discovery *found = &job->result.found;
    char *description = mem_format("Found by zxgold explore: %s", found->message);
    const sequel story = {.stage = &job->stage,
                          .played = &job->played,
                          .kept_acts = job->played.acts.count,
                          .presses = &job->result.presses,
                          .end_frame = found->frame + 1,
                          .goal = found->is_goal ? expr_text(job->goal) : nullptr,
                          .description = description};
    fflush(stdout);
    const bool ok = sequel_save(&story, path, err);
    free(description);
    buffer quoted = {};
    escape_shell_path(&quoted, path);
    if (ok)
        printf("Saved %s; walk through it with: zxgold debug %s\n", path, buffer_text(&quoted));
    buffer_free(&quoted);
    return ok;
}

static int search(explore_job *job)
{
    const finding_list *findings = &job->played.findings;
    for (size_t i = 0; i < findings->count; i++)
        printf("FAIL %s: %s\n", job->file.path, findings->items[i].message);
    if (findings->count) {
        puts("The scenario fails by itself, so there was no search");
        return EXIT_DIFFERS;
    }
    if (isatty(STDERR_FILENO)) {
        job->options.on_progress = show_progress;
        job->options.context = job;
    }
    explore(&job->result, &job->stage, &job->played, &job->options);
    if (job->progress_shown)
        fputs("\r\033[K", stderr);
    print_search(job);
    if (!job->result.found.message) {
        const monitor *watcher = &job->played.watcher;
        printf("Found nothing in sequences of up to %u frames%s\n", job->options.frames,
               job->goal || watcher->invariants.count || watcher->budgets.count
                   ? ""
                   : "; with no \"always\" and no --goal, only a crash could be found");
        return EXIT_PASSED;
    }
    print_discovery(job);
    diag err;
    const char *save = arguments_text(job->given, "save");
    if (!save)
        puts("To keep it as a scenario, add --save FILE");
    return !save || save_discovery(job, save, &err) ? EXIT_DIFFERS : command_fail(&err);
}

static int run(const arguments *given)
{
    explore_job *job = mem_alloc(sizeof *job);
    job->given = given;
    diag err;
    const int status = prepare(job, &err) ? search(job) : command_fail(&err);
    exploration_free(&job->result);
    expr_free(job->goal);
    LIST_FREE(job->keys);
    playthrough_free(&job->played);
    stage_free(&job->stage);
    scenario_free(&job->file);
    free(job);
    return status;
}

static const option_spec options[] = {
    {"keys", "KEYS", "The keys to press, such as O,P,SPACE (default: those that it reads)"},
    {"frames", "N", "The longest sequence (default: 1000)"},
    {"goal", "EXPR", "Also stop when this holds at the end of a frame"},
    {"save", "FILE", "Write what is found as a scenario"},
    {"tries", "N", "Give up after N sequences (default: a few seconds' worth)"},
    {"seed", "S", "Another seed gives another search (default: 1)"},
    {"jobs", "N", "Threads; the result is the same with any number (default: all cores)"},
    {"shard", "K/N", "Do part K of N of the search"},
    SUBJECT_OPTIONS,
    {0},
};

const command explore_command = {
    .name = "explore",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Search for keys that break an invariant\n"
               "It starts where the scenario's steps end, and shrinks what it finds.\n"
               "Exit status: 1 if it finds a fault or meets the goal, 0 if not.",
    .options = options,
    .example = "zxgold explore scenarios/hunt.json --keys O,P,SPACE --save scenarios/found.json",
    .run = run,
};
