#include "report/ci.h"

#include <string.h>

#include "base/path.h"
#include "report/escape.h"
#include "report/terminal.h"

static void describe_failure(buffer *out, const outcome *one, const outcome_run *run)
{
    if (run->blame)
        terminal_lines(out, "", run->blame);
    terminal_failure(out, one, run, &(terminal_style){});
}

/* JUnit. */

static void put_attribute(buffer *out, const char *name, const char *text)
{
    char *line = mem_copy(text, strcspn(text, "\n"));
    buffer_printf(out, " %s=\"", name);
    escape_text(out, line, ESCAPE_XML);
    buffer_puts(out, "\"");
    free(line);
}

static void put_problem(buffer *out, const char *element, const char *kind, const char *message,
                        const char *text)
{
    buffer_printf(out, "      <%s", element);
    put_attribute(out, "type", kind);
    put_attribute(out, "message", message);
    buffer_puts(out, ">");
    escape_text(out, text, ESCAPE_XML);
    buffer_printf(out, "</%s>\n", element);
}

/* GitLab and Jenkins show the files that are named in this form. */
static void put_attachments(buffer *out, const string_list *files)
{
    if (!files->count)
        return;
    buffer_puts(out, "      <system-out>");
    for (size_t i = 0; i < files->count; i++) {
        buffer_puts(out, "[[ATTACHMENT|");
        escape_text(out, files->items[i], ESCAPE_XML);
        buffer_puts(out, "]]\n");
    }
    buffer_puts(out, "</system-out>\n");
}

static void put_case(buffer *out, const outcome *one, const outcome_run *run)
{
    buffer_puts(out, "    <testcase");
    put_attribute(out, "name", one->name);
    put_attribute(out, "classname", run->machine ? run->machine : "zxgold");
    put_attribute(out, "file", one->path);
    if (run->result == VERDICT_PASS) {
        buffer_puts(out, "/>\n");
        return;
    }
    buffer_puts(out, ">\n");
    if (run->result == VERDICT_ERROR) {
        put_problem(out, "error", "error", run->error, run->error);
    } else {
        buffer text = {};
        describe_failure(&text, one, run);
        put_problem(out, "failure", run->findings.items[0].kind, run->findings.items[0].message,
                    buffer_text(&text));
        buffer_free(&text);
    }
    put_attachments(out, &run->files);
    buffer_puts(out, "    </testcase>\n");
}

void ci_junit(buffer *out, const results *all)
{
    size_t counts[VERDICT_KINDS] = {[VERDICT_ERROR] = all->errors.count};
    for (size_t i = 0; i < all->outcomes.count; i++)
        for (size_t r = 0; r < all->outcomes.items[i].runs.count; r++)
            counts[all->outcomes.items[i].runs.items[r].result]++;
    char *totals = mem_format("name=\"zxgold\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                              counts[VERDICT_PASS] + counts[VERDICT_FAIL] + counts[VERDICT_ERROR],
                              counts[VERDICT_FAIL], counts[VERDICT_ERROR]);
    buffer_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "  <testsuite %s skipped=\"0\">\n",
                  totals, totals);
    free(totals);
    for (size_t i = 0; i < all->outcomes.count; i++)
        for (size_t r = 0; r < all->outcomes.items[i].runs.count; r++)
            put_case(out, &all->outcomes.items[i], &all->outcomes.items[i].runs.items[r]);
    for (size_t i = 0; i < all->errors.count; i++) {
        buffer_printf(out, "    <testcase name=\"batch error %zu\" classname=\"zxgold\">\n", i + 1);
        put_problem(out, "error", "batch", all->errors.items[i], all->errors.items[i]);
        buffer_puts(out, "    </testcase>\n");
    }
    buffer_puts(out, "  </testsuite>\n</testsuites>\n");
}

/* GitHub. */

typedef struct {
    const char *workspace, *title;
    const char *file; /* or nullptr */
    uint32_t line;    /* or 0 */
} annotation;

static char *path_in_workspace(const char *path, const char *workspace)
{
    char *real = realpath(path, nullptr);
    char *root = workspace ? realpath(workspace, nullptr) : nullptr;
    const bool inside = real && root && path_is_within(real, root);
    char *shown = mem_string(inside ? real + strlen(root) + (real[strlen(root)] == '/') : path);
    free(root);
    free(real);
    return shown;
}

static void annotate(buffer *out, annotation at, const char *message)
{
    buffer_puts(out, "::error ");
    if (at.file) {
        char *path = path_in_workspace(at.file, at.workspace);
        buffer_puts(out, "file=");
        escape_text(out, path, ESCAPE_GITHUB_PROPERTY);
        buffer_printf(out, ",line=%u,", MAX(at.line, 1));
        free(path);
    }
    buffer_puts(out, "title=");
    escape_text(out, at.title, ESCAPE_GITHUB_PROPERTY);
    buffer_puts(out, "::");
    escape_text(out, message, ESCAPE_GITHUB_MESSAGE);
    buffer_puts(out, "\n");
}

/* An error about a line of the scenario starts "PATH:LINE:". */
static uint32_t line_of_error(const char *error, const char *path)
{
    const size_t length = strlen(path);
    if (strncmp(error, path, length) != 0 || error[length] != ':')
        return 0;
    return (uint32_t)strtoul(error + length + 1, nullptr, 10);
}

/* GitHub shows only ten for a step of a job, so a run has one, at the first line to blame. */
static void annotate_run(buffer *out, const outcome *one, const outcome_run *run,
                         const char *workspace)
{
    char *title = run->machine && one->runs.count > 1
                      ? mem_format("%s on %s", one->name, run->machine)
                      : mem_string(one->name);
    annotation at = {.workspace = workspace, .title = title, .file = one->path};
    buffer text = {};
    if (run->result == VERDICT_ERROR) {
        at.line = line_of_error(run->error, one->path);
        buffer_puts(&text, run->error);
    } else {
        for (size_t i = 0; !at.line && i < run->findings.count; i++) {
            at.file = run->findings.items[i].file;
            at.line = run->findings.items[i].line;
        }
        describe_failure(&text, one, run);
        buffer_truncate(&text, text.size - 1);
    }
    annotate(out, at, buffer_text(&text));
    buffer_free(&text);
    free(title);
}

void ci_annotations(buffer *out, const results *all, const char *workspace)
{
    for (size_t i = 0; i < all->errors.count; i++)
        annotate(out, (annotation){.title = "zxgold"}, all->errors.items[i]);
    for (size_t i = 0; i < all->outcomes.count; i++) {
        const outcome *one = &all->outcomes.items[i];
        for (size_t r = 0; r < one->runs.count; r++)
            if (one->runs.items[r].result != VERDICT_PASS)
                annotate_run(out, one, &one->runs.items[r], workspace);
    }
}
