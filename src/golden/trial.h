/* One scenario on one machine: played, and then judged against its goldens or accepted. */
#ifndef ZXGOLD_GOLDEN_TRIAL_H
#define ZXGOLD_GOLDEN_TRIAL_H

#include "golden/layout.h"
#include "golden/recording.h"
#include "scenario/play.h"

/* What differs from when the goldens were accepted. */
enum {
    CHANGED_PROGRAM = 1 << 0,
    CHANGED_SCENARIO = 1 << 1, /* its inputs, its steps or its machine */
    CHANGED_FIRMWARE = 1 << 2,
    CHANGED_EMULATOR = 1 << 3,
    CHANGED_GOLDEN = 1 << 4, /* a PNG or trace is not the one that was accepted */
};

/* It points into itself, so it must stay where it is. */
typedef struct {
    staging stage;      /* stage.run is the current run */
    playthrough played; /* its findings and notes are the trial's */
    golden_layout layout;
    const char *machine_suffix; /* for file names; nullptr unless it names several machines */

    /* After trial_judge. */
    bool has_recording;
    recording accepted;
    bool can_replay; /* accepted.run runs on today's firmware and emulator as it did then */
    unsigned changed;
} trial;

/* Each gives false for bad input or environment (exit 2); free the trial either way. */

/* `options` may be nullptr; only its hooks are used. */
bool trial_play(trial *t, const scenario *file, size_t machine_index, const play_options *options,
                diag *err);

/* Adds the differences to played.findings, which then are in order of time. None is a pass. */
bool trial_judge(trial *t, diag *err);

/* "the program changed; the emulator did not", and the like. */
void trial_describe_blame(const trial *t, buffer *out);

/* Adds the paths of the golden files that the scenario uses on this machine. */
void trial_list_goldens(const trial *t, string_list *paths);

void trial_free(trial *t);

#endif
