/* The part of a running Z80 that its owner keeps in memory, so that the host's scarce registers are
   left for the rest. It means nothing between runs. */
#ifndef ZXGOLD_Z80_NOTES_H
#define ZXGOLD_Z80_NOTES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t
        limit; /* instructions follow each other without a look at the lines until this T-state */
    uint16_t *index; /* IX or IY, after a prefix */

    /* The M1 count when each last happened: it was the last instruction if that is still the count.
     */
    uint16_t flags_set, ei, ld_ir;
} core_notes;

#endif
