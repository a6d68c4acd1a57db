/* From a trial to what the reports say of it, and the files that it leaves. */
#ifndef ZXGOLD_REPORT_EVIDENCE_H
#define ZXGOLD_REPORT_EVIDENCE_H

#include "golden/trial.h"
#include "report/outcome.h"

typedef struct {
    const char *outbox;
    bool judged;    /* trial_judge has run */
    bool with_film; /* the page has room for the frames around a failure */
} evidence_options;

/* Fills in `run`, which is one of the runs of `one`. It costs nothing if there are no findings. */
void evidence_gather(outcome_run *run, const outcome *one, trial *t,
                     const evidence_options *options);

#endif
