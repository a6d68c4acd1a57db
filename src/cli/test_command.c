/* zxgold test */
#include "cli/batch_session.h"
#include "cli/commands.h"

static int run_test(const arguments *given)
{
    batch_session session;
    if (batch_session_start(&session, given, JOB_TEST))
        batch_session_run(&session);
    return batch_session_finish(&session);
}

static const option_spec options[] = {
    BATCH_OPTIONS,
    {"run-id", "ID", "Label a shard, so that merge refuses one from another run"},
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
