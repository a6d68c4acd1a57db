/* zxgold test */
#include "base/file.h"
#include "cli/batch_session.h"
#include "cli/commands.h"

static void run_with_coverage(batch_session *session, const char *path)
{
    coverage covered = {};
    buffer text = {};
    diag err;
    session->request.covered = &covered;
    batch_session_run(session);
    const coverage_totals lines = coverage_write(&text, &covered);
    coverage_free(&covered);
    if (session->interrupt) {
        buffer_free(&text);
    } else if (!lines.found && session->request.count) {
        diag_set(&err, "--coverage: no scenario has source lines that can be read; they come with "
                       "an .asm program, or with an .sld, .map or .noi in \"symbols\"");
        reporter_add_error(&session->report, &err);
    } else if (file_write(path, buffer_text(&text), text.size, &err)) {
        buffer_truncate(&text, 0);
        buffer_printf(&text, "%zu of %zu source lines ran: %s\n", lines.hit, lines.found, path);
        reporter_print(&session->report, &text);
    } else {
        buffer_free(&text);
        reporter_add_error(&session->report, &err);
    }
}

static int run_test(const arguments *given)
{
    batch_session session;
    const bool started = batch_session_start(&session, given, JOB_TEST);
    if (started && arguments_has(given, "coverage"))
        run_with_coverage(&session, arguments_text(given, "coverage"));
    else if (started)
        batch_session_run(&session);
    return batch_session_finish(&session);
}

static const option_spec options[] = {
    BATCH_OPTIONS,
    {"run-id", "ID", "Label a shard, so that merge refuses one from another run"},
    {"coverage", "FILE", "Write which source lines ran, as an lcov tracefile"},
    REPORTER_OPTIONS,
    {0},
};

const command test_command = {
    .name = "test",
    .operands = "[PATH...]",
    .most_operands = -1,
    .summary = "Run scenarios and compare them with their goldens\n"
               "Each PATH is a scenario or a folder of them; the default is scenarios.",
    .options = options,
    .example = "zxgold test scenarios/pong --junit results.xml",
    .run = run_test,
};
