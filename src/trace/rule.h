/* How one byte of a step is predicted. Only the writer chooses rules; a trace carries them, so
   reading one needs no knowledge of the Z80. */
#ifndef ZXGOLD_TRACE_RULE_H
#define ZXGOLD_TRACE_RULE_H

#include <stddef.h>

#include "z80/effects.h"
#include "z80/step.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are stored low byte first");

/* A lane is a byte of a z80_step. A rule's inputs are the lanes of the step before, and these. */
enum {
    LANE_FIRST = offsetof(z80_step, pc), /* the time is coded apart */
    LANE_PAIRS = offsetof(z80_step, pair),
    LANE_WRITES = offsetof(z80_step, write_address),
    LANE_VALUES = offsetof(z80_step, write_value),
    LANE_END = sizeof(z80_step),
    LANE_LOADED = LANE_END, /* two bytes: what was last written where the instruction reads */
    LANE_CARRY = LANE_LOADED + 2,
    LANE_ZERO,
    LANE_ROOM = 64,
};

/* `lane` is `base` plus whatever it exceeded it by when the two keys last had these values. */
typedef struct {
    uint8_t lane, base, key[2];
} trace_rule;

z80_effects trace_step_effects(const z80_step *step);

/* A good rule for a lane of this step. Any rule is correct; a good one is seldom wrong. */
trace_rule trace_rule_for(const z80_step *step, const z80_step *before, unsigned lane);

#endif
