#include "report/evidence.h"

#include <string.h>

#include "base/path.h"
#include "explain/explain.h"
#include "format/png_file.h"
#include "format/wav.h"
#include "report/difference.h"
#include "report/escape.h"
#include "report/exhibit.h"
#include "report/outbox.h"

/* Where one run's files go. */
typedef struct {
    outcome_run *run;
    const trial *t;
    const char *outbox, *scenario_name;
    bool stuck; /* a write has failed */
} drop_point;

/* Frees the bytes. A file that cannot be written does not change the verdict. */
static void leave_file(drop_point *drop, const char *name, const char *ending, buffer *bytes)
{
    const char *machine_name = drop->t->machine_suffix;
    char *below = mem_format("%s/%s%s%s.%s", drop->scenario_name, name, machine_name ? "." : "",
                             machine_name ? machine_name : "", ending);
    diag err;
    if (outbox_write(drop->outbox, below, bytes, &err)) {
        string_list_take(&drop->run->files, path_join(drop->outbox, below));
    } else if (!drop->stuck) {
        string_list_take(&drop->run->notes, mem_string(err.text));
        drop->stuck = true;
    }
    free(below);
    buffer_free(bytes);
}

static void leave_pictures(drop_point *drop, const finding *found)
{
    buffer bytes = {};
    png_encode(found->actual, &bytes);
    leave_file(drop, found->name, "actual.png", &bytes);
    if (!found->expected)
        return;
    png_encode(found->expected, &bytes);
    leave_file(drop, found->name, "expected.png", &bytes);
    difference_encode(&bytes, found);
    leave_file(drop, found->name, "diff.png", &bytes);
}

static void leave_sound(drop_point *drop, const observations *seen, const char *name,
                        const sound_log *log, const char *ending)
{
    const capture *window = observed_capture(seen, CAPTURE_SOUND, name);
    if (!window)
        return;
    buffer bytes = {};
    wav_encode(log, drop->t->stage.run.model, window->from,
               MAX(window->to.frame - window->from.frame, 1), &bytes);
    leave_file(drop, name, ending, &bytes);
}

static void leave_files(drop_point *drop, const finding *found)
{
    const trial *t = drop->t;
    if (found->actual)
        leave_pictures(drop, found);
    if (found->kind == FINDING_SOUND) {
        leave_sound(drop, &t->played.seen, found->name, &found->actual_sound, "actual.wav");
        leave_sound(drop, &t->accepted.seen, found->name, &found->expected_sound, "expected.wav");
    }
}

static outcome_finding describe_finding(const finding *found, const char *scenario_path)
{
    return (outcome_finding){
        .kind = mem_string(finding_kind_name(found->kind)),
        .message = mem_string(found->message),
        .file = mem_string(found->origin.file ? found->origin.file : scenario_path),
        .line = found->origin.line,
        .step = found->origin.step,
        .frame = found->frame,
    };
}

static char *replay_command(const char *scenario_path, const trial *t, uint32_t frame)
{
    buffer text = {};
    buffer_puts(&text, "zxgold debug ");
    escape_shell_path(&text, scenario_path);
    if (t->machine_suffix)
        buffer_printf(&text, " --machine %s", t->machine_suffix);
    buffer_printf(&text, " --frame %u", frame);
    return buffer_take_text(&text);
}

void evidence_gather(outcome_run *run, const outcome *one, trial *t,
                     const evidence_options *options)
{
    const finding_list *findings = &t->played.findings;
    string_list_copy(&run->notes, &t->played.notes);
    if (!findings->count)
        return;

    run->result = VERDICT_FAIL;
    drop_point drop = {.run = run, .t = t, .outbox = options->outbox, .scenario_name = one->name};
    for (size_t i = 0; i < findings->count; i++) {
        *LIST_PUSH(run->findings) = describe_finding(&findings->items[i], one->path);
        leave_files(&drop, &findings->items[i]);
    }

    explanation explained = {};
    if (options->judged) {
        buffer blame = {};
        trial_describe_blame(t, &blame);
        run->blame = blame.size ? mem_string(buffer_text(&blame)) : nullptr;
        buffer_free(&blame);
    }
    explain_trial(&explained, t);
    if (explained.text.size)
        run->explanation = mem_string(buffer_text(&explained.text));
    if (!explained.has_frame)
        explained.frame = findings->items[0].frame;
    run->replay = replay_command(one->path, t, explained.frame);
    run->exhibit = exhibit_make(t, &explained, options->with_film);
    explanation_free(&explained);
}
