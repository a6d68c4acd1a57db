/* zxgold trace show and zxgold trace diff. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "cli/commands.h"
#include "diff/diff.h"
#include "trace/open.h"
#include "trace/show.h"

static bool open_operand(opened_trace *out, const arguments *given, size_t index, diag *err)
{
    const char *path = given->operands.items[index];
    const bool piped = strcmp(path, "-") == 0;
    FILE *in = piped ? stdin : fopen(path, "rbe");
    if (!in)
        return diag_fail(err, "%s: %s", path, strerror(errno));
    if (!trace_open_any(out, in, piped ? "standard input" : path, err))
        return false;
    for (size_t i = 0; i < given->options.count; i++)
        if (strcmp(given->options.items[i].name, "symbols") == 0 &&
            !trace_add_symbols(out, given->options.items[i].value, err))
            return false;
    return true;
}

static bool choose_steps(show_options *chosen, const opened_trace *trace, const arguments *given,
                         diag *err)
{
    int64_t frames[] = {0, UINT32_MAX};
    int64_t addresses[] = {0, UINT16_MAX};
    if (!arguments_range(given, "frames", UINT32_MAX, &frames[0], &frames[1], err) ||
        !arguments_range(given, "address", UINT16_MAX, &addresses[0], &addresses[1], err))
        return false;
    if (!trace->model && arguments_has(given, "frames"))
        return diag_fail(err, "--frames: another emulator's trace does not tell its frames");
    *chosen = (show_options){.first_frame = (uint32_t)frames[0],
                             .last_frame = (uint32_t)frames[1],
                             .first_address = (uint16_t)addresses[0],
                             .last_address = (uint16_t)addresses[1],
                             .with_display = arguments_has(given, "display"),
                             .json = arguments_has(given, "json")};
    const char *name = arguments_text(given, "symbol");
    return !name || (chosen->routine = symbols_find(trace->symbols, name, err)) ||
           diag_prefix(err, "--symbol");
}

static int show(const arguments *given)
{
    opened_trace trace = {};
    show_options chosen;
    diag err;
    const bool ok = open_operand(&trace, given, 0, &err) &&
                    choose_steps(&chosen, &trace, given, &err) &&
                    trace_show(stdout, &trace, &chosen, &err);
    trace_close_any(&trace);
    return ok ? EXIT_PASSED : command_fail(&err);
}

static bool skip_to_start(opened_trace *trace, const char *text, diag *err)
{
    return !text || trace_start_at(trace, text, err) || diag_prefix(err, "--from");
}

static bool compare(diff_result *result, opened_trace *was, opened_trace *now,
                    const arguments *given, diag *err)
{
    if (strcmp(given->operands.items[0], "-") == 0 && strcmp(given->operands.items[1], "-") == 0)
        return diag_fail(err, "only one of the traces can come from standard input");
    if (!open_operand(was, given, 0, err) || !open_operand(now, given, 1, err))
        return false;
    if (!was->model)
        trace_borrow_symbols(was, now);
    if (!now->model)
        trace_borrow_symbols(now, was);
    const char *from = arguments_text(given, "from");
    if (!skip_to_start(was, from, err) || !skip_to_start(now, from, err))
        return false;
    const diff_side old = {was->steps, was->symbols};
    const diff_side new = {now->steps, now->symbols};
    if (arguments_has(given, "exact") || !was->model || !now->model)
        return diff_exact(result, old, new, err);
    return diff_aligned(result, old, new, now->model, arguments_has(given, "display"), err);
}

static void print_verdict(const diff_result *result, bool imported, const arguments *given)
{
    fputs(buffer_text(&result->text), stdout);
    if (result->differs && imported && !result->compared && !arguments_has(given, "from"))
        puts("if the two begin at different points, start both at one with --from ADDR");
    if (result->differs)
        return;
    const char *proviso =
        arguments_has(given, "exact") ? "" : ", apart from any timing and moved addresses";
    printf("%" PRIu64 " steps are the same%s\n", result->compared,
           imported ? " in all that both traces tell" : proviso);
}

static int diff(const arguments *given)
{
    opened_trace was = {};
    opened_trace now = {};
    diff_result result = {};
    diag err;
    int status = EXIT_BAD_INPUT;
    if (compare(&result, &was, &now, given, &err)) {
        print_verdict(&result, !was.model || !now.model, given);
        status = result.differs ? EXIT_DIFFERS : EXIT_PASSED;
    } else {
        command_fail(&err);
    }
    diff_result_free(&result);
    trace_close_any(&was);
    trace_close_any(&now);
    return status;
}

static const option_spec show_options_list[] = {
    {"frames", "A-B", "Only these frames"},
    {"address", "A-B", "Only instructions at these addresses"},
    {"symbol", "NAME", "Only instructions from this label up to the next"},
    {"json", nullptr, "Write JSON Lines"},
    {"display", nullptr, "ZX81: show the display driver too"},
    {"symbols", "FILE", "Names for a trace that has none; may be repeated"},
    {0},
};

const command trace_show_command = {
    .name = "trace show",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a trace, one instruction a line\n"
               "FILE is a .zxt, a MAME or SkoolKit trace, or - for standard input.",
    .options = show_options_list,
    .example = "zxgold trace show traces/pong/04-return/rally.zxt --symbol move_ball",
    .run = show,
};

static const option_spec diff_options_list[] = {
    {"exact", nullptr, "Compare every field, and stop at the first difference"},
    {"from", "ADDR", "Start each trace where it first reaches this address or label"},
    {"display", nullptr, "ZX81: compare the display driver too (--exact always does)"},
    {"symbols", "FILE", "Names for a trace that has none; may be repeated"},
    {0},
};

const command trace_diff_command = {
    .name = "trace diff",
    .operands = "WAS NOW",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Compare two traces, across a rebuild or exactly\n"
               "Each is a .zxt, a MAME or SkoolKit trace, or - for standard input.",
    .options = diff_options_list,
    .example = "zxgold trace diff before.zxt after.zxt",
    .run = diff,
};
