/* zxgold merge */
#include "batch/merge.h"
#include "cli/commands.h"
#include "cli/reporter.h"
#include "report/outbox.h"

static int run_merge(const arguments *given)
{
    const char *out = arguments_text(given, "out");
    string_list paths = {};
    reporter_list_operands(given, out ? out : OUTBOX_DEFAULT, &paths);
    results merged = {};
    merge_shards(&merged, &paths); /* before the output folder is cleared, as they may be in it */
    string_list_free(&paths);

    reporter report;
    if (reporter_start(&report, given, (shard_label){}))
        report.all = merged;
    else
        results_free(&merged);
    for (size_t i = 0; i < report.all.outcomes.count; i++)
        reporter_show_outcome(&report, &report.all.outcomes.items[i]);
    return reporter_finish(&report);
}

static const option_spec options[] = {REPORTER_OPTIONS, {0}};

const command merge_command = {
    .name = "merge",
    .operands = "[PATH...]",
    .most_operands = -1,
    .summary = "Join the results of zxgold test --shard into one report\n"
               "Each PATH is a shard's results.json, what it printed with --json, or a folder to\n"
               "search for results.json; the default is the output folder.",
    .options = options,
    .example = "zxgold merge downloaded-shards --junit results.xml",
    .run = run_merge,
};
