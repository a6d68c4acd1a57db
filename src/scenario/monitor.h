/* What must stay true while a machine runs: `always`, budgets, and the absence of faults. */
#ifndef ZXGOLD_SCENARIO_MONITOR_H
#define ZXGOLD_SCENARIO_MONITOR_H

#include "scenario/finding.h"

typedef struct {
    const probe *check;
    bool taken;
    bool broken; /* each is reported once */
} invariant;

typedef struct {
    const act *step;
    bool taken, broken;
    bool inside; /* a call has begun, at `entered`, and will be over at `return_address` */
    uint16_t return_address, return_sp;
    uint64_t entered;
} budget;

typedef struct {
    const symbol_table *symbols;
    LIST(invariant) invariants;
    LIST(budget) budgets;
    unsigned excused; /* the STOP_FAULTS that a step has waited for */
} monitor;

void monitor_add_invariants(monitor *watcher, const probe_list *probes);
void monitor_add_budget(monitor *watcher, const act *step);

/* For the budget just added, counts the call that the machine has stopped at the start of, if any.
 */
void monitor_time_current_call(monitor *watcher, machine *m);

/* Sets the MARK_BREAK that it needs. Call it after adding to it, and after clearing any. */
void monitor_mark(const monitor *watcher, machine *m);

/* Call with each result of machine_run. False if the run cannot go on, because of a fault. */
bool monitor_check(monitor *watcher, machine *m, unsigned stop, finding_list *findings);

/* Adds a line for each check that has never come due. */
void monitor_note_idle(const monitor *watcher, string_list *notes);

void monitor_free(monitor *watcher);

/* Whether this stop is one at which the probe is taken, and the value of `frame` for it. */
static inline bool probe_is_due(const probe *entry, const machine *m, unsigned stop)
{
    return entry->at_text ? (stop & STOP_BREAK) && machine_is_at(m, entry->at) : stop & STOP_FRAME;
}

static inline uint32_t stop_frame(const machine *m, unsigned stop)
{
    return m->state.now.frame - (stop & STOP_FRAME ? 1 : 0);
}

/* Adds a finding such as `expect peek(a) == 1, frame 3: peek(a) is 0`. */
finding *monitor_fail_check(finding_list *findings, finding_kind kind, const expr *check,
                            const machine *m, uint32_t frame);

#endif
