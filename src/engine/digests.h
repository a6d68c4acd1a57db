/* A run, boiled down: one digest for each frame, and now and then one for each part of the machine.
 */
#ifndef ZXGOLD_ENGINE_DIGESTS_H
#define ZXGOLD_ENGINE_DIGESTS_H

#include "engine/take.h"

enum { DIGEST_PARTS_EVERY = 64 }; /* frames */

typedef struct {
    uint32_t part[PART_COUNT];
} part_digests;

typedef struct {
    LIST(uint32_t) frames;
    LIST(part_digests) parts; /* after frames 63, 127 and so on */
    moment end;
    part_digests at_end; /* where PART_CPU also covers the unfinished frame */
} digest_log;

/* Call when a frame has just ended, before the next one's inputs; and once when the run is over. */
void digests_add_frame(digest_log *log, const machine *m);
void digests_finish(digest_log *log, const machine *m);

/* Replays a take from start to end. */
bool digests_of_take(digest_log *log, take *run, diag *err);

typedef struct {
    bool differs;
    uint32_t frame;
    const char *what; /* "instructions or their timing", "memory" and so on */
} digest_difference;

/* The first difference in the frames that both have; their ends are compared only if `same_end`. */
digest_difference digests_compare(const digest_log *was, const digest_log *now, bool same_end);

void digests_free(digest_log *log);

#endif
