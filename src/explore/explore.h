/* The search for keys that break an invariant, from where a scenario's steps end. Its result
   depends on the seed and the shard, and never on the number of threads. */
#ifndef ZXGOLD_EXPLORE_EXPLORE_H
#define ZXGOLD_EXPLORE_EXPLORE_H

#include "scenario/play.h"

typedef struct {
    bool shrinking;
    uint64_t tries, frames; /* run so far */
    uint64_t most_tries;
    size_t addresses; /* at which an instruction has started */
    size_t presses;   /* while shrinking: how many are left */
} explore_progress;

typedef struct {
    const key_set *keys; /* what one press may hold; with none, the search finds out */
    size_t key_count;
    const expr *goal; /* or nullptr */
    uint32_t frames;  /* the longest sequence */
    uint64_t seed;
    uint64_t tries;         /* of all shards together; 0 for a few seconds' worth in each */
    uint32_t shard, shards; /* from 1 */
    unsigned jobs;

    /* If set, called now and then on the caller's thread. */
    void (*on_progress)(void *context, const explore_progress *progress);
    void *context;
} explore_options;

/* What ended a sequence. */
typedef struct {
    char *message; /* nullptr if nothing did */
    bool is_goal;
    const void *rule; /* with `events`, tells one from another */
    unsigned events;
    scenario_origin origin;
    uint32_t frame;
} discovery;

typedef struct {
    discovery found;
    press_list presses; /* shrunk, in order */
    uint32_t first_frame;
    size_t unshrunk_presses;
    uint32_t unshrunk_frame;

    key_set keys_read, keys_felt; /* the second are those that were seen to change something */
    uint64_t tries, frames;       /* of the search */
    uint64_t shrink_frames;
    size_t addresses;
} exploration;

/* `played` is the stage's own run, which must have found nothing wrong. */
void explore(exploration *out, staging *stage, const playthrough *played,
             const explore_options *options);
void exploration_free(exploration *result);

#endif
