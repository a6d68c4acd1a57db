/* Where a scenario's goldens are. */
#ifndef ZXGOLD_GOLDEN_LAYOUT_H
#define ZXGOLD_GOLDEN_LAYOUT_H

#include "scenario/observed.h"

typedef struct {
    char *name; /* "a/b" for ROOT/scenarios/a/b.json */
    char *root;
    char *golden_folder; /* ROOT/golden/a/b */
    char *trace_folder;  /* ROOT/traces/a/b */
} golden_layout;

void layout_of(golden_layout *out, const char *scenario_path);
void layout_free(golden_layout *layout);

/* The path of a file; the caller frees it. `machine_name` is nullptr unless the scenario names
 * several. */
char *layout_screen(const golden_layout *layout, const char *name, const char *machine_name);
char *layout_trace(const golden_layout *layout, const char *name, const char *machine_name);
char *layout_recording(const golden_layout *layout, const char *machine_name);

#endif
