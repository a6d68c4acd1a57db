/* Turns the steps of a scenario into acts. Nothing outside src/scenario needs this. */
#ifndef ZXGOLD_SCENARIO_STEP_READER_H
#define ZXGOLD_SCENARIO_STEP_READER_H

#include "scenario/field.h"
#include "scenario/golden_names.h"

typedef struct {
    field_reader fields;
    script *out;
    uint32_t earliest_frame; /* the run cannot be in an earlier one after the steps so far */
    golden_names names;
} step_reader;

bool step_read(step_reader *in, const cJSON *step);

/* step_values.c: the values that only steps have. Each fills its part of an act. */
bool step_read_keys(const field_reader *in, const cJSON *node, act *out);
bool step_read_typing(const field_reader *in, const cJSON *node, act *out);
bool step_read_poke(const field_reader *in, const cJSON *address, const cJSON *value, act *out);
bool step_read_register(const field_reader *in, const cJSON *member, act *out);
bool step_read_mask(const field_reader *in, const cJSON *node, act *out);

#endif
