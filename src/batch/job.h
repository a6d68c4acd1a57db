/* What a worker does with one scenario, on all of its machines. */
#ifndef ZXGOLD_BATCH_JOB_H
#define ZXGOLD_BATCH_JOB_H

#include "batch/suite.h"

typedef enum {
    JOB_TEST,
    JOB_ACCEPT,  /* writes the goldens of all its machines, or of none */
    JOB_PROPOSE, /* tests, and lists what accepting would change */
} job_kind;

typedef struct {
    job_kind kind;
    const suite_entry *entry;
    const char *outbox;
    bool with_film, with_coverage;
    const char *seal; /* if set, JOB_ACCEPT writes only what a JOB_PROPOSE gave this seal to */
} job;

void job_run(outcome *out, const job *work);

/* The outcome of a job that could not give one. It also clears away what the job left. */
void job_abandon(outcome *out, const suite_entry *entry, const char *why);

#endif
