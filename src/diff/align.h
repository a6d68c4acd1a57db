/* Walks two runs side by side, across a rebuild, and finds the causes of their differences. */
#ifndef ZXGOLD_DIFF_ALIGN_H
#define ZXGOLD_DIFF_ALIGN_H

#include "diff/cause.h"
#include "diff/diff.h"

typedef struct {
    const machine_model *model;
    bool with_display;       /* compare a ZX81's display driver too */
    bool from_start;         /* both begin at the program's start, so there is no offset to find */
    const call_stack *calls; /* of the new run as it begins, or nullptr */
} align_options;

typedef struct alignment alignment;

/* Reads both sides to their ends. nullptr if one cannot be read. */
alignment *align_runs(diff_side was, diff_side now, align_options options, diag *err);
void alignment_free(alignment *self);

/* The causes are numbered from FIRST_CAUSE, in the order that they arose. nullptr for other ids. */
const cause *alignment_cause(const alignment *self, cause_id id);

/* What last made a byte of the new run's memory differ. */
cause_id alignment_blame_memory(const alignment *self, place where);
/* For a CAUSE_TIMING: why a handler wrote that memory differently, if it was more than timing. */
cause_id alignment_blame_handler(const alignment *self, const cause *timing);

/* What last made the paths part, or the output to a port differ. */
cause_id alignment_blame_last(const alignment *self, effect_kind effect);

#endif
