#include "report/terminal.h"

#include <string.h>

#include "base/utf8.h"
#include "machine/model.h"
#include "report/escape.h"

enum { MOST_FINDINGS = 10, MOST_UNUSED = 20, WIDEST_NAME = 60, COLUMN_GAP = 2 };

typedef enum { INK_PLAIN = 0, INK_RED = 31, INK_GREEN = 32, INK_YELLOW = 33, INK_MAGENTA = 35 } ink;

typedef struct {
    const char *text;
    ink colour;
} label;

static label label_of(const outcome *one, const outcome_run *run, const terminal_style *style)
{
    if (run->result == VERDICT_ERROR)
        return (label){"ERROR", INK_MAGENTA};
    if (style->accepting && outcome_is_declined(one))
        return (label){"declined", INK_RED};
    if (run->result == VERDICT_FAIL)
        return (label){style->accepting ? "REFUSED" : "FAIL", INK_RED};
    if (!style->accepting)
        return (label){"pass", INK_GREEN};
    if (outcome_verdict(one) != VERDICT_PASS)
        return (label){"not written", INK_PLAIN};
    return run->changes.count ? (label){"accepted", INK_YELLOW} : (label){"unchanged", INK_GREEN};
}

static void put_label(buffer *out, label word, const terminal_style *style)
{
    if (style->colour)
        buffer_printf(out, "\033[1;%dm%s\033[0m", (int)word.colour, word.text);
    else
        buffer_puts(out, word.text);
}

static void put_line(buffer *out, const char *lead, const char *text)
{
    buffer_puts(out, lead);
    escape_text(out, text, ESCAPE_TERMINAL);
    buffer_puts(out, "\n");
}

void terminal_lines(buffer *out, const char *indent, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        char *line = mem_copy(text, length - (length && text[length - 1] == '\r'));
        put_line(out, indent, line);
        free(line);
        text += length + (text[length] == '\n');
    }
}

static void put_heading(buffer *out, label word, const outcome *one, const outcome_run *run,
                        const terminal_style *style)
{
    put_label(out, word, style);
    buffer_puts(out, " ");
    escape_text(out, one->name, ESCAPE_TERMINAL);
    if (run && run->machine && one->runs.count > 1) {
        buffer_puts(out, " on ");
        escape_text(out, run->machine, ESCAPE_TERMINAL);
    }
    const bool blames = run && run->blame && run->result == VERDICT_FAIL;
    put_line(out, blames ? "   " : "", blames ? run->blame : "");
}

static void put_list(buffer *out, const char *lead, const string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        terminal_lines(out, lead, list->items[i]);
}

/* Once the cause is told, a later finding gets only its first line and what is indented under it.
 */
static void put_opening(buffer *out, const char *message)
{
    const char *end = strchr(message, '\n');
    while (end && end[1] == ' ')
        end = strchr(end + 1, '\n');
    char *opening = mem_copy(message, end ? (size_t)(end - message) : strlen(message));
    terminal_lines(out, "  ", opening);
    free(opening);
}

void terminal_failure(buffer *out, const outcome *one, const outcome_run *run,
                      const terminal_style *style)
{
    for (size_t i = 0; i < MIN(run->findings.count, MOST_FINDINGS); i++) {
        if (i > 0 && run->explanation)
            put_opening(out, run->findings.items[i].message);
        else
            terminal_lines(out, "  ", run->findings.items[i].message);
        if (i == 0 && run->explanation)
            terminal_lines(out, "  ", run->explanation);
    }
    if (run->findings.count > MOST_FINDINGS)
        buffer_printf(out, "  and %zu more; --json lists them all\n",
                      run->findings.count - MOST_FINDINGS);
    put_list(out, "  note: ", &run->notes);
    if (style->accepting)
        buffer_puts(out, "  its own checks fail, so none of its goldens were written\n");
    if (style->page)
        put_line(out, "  look:    ", style->page);
    if (run->replay)
        put_line(out, "  replay:  ", run->replay);
    if (one->accept && !style->proposing)
        put_line(out, "  intended? ", one->accept);
}

