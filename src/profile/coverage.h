/* Which source lines ran, as lcov tracefiles. */
#ifndef ZXGOLD_PROFILE_COVERAGE_H
#define ZXGOLD_PROFILE_COVERAGE_H

#include "engine/take.h"

/* Replays a take, and appends the tracefile of that one run: a line counts 1 if it ran. */
bool coverage_measure(buffer *out, take *run, diag *err);

typedef struct {
    uint32_t file, line, runs;
} coverage_line;

/* The sum of several runs. All zeros is none. */
typedef struct {
    string_list files;
    LIST(coverage_line) lines;
} coverage;

/* Adds what coverage_measure wrote. */
void coverage_add(coverage *sum, const char *tracefile);

typedef struct {
    size_t found, hit;
} coverage_totals;

/* In order of file and line, whatever the order of adding was. */
coverage_totals coverage_write(buffer *out, const coverage *sum);
void coverage_free(coverage *sum);

#endif
