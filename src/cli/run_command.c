/* zxgold run: one run with no goldens, and whatever the user wants to see of it. */
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/subject.h"
#include "engine/film.h"
#include "format/png_file.h"
#include "format/snapshot.h"
#include "profile/profile.h"
#include "scenario/play.h"
#include "trace/file.h"

enum { BARE_PROGRAM_FRAMES = 500, STEP_BATCH = 512 };

typedef struct {
    const arguments *given;
    scenario file;
    staging stage;
    playthrough played;
    LIST(expr *) prints;
    int64_t film_first, film_last;
    file_draft trace_draft;
    trace_writer *trace;
    z80_step steps[STEP_BATCH];
} run_job;

static void on_launch(void *context, machine *m)
{
    run_job *job = context;
    if (job->trace) {
        m->loop = LOOP_TRACE;
        m->steps = job->steps;
        m->step_room = STEP_BATCH;
    }
}

static void on_stop(void *context, machine *m, unsigned stop)
{
    run_job *job = context;
    (void)stop;
    if (job->trace)
        trace_writer_add(job->trace, m->steps, m->step_count);
    m->step_count = 0;
}

static bool compile_prints(run_job *job, diag *err)
{
    const expr_scope scope = stage_scope(&job->stage);
    for (size_t i = 0; i < job->given->options.count; i++) {
        const given_option *option = &job->given->options.items[i];
        if (strcmp(option->name, "print") != 0)
            continue;
        expr *value = expr_compile(option->value, &scope, err);
        if (!value)
            return diag_prefix(err, "--print");
        *LIST_PUSH(job->prints) = value;
    }
    return true;
}

/* A name with another extension would mislead whatever opens the file, or be the program's own. */
static bool check_output_names(const arguments *given, diag *err)
{
    static const struct {
        const char *option, *content, *extension;
    } outputs[] = {
        {"png", "a PNG", ".png"}, {"snapshot", "an SZX", ".szx"}, {"film", "a GIF", ".gif"}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = arguments_text(given, outputs[i].option);
        if (path && !path_has_extension(path, outputs[i].extension) && strchr(path_name(path), '.'))
            return diag_fail(err, "--%s writes %s, so %s should end in %s", outputs[i].option,
                             outputs[i].content, path, outputs[i].extension);
    }
    const char *trace = arguments_text(given, "trace");
    return !trace || !file_is_same(trace, given->operands.items[0]) ||
           diag_fail(err, "--trace would write over %s, the file to run", trace);
}

static bool read_film_options(run_job *job, diag *err)
{
    const char *path = arguments_text(job->given, "film");
    job->film_last = LIMIT_FRAMES;
    if (!path && arguments_has(job->given, "film-frames"))
        return diag_fail(err, "--film-frames needs --film FILE");
    return arguments_range(job->given, "film-frames", LIMIT_FRAMES, &job->film_first,
                           &job->film_last, err);
}

static bool play_job(run_job *job, diag *err)
{
    const arguments *given = job->given;
    int64_t frames = BARE_PROGRAM_FRAMES;
    if (!arguments_number(given, "frames", 0, LIMIT_FRAMES, &frames, err) ||
        !check_output_names(given, err) || !read_film_options(job, err) ||
        !subject_read(&job->file, given, err) || !stage_prepare(&job->stage, &job->file, 0, err) ||
        !compile_prints(job, err))
        return false;
    if (arguments_has(given, "trace")) {
        if (!file_draft_open(&job->trace_draft, arguments_text(given, "trace"), err))
            return false;
        job->trace = trace_writer_open(job->trace_draft.stream, job->stage.run.model,
                                       &job->stage.run.symbols);
    }
    const play_options options = {
        .has_frames = arguments_has(given, "frames") || !job->file.document,
        .frames = (uint32_t)frames,
        .last_picture = arguments_has(given, "png"),
        .on_launch = on_launch,
        .on_stop = on_stop,
        .context = job,
    };
    const bool ok = play(&job->played, &job->stage, &options, err);
    if (job->trace)
        trace_writer_close(job->trace);
    return ok && (!job->trace || file_draft_commit(&job->trace_draft, err));
}

static bool write_png(const run_job *job, const char *path, diag *err)
{
    const observations *seen = &job->played.seen;
    picture *last = capture_picture(&seen->captures.items[seen->captures.count - 1]);
    const bool ok = png_save(last, path, err);
    free(last);
    return ok;
}