void terminal_outcome(buffer *out, const outcome *one, const terminal_style *style)
{
    for (size_t i = 0; i < one->runs.count; i++) {
        const outcome_run *run = &one->runs.items[i];
        const size_t before = out->size;
        if (run->result == VERDICT_FAIL) {
            put_heading(out, label_of(one, run, style), one, run, style);
            terminal_failure(out, one, run, style);
            put_list(out, "  would write: ", &run->changes);
        } else if (run->result == VERDICT_PASS && (run->changes.count || run->notes.count)) {
            const char *word = style->proposing ? "CHANGED" : "ACCEPTED";
            put_heading(out, (label){run->changes.count ? word : "NOTE", INK_YELLOW}, one, run,
                        style);
            put_list(out, style->proposing ? "  would write: " : "  ", &run->changes);
            put_list(out, run->changes.count ? "  note: " : "  ", &run->notes);
        }
        if (out->size > before)
            buffer_puts(out, "\n");
    }
}

static bool same_error(const outcome_run *left, const outcome_run *right)
{
    return left->error && right->error && strcmp(left->error, right->error) == 0;
}

void terminal_errors(buffer *out, const outcome *one, const terminal_style *style)
{
    bool shared = true;
    for (size_t i = 0; i < one->runs.count; i++)
        shared &= same_error(&one->runs.items[0], &one->runs.items[i]);
    for (size_t i = 0; i < (shared ? 1 : one->runs.count); i++) {
        const outcome_run *run = &one->runs.items[i];
        if (!run->error)
            continue;
        put_heading(out, label_of(one, run, style), one, shared ? nullptr : run, style);
        terminal_lines(out, "  ", run->error);
        buffer_puts(out, "\n");
    }
}

/* The summary. */

typedef struct {
    const char *machine;
    size_t width;
} column;

typedef struct {
    size_t name_width;
    LIST(column) columns;
} table;

static const outcome_run *run_on(const outcome *one, const char *machine)
{
    for (size_t i = 0; i < one->runs.count; i++)
        if (one->runs.items[i].machine && strcmp(one->runs.items[i].machine, machine) == 0)
            return &one->runs.items[i];
    return nullptr;
}

/* Gives its width. */
static size_t put_name(buffer *out, const char *name)
{
    const size_t before = out->size;
    escape_text(out, name, ESCAPE_TERMINAL);
    return utf8_count(buffer_text(out) + before, out->size - before);
}

static table measure_table(const results *all, const terminal_style *style)
{
    table shape = {.name_width = strlen("scenario")};
    buffer name = {};
    for (size_t i = 0; i < all->outcomes.count; i++) {
        buffer_truncate(&name, 0);
        const size_t width = put_name(&name, all->outcomes.items[i].name);
        shape.name_width = MAX(shape.name_width, MIN(width, WIDEST_NAME));
    }
    buffer_free(&name);
    for (size_t m = 0; model_at(m); m++) {
        column wanted = {model_at(m)->name, 0};
        for (size_t i = 0; i < all->outcomes.count; i++) {
            const outcome *one = &all->outcomes.items[i];
            const outcome_run *run = run_on(one, wanted.machine);
            if (run)
                wanted.width = MAX(wanted.width, strlen(label_of(one, run, style).text));
        }
        if (wanted.width)
            *LIST_PUSH(shape.columns) =
                (column){wanted.machine, MAX(wanted.width, strlen(wanted.machine))};
    }
    return shape;
}

static void pad(buffer *out, size_t used, size_t width)
{
    buffer_printf(out, "%*s", (int)(width - MIN(used, width) + COLUMN_GAP), "");
}

