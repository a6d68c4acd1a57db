/* Steps for the tests of traces and diffs: from a small program, and as a step_source. */
#ifndef ZXGOLD_TESTS_SUPPORT_STEPS_H
#define ZXGOLD_TESTS_SUPPORT_STEPS_H

#include "symbols/symbols.h"
#include "trace/source.h"

typedef struct {
    symbol_table symbols;
    z80_step *steps;
    size_t count;
} step_run;

/* Assembles the source, runs it on a 48K that has not booted, and keeps the steps of `frames`
   frames from `first_frame` on. An assembler's error fails the test. */
step_run steps_of_source(const char *source, uint32_t first_frame, uint32_t frames);
void step_run_free(step_run *run);

/* It borrows the steps, and gives `batch` of them at a time. */
step_source *steps_as_source(const z80_step *steps, size_t count, size_t batch);

#endif
