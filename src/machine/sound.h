/* What a machine did to its speaker and its sound chip. */
#ifndef ZXGOLD_MACHINE_SOUND_H
#define ZXGOLD_MACHINE_SOUND_H

#include "base/mem.h"
#include "machine/place.h"

enum { SOUND_SPEAKER = 16 }; /* a channel after the AY's sixteen registers */

typedef struct {
    moment when;
    uint8_t channel; /* SOUND_SPEAKER, or an AY register */
    uint8_t value;   /* the speaker's new level, 0 or 1; or the byte written */
} sound_event;

typedef LIST(sound_event) sound_log;

#endif
