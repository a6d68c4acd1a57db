/* What playing a scenario saw: its watches, screens, sounds and windows, and its digests. A
   recording is this, kept. */
#ifndef ZXGOLD_SCENARIO_OBSERVED_H
#define ZXGOLD_SCENARIO_OBSERVED_H

#include "engine/digests.h"
#include "scenario/scenario.h"

#define WATCH_NO_VALUE INT64_MIN /* as after a division by zero */

/* A watch is taken at each frame's end or at each arrival; only its changes are kept. */
typedef struct {
    uint64_t index; /* of the first sample with this value */
    moment when;
    int64_t value;
} watch_change;

typedef struct {
    char *key; /* the canonical expression, then " at ADDR" if it has one */
    uint64_t samples;
    LIST(watch_change) changes;
} watch_series;

/* The change that is in force at a sample, which must be one of its `samples`. */
const watch_change *watch_at(const watch_series *series, uint64_t index);

/* The index of the sample at which the value next changes, or the count of samples. */
static inline uint64_t watch_next_change(const watch_series *series, const watch_change *change)
{
    return change + 1 < series->changes.items + series->changes.count ? change[1].index
                                                                      : series->samples;
}

/* Recordings store these numbers. */
typedef enum {
    CAPTURE_SCREEN = 0,
    CAPTURE_TRACE = 1,
    CAPTURE_SOUND = 2,
    CAPTURE_KINDS
} capture_kind;

typedef struct {
    capture_kind kind;
    char *name;

    /* For a screen: the start of the frame in which it began, and when it was whole. */
    moment from, to;
    uint64_t hash;      /* of a screen, without what is masked; of an accepted trace's file */
    uint32_t mask_hash; /* of which pixels those are */
    sound_log sound;

    /* Not recorded. */
    const act *step; /* nullptr for the last picture of a scenario that checks nothing */
    bool done;       /* false if the run failed first */
    bool is_packed;
    buffer pixels;             /* see capture_picture */
    machine_state *checkpoint; /* of a trace window's start */
} capture;

void capture_keep_picture(capture *screen, const picture *seen, bool pack);
picture *capture_picture(const capture *screen); /* the caller frees it */

/* Blacks out the masked areas of a screen's picture. */
void capture_mask(const capture *screen, picture *seen);

typedef struct {
    digest_log digests;
    LIST(watch_series) watches; /* in the script's order */
    LIST(capture) captures;
    uint64_t script_hash; /* of the steps that act or capture, without their wording */
} observations;

/* Each gives nullptr if there is none. */
const capture *observed_capture(const observations *seen, capture_kind kind, const char *name);
const watch_series *observed_watch(const observations *seen, const char *key);

void observations_free(observations *seen);

#endif