static bool write_film(run_job *job, const char *path, diag *err)
{
    const uint32_t frames = MAX(presses_first_frame(&job->played.m->state), 1);
    if (job->film_first >= frames)
        return diag_fail(err,
                         "--film-frames: the run ends with frame %u; lengthen it with --frames",
                         frames - 1);
    return film_save(&job->stage.run, (uint32_t)job->film_first,
                     (uint32_t)MIN(job->film_last, frames - 1), path, err);
}

/* With --print, standard output is for the values alone. */
static bool write_profile(run_job *job, diag *err)
{
    const char *chosen = arguments_text(job->given, "profile-file");
    char *stem = path_stem(job->file.path);
    char *path = chosen ? mem_string(chosen) : mem_format("zxgold-out/callgrind.out.%s", stem);
    profile measured;
    buffer text = {};
    bool ok = profile_measure(&measured, &job->stage.run, err);
    if (ok) {
        profile_callgrind(&text, &measured);
        ok = file_write(path, text.data, text.size, err);
    }
    if (ok) {
        buffer_truncate(&text, 0);
        profile_describe(&text, &measured);
        fprintf(job->prints.count ? stderr : stdout,
                "%sFor KCachegrind or callgrind_annotate: %s\n", buffer_text(&text), path);
    }
    buffer_free(&text);
    profile_free(&measured);
    free(path);
    free(stem);
    return ok;
}

static void print_text(const machine *m)
{
    buffer text = {};
    machine_describe_text(m, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static bool print_values(const run_job *job, diag *err)
{
    const machine *m = job->played.m;
    for (size_t i = 0; i < job->prints.count; i++) {
        const expr *print = job->prints.items[i];
        int64_t value;
        if (!expr_eval(print, m, m->state.now.frame, &value)) {
            buffer why = {};
            expr_explain(&why, print, m, m->state.now.frame);
            diag_set(err, "--print %s: %s", expr_text(print), buffer_text(&why));
            buffer_free(&why);
            return false;
        }
        printf("%" PRId64 "\n", value);
    }
    return true;
}

static bool show_results(run_job *job, diag *err)
{
    const playthrough *played = &job->played;
    const char *png = arguments_text(job->given, "png");
    const char *film = arguments_text(job->given, "film");
    const bool profiled =
        arguments_has(job->given, "profile") || arguments_has(job->given, "profile-file");
    const char *snapshot = arguments_text(job->given, "snapshot");
    if (job->file.machines.count > 1)
        fprintf(stderr, "note: ran on the %s only; --machine chooses another\n",
                job->stage.run.model->name);
    for (size_t i = 0; i < played->findings.count; i++)
        fprintf(stderr, "FAIL %s: %s\n", job->file.path, played->findings.items[i].message);
    for (size_t i = 0; i < played->notes.count; i++)
        fprintf(stderr, "note: %s\n", played->notes.items[i]);
    if (arguments_has(job->given, "text"))
        print_text(played->m);
    return (!png || write_png(job, png, err)) &&
           (!snapshot || snapshot_save_file(played->m, snapshot, err)) &&
           (!film || write_film(job, film, err)) && (!profiled || write_profile(job, err)) &&
           print_values(job, err);
}

static int run(const arguments *given)
{
    run_job *job = mem_alloc(sizeof *job);
    job->given = given;
    diag err;
    int status;
    if (play_job(job, &err) && show_results(job, &err))
        status = job->played.findings.count ? EXIT_DIFFERS : EXIT_PASSED;
    else
        status = command_fail(&err);
    for (size_t i = 0; i < job->prints.count; i++)
        expr_free(job->prints.items[i]);
    LIST_FREE(job->prints);
    file_draft_discard(&job->trace_draft);
    playthrough_free(&job->played);
    stage_free(&job->stage);
    scenario_free(&job->file);
    free(job);
    return status;
}

static const option_spec options[] = {
    {"frames", "N", "Run exactly N frames (a bare program: 500)"},
    SUBJECT_OPTIONS,
    {"png", "FILE", "Write the last picture"},
    {"trace", "FILE", "Write a trace of the whole run"},
    {"snapshot", "FILE", "Write the final state as an .szx"},
    {"film", "FILE", "Write the run as an animated GIF"},
    {"film-frames", "A-B", "Film only these frames"},
    {"profile", nullptr, "Print T-states by routine, the worst frame and missed interrupts"},
    {"profile-file", "FILE", "Where its Callgrind file goes (default: in zxgold-out)"},
    {"text", nullptr, "Print the screen as text"},
    {"print", "EXPR", "Print a value at the end; may be repeated"},
    {0},
};

const command run_command = {
    .name = "run",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a scenario or a bare program, without goldens",
    .options = options,
    .example = "zxgold run game.tap --frames 200 --png title.png --print 'peek(23672)'",
    .run = run,
};
