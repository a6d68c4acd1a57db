/* Other emulators' text traces, MAME's and SkoolKit's, as streams of steps. They tell less than a
   stored trace: no time, writes or interrupts, and only the registers that were asked for. */
#ifndef ZXGOLD_TRACE_IMPORT_H
#define ZXGOLD_TRACE_IMPORT_H

#include <stdio.h>

#include "trace/source.h"

/* nullptr on an error. Either way it owns the stream; messages call it `name`. */
step_source *trace_import(FILE *in, const char *name, diag *err);

/* What one imported step may lack. Where its instruction is not known, its length is 0. */
typedef enum {
    IMPORTED_REGISTERS = 1 << 0,
    IMPORTED_ADDRESS = 1 << 1, /* it stands for an instruction of a loop that MAME folded */
} imported_part;

static inline bool imported_lacks(const z80_step *step, imported_part part)
{
    return step->spare[0] & part;
}

#endif
