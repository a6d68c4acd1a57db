/* The names of a scenario's screens, traces and sounds. They become file names, which must stay
   in their folder and stay apart on every system that may check the goldens out. */
#ifndef ZXGOLD_SCENARIO_GOLDEN_NAMES_H
#define ZXGOLD_SCENARIO_GOLDEN_NAMES_H

#include <locale.h>

#include "scenario/scenario.h"

/* All zeros is an empty set. */
typedef struct {
    void *tree;       /* for tsearch */
    locale_t unicode; /* loaded for the first name that is not ASCII */
} golden_names;

bool golden_names_add(golden_names *names, const char *name, scenario_origin origin, diag *err);
void golden_names_free(golden_names *names);

#endif
