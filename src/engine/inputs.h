/* All that is done to a machine from outside, in order of time. */
#ifndef ZXGOLD_ENGINE_INPUTS_H
#define ZXGOLD_ENGINE_INPUTS_H

#include "machine/machine.h"

/* Recordings store these numbers. */
typedef enum { INPUT_KEYS = 0, INPUT_POKE = 1, INPUT_REGISTER = 2, INPUT_KINDS } input_kind;

typedef struct {
    moment when; /* it acts before the first instruction that starts then or later */
    input_kind kind;
    place where;     /* INPUT_POKE */
    int register_id; /* INPUT_REGISTER */
    uint64_t value;  /* for INPUT_KEYS, all the keys that are down from now on */
} input;

typedef LIST(input) input_log;

void input_apply(machine *m, const input *event);

/* How many of the inputs come before this moment. */
size_t inputs_before(const input_log *log, moment when);

/* Whether two logs agree on all that comes before a moment. */
bool inputs_agree(const input_log *left, const input_log *right, moment until);

#endif
