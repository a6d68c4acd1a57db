/* Pieces of a scenario file, as text. */
#ifndef ZXGOLD_SCENARIO_WRITE_H
#define ZXGOLD_SCENARIO_WRITE_H

#include <cjson/cJSON.h>

#include "scenario/scenario.h"

/* On one line, spaced as people write it. */
void write_json(buffer *out, const cJSON *node);
void write_string(buffer *out, const char *text);

/* As a file in `folder` names it; absolute if `folder` is nullptr. */
void write_path(buffer *out, const char *folder, const char *path);

/* The keys that say how to build the program, each on a line of its own after a comma. */
void write_build(buffer *out, const scenario *file, const char *folder);

#endif
