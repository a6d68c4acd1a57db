/* The comparisons that a trial is judged by. Each adds a finding for a difference. */
#ifndef ZXGOLD_GOLDEN_COMPARE_H
#define ZXGOLD_GOLDEN_COMPARE_H

#include "golden/trial.h"

bool compare_screen(trial *t, const capture *screen, diag *err);
bool compare_trace(trial *t, const capture *window, diag *err);
void compare_watch(trial *t, size_t index);
void compare_sound(trial *t, const capture *window);

/* For a golden that is not there: `what` is such as `screen "title"`. Takes it over. */
finding *compare_missing(trial *t, const act *step, moment when, char *what);

/* For a difference that the digests do not show: the cause, unless a change already explains it. */
static inline void compare_blame(trial *t, unsigned cause)
{
    if (t->has_recording && !t->changed)
        t->changed = cause;
}

/* The accepted build, replayed, has gone another way. Takes over `message`. */
void compare_fail_replay(trial *t, uint32_t frame, char *message);

/* False if the file cannot be read. */
bool compare_hash_file(const char *path, uint64_t *hash);

/* With the same program and inputs, everything must be the same to the T-state. */
static inline bool compare_exactly(const trial *t)
{
    return t->has_recording &&
           !(t->changed & (CHANGED_PROGRAM | CHANGED_SCENARIO | CHANGED_FIRMWARE));
}

/* The pixels that differ outside a screen's mask, and the box around them. */
typedef struct {
    uint32_t count;
    int left, top, right, bottom; /* inclusive */
} picture_difference;

picture_difference compare_pictures(const capture *screen, const picture *expected,
                                    const picture *actual);

bool compare_read_picture(picture *out, const char *path, diag *err);

#endif
