/* From a failed trial back to its cause. */
#ifndef ZXGOLD_EXPLAIN_EXPLAIN_H
#define ZXGOLD_EXPLAIN_EXPLAIN_H

#include "golden/trial.h"

/* A row of the two runs side by side, around where they part. Either side may be nullptr. */
typedef struct {
    char *was, *now;
    bool differs;
} explanation_row;

typedef struct {
    buffer
        text; /* unindented lines, to follow the first finding; empty if there is nothing to add */
    bool has_frame;
    uint32_t frame; /* the one to open the debugger at */
    LIST(explanation_row) rows;
} explanation;

/* For a judged trial that has findings. It never fails: what cannot be traced is left unsaid. */
void explain_trial(explanation *out, trial *t);
void explanation_free(explanation *explained);

#endif
