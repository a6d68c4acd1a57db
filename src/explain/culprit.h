/* Of all that a rebuild changed, the one change that led to a symptom. */
#ifndef ZXGOLD_EXPLAIN_CULPRIT_H
#define ZXGOLD_EXPLAIN_CULPRIT_H

#include "diff/cause.h"
#include "explain/symptom.h"

typedef struct {
    bool found;
    bool traced;    /* by following the wrong bytes back, and not just the likeliest */
    bool by_timing; /* it changed nothing but how long the code takes */
    cause reason;
    bool has_byte;
    wrong_byte byte; /* one that it made wrong */
} culprit;

/* Aligns the runs up to these moments, from as far back as it takes. */
void culprit_find(culprit *out, const symptom *sign, const moment when[SIDES]);

#endif
