/* Runs a suite's scenarios in worker processes, and gathers their outcomes in the suite's order. */
#ifndef ZXGOLD_BATCH_BATCH_H
#define ZXGOLD_BATCH_BATCH_H

#include "batch/job.h"
#include "profile/coverage.h"

typedef struct {
    job_kind kind;
    const suite_entry *entries;
    size_t count;
    const char *const *seals; /* one for each entry, or nullptr: see job.h */
    const char *outbox;
    unsigned jobs, most_seconds;
    coverage *covered; /* if set, each run is added to it */

    void *context;
    void (*on_outcome)(void *context, const outcome *one); /* in order */
    void (*on_progress)(void *context, size_t done, size_t failed, size_t count);
} batch_request;

/* Adds to `all`. Gives the signal that interrupted it, or 0. */
int batch_run(results *all, const batch_request *request);

#endif
