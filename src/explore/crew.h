/* Runs a round of attempts on several threads, with the result that one thread would give. */
#ifndef ZXGOLD_EXPLORE_CREW_H
#define ZXGOLD_EXPLORE_CREW_H

#include "explore/attempt.h"

enum { ROUND_SIZE = 128 };

typedef struct {
    LIST(runner) runners;
    attempt round[ROUND_SIZE];
    size_t count;
    uint64_t frames; /* run by all the attempts that counted */
} crew;

void crew_open(crew *team, const search_ground *ground);
void crew_close(crew *team);

/* Adds to the round, which must not be full. */
attempt *crew_add(crew *team, attempt_kind kind, const waypoint *from, uint32_t end_frame);

/* Whether an attempt that has found something ends the round. */
typedef bool crew_judge(const attempt *try, const void *context);

/* Gives the first attempt that the judge accepts, or nullptr. Those after it are dropped. With no
   judge, anything found will do. */
attempt *crew_run(crew *team, crew_judge *judge, const void *context);

void crew_clear(crew *team);

#endif
