#include "cli/reporter.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "report/ci.h"
#include "report/json.h"
#include "report/outbox.h"
#include "report/page.h"

enum { PROGRESS_MILLISECONDS = 100 };

static bool variable_is(const char *name, const char *wanted)
{
    const char *value = getenv(name);
    return strcmp(value ? value : "", wanted) == 0;
}

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !variable_is("TERM", "dumb");
}

static bool wants_colour(FILE *stream)
{
    return is_terminal(stream) && variable_is("NO_COLOR", "");
}

void reporter_list_operands(const arguments *given, const char *otherwise, string_list *paths)
{
    for (size_t i = 0; i < given->operands.count; i++)
        string_list_take(paths, mem_string(given->operands.items[i]));
    if (!paths->count)
        string_list_take(paths, mem_string(otherwise));
}

void reporter_add_error(reporter *r, const diag *err)
{
    string_list_take(&r->all.errors, mem_string(err->text));
}

/* If this run is killed, the last one's JUnit file must not pass for its own. */
static bool clear_junit(const char *path, diag *err)
{
    if (path && (!*path || path_has_extension(path, ".json") || file_is_folder(path)))
        return diag_fail(err, "--junit takes the name of an XML file to write, not \"%s\"", path);
    return !path || file_is_link(path) || !file_is_regular(path) || file_remove(path, err);
}

bool reporter_start(reporter *r, const arguments *given, shard_label shard)
{
    const char *out = arguments_has(given, "out") ? arguments_text(given, "out") : OUTBOX_DEFAULT;
    *r = (reporter){
        .given = given,
        .all.shard = shard,
        .outbox = shard.count ? outbox_of_shard(out, shard.number, shard.count) : path_clean(out),
        .shows_progress = is_terminal(stderr),
    };
    r->page = path_join(r->outbox, OUTBOX_PAGE);
    r->style = (terminal_style){.colour = wants_colour(stdout), .page = r->page};
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    signal(SIGPIPE, SIG_IGN); /* under `| head`, the reports are still written */

    diag err;
    r->has_junit = clear_junit(arguments_text(given, "junit"), &err);
    r->has_outbox = *out && (!file_exists(out) || file_is_folder(out));
    if (!r->has_outbox)
        diag_set(&err, "--out takes a folder, not \"%s\"", out);
    const bool ok = r->has_outbox && outbox_clear(r->outbox, &err) && r->has_junit;
    r->has_junit &= arguments_has(given, "junit");
    if (!ok)
        reporter_add_error(r, &err);
    return ok;
}

static void erase_progress(reporter *r)
{
    if (r->progress_is_up)
        fputs("\r\033[K", stderr);
    r->progress_is_up = false;
}

void reporter_show_progress(void *context, size_t done, size_t failed, size_t count)
{
    reporter *r = context;
    if (!r->shows_progress)
        return;
    const int64_t now = clock_milliseconds();
    if (done == count) {
        erase_progress(r);
    } else if (!r->progress_is_up || now - r->progress_time >= PROGRESS_MILLISECONDS) {
        fprintf(stderr, "\r%zu/%zu scenarios, %zu failed\033[K", done, count, failed);
        r->progress_is_up = true;
        r->progress_time = now;
    }
}

static void print_to(reporter *r, FILE *stream, buffer *text)
{
    if (text->size) {
        erase_progress(r);
        fwrite(text->data, 1, text->size, stream);
        fflush(stream);
    }
    buffer_free(text);
}

void reporter_print(reporter *r, buffer *text)
{
    if (arguments_has(r->given, "json"))
        buffer_free(text);
    print_to(r, stdout, text);
}

void reporter_show_outcome(void *context, const outcome *one)
{
    reporter *r = context;
    buffer text = {};
    terminal_outcome(&text, one, &r->style);
    reporter_print(r, &text);
    if (outcome_verdict(one) == VERDICT_ERROR) {
        terminal_errors(&text, one, &(terminal_style){.colour = wants_colour(stderr)});
        print_to(r, stderr, &text);
    }
}

/* Frees the bytes. */
static void write_to_outbox(reporter *r, const char *name, buffer *bytes)
{
    diag err;
    if (r->has_outbox && !outbox_write(r->outbox, name, bytes, &err))
        reporter_add_error(r, &err);
    buffer_free(bytes);
}

void reporter_write_page(reporter *r)
{
    buffer text = {};
    page_write(&text, &r->all);
    write_to_outbox(r, OUTBOX_PAGE, &text);
}

static void write_files(reporter *r)
{
    const results *all = &r->all;
    buffer text = {};
    if (arguments_has(r->given, "report") ||
        (all->outcomes.count && results_verdict(all) != VERDICT_PASS))
        reporter_write_page(r);
    if (r->has_junit) {
        diag err;
        ci_junit(&text, all);
        if (!file_write(arguments_text(r->given, "junit"), text.data, text.size, &err))
            reporter_add_error(r, &err);
        buffer_free(&text);
    }
    if (all->shard.count && !all->accepting) {
        json_write_results(&text, all, true);
        write_to_outbox(r, OUTBOX_RESULTS, &text);
    }
}

int reporter_finish(reporter *r)
{
    const bool json = arguments_has(r->given, "json");
    write_files(r);
    buffer text = {};
    if (arguments_has(r->given, "github") || variable_is("GITHUB_ACTIONS", "true")) {
        ci_annotations(&text, &r->all, getenv("GITHUB_WORKSPACE"));
        print_to(r, json ? stderr : stdout, &text);
    }
    if (json)
        json_write_results(&text, &r->all, false);
    else
        terminal_summary(&text, &r->all, &r->style);
    print_to(r, stdout, &text);
    for (size_t i = 0; i < r->all.errors.count; i++)
        terminal_lines(&text, "zxgold: ", r->all.errors.items[i]);
    print_to(r, stderr, &text);

    const int status = (int)results_verdict(&r->all);
    results_free(&r->all);
    free(r->page);
    free(r->outbox);
    return status;
}
