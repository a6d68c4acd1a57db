/* The part of a running Z80 that its owner keeps in memory, and the part that its handlers pass to
   each other in host registers. It means nothing between runs. */
#ifndef ZXGOLD_Z80_NOTES_H
#define ZXGOLD_Z80_NOTES_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

enum { PREFIX_BITS = 0xCB, PREFIX_IX = 0xDD, PREFIX_EXTENDED = 0xED, PREFIX_IY = 0xFD };

/* x86-64 passes six integers in registers. As a vector, a seventh travels in one too. */
typedef unsigned core_counter __attribute__((vector_size(16)));

/* Runs the instruction at `pc`, and those after it until the limit. It gives a value only so that
   a tail call can be written as a return. */
#define CORE_HANDLER(name)                                                                         \
    int SAVES_NO_REGISTERS name(void *owner, size_t pc, size_t clock, uint64_t digest, unsigned a, \
                                unsigned f, core_counter fetches)
typedef CORE_HANDLER(core_handler);

typedef struct {
    size_t limit; /* until this T-state, the interrupt lines are not looked at */

    /* The clock when each last happened: it was the last instruction if that is still the clock. */
    size_t flags_set, ei, ld_ir;

    /* Hosts pass whole words from a store to the next load sooner than halves. */
    uint32_t pair[4];                          /* BC, DE, HL and SP */
    uint32_t alternate[4];                     /* AF', BC', DE' and HL' */
    uint32_t index[PREFIX_IY - PREFIX_IX + 1]; /* IX and IY, by their prefix */

    struct {
        size_t pc, clock;
        uint64_t digest;
        unsigned a, f, fetches;
    } parked; /* see core_park */
} core_notes;

#endif
