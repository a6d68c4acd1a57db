/* Comparing two streams of steps. */
#ifndef ZXGOLD_DIFF_DIFF_H
#define ZXGOLD_DIFF_DIFF_H

#include "base/buffer.h"
#include "machine/model.h"
#include "machine/place.h"
#include "symbols/symbols.h"
#include "trace/source.h"

/* The steps are read, and stay the caller's to close. `symbols` may be nullptr. */
typedef struct {
    step_source *steps;
    const symbol_table *symbols;
} diff_side;

typedef struct {
    bool differs;
    moment when;       /* of the first difference, in `now` */
    buffer text;       /* if it differs: a few lines, each ending in a newline */
    uint64_t compared; /* steps of `now` that were looked at */
} diff_result;

/* Every field of every step: the first that differs, with the steps before it. */
bool diff_exact(diff_result *out, diff_side was, diff_side now, diag *err);

/* What a rebuild changed: instructions added, removed or changed, and different data. Addresses
   that have only moved, and timing, do not count. A ZX81's display driver is left out unless
   `with_display` is set. */
bool diff_aligned(diff_result *out, diff_side was, diff_side now, const machine_model *model,
                  bool with_display, diag *err);

/* One or the other. Each sets all of `out`, to be freed even after an error, which is a stream
   that cannot be read. */
bool diff_traces(diff_result *out, diff_side was, diff_side now, const machine_model *model,
                 bool exact, diag *err);

void diff_result_free(diff_result *result);

#endif
