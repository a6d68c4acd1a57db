#include "cli/batch_session.h"

#include <signal.h>
#include <string.h>

#include "batch/unused.h"
#include "report/outbox.h"

enum { DEFAULT_SECONDS = 300, MOST_SECONDS = 1000000 };

static bool choose_scenarios(batch_session *s, const arguments *given, diag *err)
{
    string_list paths = {};
    string_list patterns = {};
    reporter_list_operands(given, "scenarios", &paths);
    for (size_t i = 0; i < given->options.count; i++)
        if (strcmp(given->options.items[i].name, "filter") == 0)
            string_list_take(&patterns, mem_string(given->options.items[i].value));
    const bool ok = suite_find(&s->chosen, &paths, err) && suite_filter(&s->chosen, &patterns, err);

    results *all = &s->report.all;
    if (ok && all->shard.count)
        suite_keep_shard(&s->chosen, &all->shard, arguments_text(given, "run-id"));
    if (ok && !patterns.count && all->shard.number <= 1)
        unused_orphans(&all->unused, &s->chosen);
    string_list_free(&patterns);
    string_list_free(&paths);
    return ok;
}

bool batch_session_start(batch_session *s, const arguments *given, job_kind kind)
{
    *s = (batch_session){};
    reporter *r = &s->report;
    shard_label shard = {};
    unsigned jobs;
    int64_t seconds = DEFAULT_SECONDS;
    diag err;
    if (!arguments_shard(given, &shard.number, &shard.count, &err) ||
        !arguments_jobs(given, &jobs, &err) ||
        !arguments_number(given, "timeout", 0, MOST_SECONDS, &seconds, &err)) {
        command_fail(&err);
        return false;
    }
    if (!reporter_start(r, given, shard))
        return false;
    r->all.accepting = r->style.accepting = kind == JOB_ACCEPT;
    if (!(shard.count || outbox_clear_shards(r->outbox, &err)) ||
        !choose_scenarios(s, given, &err)) {
        reporter_add_error(r, &err);
        return false;
    }
    s->request = (batch_request){.kind = kind,
                                 .entries = s->chosen.entries.items,
                                 .count = s->chosen.entries.count,
                                 .outbox = r->outbox,
                                 .jobs = jobs,
                                 .most_seconds = (unsigned)seconds,
                                 .context = r,
                                 .on_outcome = reporter_show_outcome,
                                 .on_progress = reporter_show_progress};
    return true;
}

void batch_session_run(batch_session *s)
{
    s->interrupt = batch_run(&s->report.all, &s->request);
}

int batch_session_finish(batch_session *s)
{
    const int status = s->report.given ? reporter_finish(&s->report) : EXIT_BAD_INPUT;
    suite_free(&s->chosen);
    if (s->interrupt)
        raise(s->interrupt); /* so that a script that called us stops too */
    return status;
}