static void put_row(buffer *out, const table *shape, const outcome *one,
                    const terminal_style *style)
{
    pad(out, put_name(out, one->name), shape->name_width);
    const outcome_run *last = &one->runs.items[one->runs.count - 1];
    if (!last->machine)
        put_label(out, label_of(one, last, style), style);
    for (size_t i = 0; last->machine && i < shape->columns.count; i++) {
        const outcome_run *run = run_on(one, shape->columns.items[i].machine);
        const label word = run ? label_of(one, run, style) : (label){"-", INK_PLAIN};
        put_label(out, word, style);
        if (i + 1 < shape->columns.count)
            pad(out, strlen(word.text), shape->columns.items[i].width);
    }
    buffer_puts(out, "\n");
}

static void put_table(buffer *out, const results *all, const terminal_style *style)
{
    table shape = measure_table(all, style);
    column previous = {"scenario", shape.name_width};
    buffer_puts(out, previous.machine);
    for (size_t i = 0; i < shape.columns.count; i++) {
        pad(out, strlen(previous.machine), previous.width);
        previous = shape.columns.items[i];
        buffer_puts(out, previous.machine);
    }
    buffer_puts(out, "\n");
    for (size_t i = 0; i < all->outcomes.count; i++)
        put_row(out, &shape, &all->outcomes.items[i], style);
    buffer_puts(out, "\n");
    LIST_FREE(shape.columns);
}

static void put_unused(buffer *out, const results *all)
{
    string_list paths = {};
    results_list_unused(all, &paths);
    if (paths.count)
        buffer_puts(out, "Unused goldens, which \"zxgold accept --prune\" removes:\n");
    for (size_t i = 0; i < MIN(paths.count, MOST_UNUSED); i++)
        put_line(out, "  ", paths.items[i]);
    if (paths.count > MOST_UNUSED)
        buffer_printf(out, "  and %zu more; --json lists them all\n", paths.count - MOST_UNUSED);
    if (paths.count)
        buffer_puts(out, "\n");
    string_list_free(&paths);
}

static void put_totals(buffer *out, const results *all, const terminal_style *style)
{
    size_t counts[VERDICT_KINDS] = {};
    size_t changed = 0;
    size_t declined = 0;
    for (size_t i = 0; i < all->outcomes.count; i++) {
        const outcome *one = &all->outcomes.items[i];
        if (outcome_is_declined(one))
            declined++;
        else if (outcome_has_changes(one))
            changed++;
        else
            counts[outcome_verdict(one)]++;
    }
    if (all->shard.count)
        buffer_printf(out, "shard %u/%u, ", all->shard.number, all->shard.count);
    buffer_printf(out, "%zu scenario%s: ", all->outcomes.count,
                  all->outcomes.count == 1 ? "" : "s");
    if (style->accepting)
        buffer_printf(out, "%zu accepted, ", changed);
    buffer_printf(out, "%zu %s", counts[VERDICT_PASS], style->accepting ? "unchanged" : "passed");
    if (declined)
        buffer_printf(out, ", %zu declined", declined);
    if (counts[VERDICT_FAIL])
        buffer_printf(out, ", %zu %s", counts[VERDICT_FAIL],
                      style->accepting ? "refused" : "failed");
    if (counts[VERDICT_ERROR])
        buffer_printf(out, ", %zu error%s", counts[VERDICT_ERROR],
                      counts[VERDICT_ERROR] == 1 ? "" : "s");
    buffer_puts(out, all->errors.count ? "; the run is incomplete\n" : "\n");
}

void terminal_summary(buffer *out, const results *all, const terminal_style *style)
{
    if (all->outcomes.count)
        put_table(out, all, style);
    for (size_t i = 0; i < all->removed.count; i++)
        put_line(out, "removed ", all->removed.items[i]);
    if (all->removed.count)
        buffer_puts(out, "\n");
    put_unused(out, all);
    if (all->outcomes.count || !all->errors.count)
        put_totals(out, all, style);
}
