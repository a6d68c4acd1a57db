/* One key sequence, run from a saved state. Attempts run side by side: they read what earlier
   rounds have learnt, and write only to themselves. */
#ifndef ZXGOLD_EXPLORE_ATTEMPT_H
#define ZXGOLD_EXPLORE_ATTEMPT_H

#include "explore/explore.h"

/* A state to go on from, with the presses that lead to it. */
typedef struct {
    machine_state *state;
    budget *budgets; /* the monitor's, as they stood */
    press_list presses;
    uint32_t uses;
} waypoint;

waypoint waypoint_make(const machine *m, const monitor *watcher);
void waypoint_free(waypoint *point);

enum { VALUE_SLOTS = 1 << 18 };

/* What the search has seen so far. */
typedef struct {
    bool executed[ADDRESS_SPACE];
    LIST(uint16_t) addresses;       /* the same, in the order found */
    uint32_t earliest[VALUE_SLOTS]; /* by hash of a value: the frames that it took, or 0 */
} knowledge;

/* A value is news if it was never seen, or only after a much longer sequence. */
static inline bool knowledge_lacks(const knowledge *known, uint32_t slot, uint32_t frames)
{
    return !known->earliest[slot] || frames < known->earliest[slot] / 2;
}

typedef enum {
    ATTEMPT_CHECK,  /* only looks for a fault or the goal */
    ATTEMPT_SEARCH, /* also keeps the first frame that brings news */
    ATTEMPT_WANDER, /* the same, or else the last frame */
    ATTEMPT_FEEL,   /* sums up its `effect` */
} attempt_kind;

typedef struct {
    attempt_kind kind;
    const waypoint *from;
    press_list presses;
    uint32_t end_frame;

    discovery found;
    uint32_t frames_run;
    key_set keys_read;
    uint64_t effect;
    waypoint reached; /* its state is nullptr if none was kept */
    LIST(uint16_t) new_addresses;
    LIST(uint32_t) new_values;
} attempt;

void attempt_free(attempt *try);

/* What all attempts share. */
typedef struct {
    staging *stage;
    const monitor *watcher;
    const explore_options *options;
    waypoint root;
    uint32_t first_frame, last_end; /* sequences lie between the starts of these frames */
    knowledge known;
} search_ground;

/* A machine to run attempts on, for one thread. */
typedef struct {
    const search_ground *ground;
    machine *m;
    monitor watcher;
    size_t addresses_marked; /* how many of the known ones have lost their MARK_UNSEEN */
    place_list guides;       /* the memory that the goal and the invariants read */
    LIST(int64_t) values;    /* of the watches and then the guides, as last seen */
} runner;

void runner_open(runner *self, const search_ground *ground);
void runner_run(runner *self, attempt *try);
void runner_close(runner *self);

#endif
