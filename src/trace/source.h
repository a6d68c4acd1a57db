/* A stream of steps: from a stored trace, another emulator's text, or a running machine. */
#ifndef ZXGOLD_TRACE_SOURCE_H
#define ZXGOLD_TRACE_SOURCE_H

#include <stddef.h>

#include "base/diag.h"
#include "z80/step.h"

typedef struct step_source step_source;

/* A kind of source has this as the first member of its own struct. */
struct step_source {
    /* Gives the next steps, which hold until the next call; a count of 0 is the end. */
    bool (*next)(step_source *self, const z80_step **steps, size_t *count, diag *err);
    void (*close)(step_source *self); /* and frees it */

    /* nullptr if the steps are whole. For another emulator's text, a step with ones in the register
       bits that it tells. */
    const z80_step *fields;
};

#endif
