#include "batch/batch.h"

#include "batch/pool.h"
#include "report/json.h"

typedef struct {
    const batch_request *request;
    results *all;
    outcome **waiting; /* by entry: those that are done while an earlier one is not */
    size_t delivered, done, failed, exhibits;
} gathering;

/* results_add keeps the first films in the suite's order. All that are done come before this task,
   so a film that is skipped here would have been dropped there, however many jobs run. */
static bool film_may_fit(void *context, size_t task)
{
    (void)task;
    return ((const gathering *)context)->exhibits < RESULTS_MOST_FILMS;
}

static void work(void *context, size_t task, bool with_film, buffer *reply)
{
    const batch_request *request = ((const gathering *)context)->request;
    outcome one;
    job_run(&one, &(job){.kind = request->kind,
                         .entry = &request->entries[task],
                         .outbox = request->outbox,
                         .with_film = with_film,
                         .with_coverage = request->covered != nullptr,
                         .seal = request->seals ? request->seals[task] : nullptr});
    json_write_outcome(reply, &one);
    outcome_free(&one);
}

static void deliver(gathering *g)
{
    const batch_request *request = g->request;
    for (; g->delivered < request->count && g->waiting[g->delivered]; g->delivered++) {
        request->on_outcome(request->context, results_add(g->all, g->waiting[g->delivered]));
        free(g->waiting[g->delivered]);
    }
    request->on_progress(request->context, g->done, g->failed, request->count);
}

static void done(void *context, size_t task, const char *reply, const char *why)
{
    gathering *g = context;
    outcome *one = mem_alloc(sizeof *one);
    if (!reply || !json_read_outcome(one, reply)) {
        outcome_free(one);
        job_abandon(one, &g->request->entries[task], why ? why : "its worker's reply is damaged");
    }
    for (size_t i = 0; i < one->runs.count; i++)
        g->exhibits += one->runs.items[i].exhibit != nullptr;
    if (one->coverage)
        coverage_add(g->request->covered, one->coverage);
    free(one->coverage);
    one->coverage = nullptr;
    g->done++;
    g->failed += outcome_verdict(one) != VERDICT_PASS;
    g->waiting[task] = one;
    deliver(g);
}

int batch_run(results *all, const batch_request *request)
{
    gathering g = {.request = request,
                   .all = all,
                   .waiting = (outcome **)mem_alloc((request->count + 1) * sizeof(outcome *))};
    const pool_request tasks = {.task_count = request->count,
                                .workers = request->jobs,
                                .most_seconds = request->most_seconds,
                                .context = &g,
                                .hint = film_may_fit,
                                .work = work,
                                .done = done};
    int interrupt = 0;
    diag err;
    deliver(&g);
    if (!pool_run(&tasks, &interrupt, &err))
        string_list_take(&all->errors, mem_string(err.text));
    if (interrupt)
        string_list_take(&all->errors, mem_format("interrupted; %zu of %zu scenarios never started",
                                                  request->count - g.done, request->count));
    free((void *)g.waiting);
    return interrupt;
}
