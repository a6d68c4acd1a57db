/* Whether two windows of sound are the same to the ear. */
#ifndef ZXGOLD_GOLDEN_SOUND_MATCH_H
#define ZXGOLD_GOLDEN_SOUND_MATCH_H

#include "machine/model.h"
#include "machine/sound.h"

#include "base/buffer.h"

/* The tolerances, which docs/goldens.md states. */
enum { SOUND_PITCH_PERCENT = 3, SOUND_LENGTH_PERCENT = 5 };

typedef struct {
    const sound_log *events;
    moment from, to;
} sound_window;

/* On a difference, says what it is and sets *when to its place in `now`. With `exact`, every event
   must be the same to the T-state. Otherwise the speaker's notes must agree in pitch, length
 and spacing, and the sound chip's changes in order and spacing. */
bool sound_match(sound_window was, sound_window now, const machine_model *model, bool exact,
                 buffer *why, moment *when);

#endif
