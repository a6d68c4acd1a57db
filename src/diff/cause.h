/* Where a difference between two runs came from. Every differing register and byte of memory, and
   every parting of their paths, is put down to one cause. */
#ifndef ZXGOLD_DIFF_CAUSE_H
#define ZXGOLD_DIFF_CAUSE_H

#include "diff/relocation.h"
#include "z80/call_stack.h"
#include "z80/step.h"

typedef enum {
    /* These are differences in themselves. */
    CAUSE_CODE, /* instructions were added, removed or changed */
    CAUSE_DATA, /* memory that neither run has written differs */

    /* These matter only if something comes of them. */
    CAUSE_ADDRESS, /* an address has not moved as the thing that it pointed to has */
    CAUSE_TIMING,  /* a port, R, or memory that an interrupt handler writes */
    CAUSE_UNSEEN,  /* it arose before the traces begin, or could not be followed */

    CAUSE_KINDS,
} cause_kind;

/* The two lowest are no causes: nothing is known, or the values differ harmlessly. */
typedef uint16_t cause_id;
enum { NO_CAUSE, HARMLESS, FIRST_CAUSE };

enum { CAUSE_BEFORE = 8, CAUSE_AFTER = 14, CAUSE_SHOWN = 3 };

/* One run where a cause first had an effect or, if it has had none, first arose. */
typedef struct {
    z80_step steps[CAUSE_BEFORE + CAUSE_AFTER]; /* it is the one at CAUSE_BEFORE */
    size_t before, after;                       /* how many of those exist */
    size_t own;                                 /* steps that have no partner in the other run */
    size_t outer;                /* the same, counting a call and all that it runs as one */
    z80_step shown[CAUSE_SHOWN]; /* the first of those */
} cause_scene;

typedef enum { EFFECT_NONE, EFFECT_WRITE, EFFECT_OUTPUT, EFFECT_PATH } effect_kind;

typedef struct {
    cause_kind kind;
    moment first; /* in the new run */
    cause_scene scene[SIDES];
    int side;                /* the build whose source shows it best */
    call_stack calls;        /* of the new run */
    uint16_t address[SIDES]; /* the memory that was read or written, if `has_address` */
    bool has_address;
    uint64_t count;
    cause_id family; /* the first cause that this instruction met in the same piece of data */
    bool repeats;    /* an earlier one of its family counts, and stands for it */
    uint8_t shift;   /* of a byte loaded into a register: its new value less its old */

    bool excusable;     /* it may yet turn out to be half of an address that has moved */
    bool excused;       /* it has, or it only made a loop wait longer */
    bool inert;         /* it has changed no register or memory so far, like a NOP */
    int64_t drift;      /* how many steps it has put the new run behind by */
    cause_id preceding; /* the last change of code or data to act before it first arose */

    effect_kind effect; /* the first thing that came of it, and where */
    z80_step effect_step[SIDES];
    bool parted; /* the paths have parted because of it */
} cause;

static inline bool cause_is_change(const cause *one)
{
    return one->kind <= CAUSE_DATA && !one->excused;
}

/* Whether it makes the two runs differ. */
static inline bool cause_counts(const cause *one)
{
    return !one->repeats && (one->parted || cause_is_change(one) || (one->effect && !one->excused));
}

static inline const z80_step *cause_step(const cause *one, int side)
{
    return &one->scene[side].steps[CAUSE_BEFORE];
}

/* A few lines: where and when, the instructions of each run, and what came of it. */
void cause_describe(buffer *out, const cause *one, const symbol_table *const symbols[SIDES]);

/* ", called from move_ball <- main", or nothing. */
void cause_describe_calls(buffer *out, const call_stack *calls, const symbol_table *symbols,
                          int bank);

/* "inc (hl)            ; (p1points)=$02". */
void cause_describe_step(buffer *out, const symbol_table *symbols, const z80_step *step);

#endif
