/* Writes a scenario that begins as another does, and goes on with presses of its own. */
#ifndef ZXGOLD_SCENARIO_SEQUEL_H
#define ZXGOLD_SCENARIO_SEQUEL_H

#include "scenario/play.h"

typedef struct {
    const staging *stage;
    const playthrough *played; /* of that stage */
    size_t kept_acts;          /* from sequel_acts_before, or all of played->acts */
    const press_list *presses; /* in order of `from`; none belongs to a kept act */
    uint32_t end_frame;        /* the run ends as this frame starts */
    const char *goal;          /* if not nullptr, an expression that first holds just then */
    const char *description;
} sequel;

/* How many acts belong to the steps that were over before a frame started. */
size_t sequel_acts_before(const staging *stage, const playthrough *played, uint32_t frame);

/* False if `path` is no name for a scenario, or is this one or a base of it. */
bool sequel_may_save(const scenario *file, const char *path, diag *err);

/* The new file extends the old one, so that paths mean the same wherever it is. */
bool sequel_save(const sequel *story, const char *path, diag *err);

#endif
