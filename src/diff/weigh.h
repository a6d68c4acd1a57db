/* Choosing between causes and recording the choice; for blame.c and gaps.c. */
#ifndef ZXGOLD_DIFF_WEIGH_H
#define ZXGOLD_DIFF_WEIGH_H

#include "diff/walk.h"

/* 3 for a change of code or data, 2 for any other cause, 1 if harmless and 0 if unknown. */
static inline int weight(const alignment *self, cause_id id)
{
    const cause *one = walk_cause(self, id);
    if (!one || one->excused)
        return id != NO_CAUSE;
    return one->kind <= CAUSE_DATA ? 3 : 2;
}

static inline bool matters(const alignment *self, cause_id id)
{
    return weight(self, id) > 1;
}

static inline cause_id weightier(const alignment *self, cause_id first, cause_id second)
{
    return weight(self, second) > weight(self, first) ? second : first;
}

/* The weightiest cause among those of these registers that differ. */
static inline cause_id of_registers(const alignment *self, const strand *path, uint32_t halves)
{
    cause_id found = NO_CAUSE;
    for (halves &= path->differing; halves; halves &= halves - 1)
        found = weightier(self, found, path->blamed[__builtin_ctz(halves)]);
    return found;
}

static inline void blame_registers(strand *path, uint32_t halves, cause_id id)
{
    for (; halves; halves &= halves - 1)
        path->blamed[__builtin_ctz(halves)] = id;
}

static inline void note_action(alignment *self, cause_id id)
{
    cause *one = walk_cause(self, id);
    one->inert = false;
    if (cause_is_change(one))
        self->last_change = id;
}

static inline void blame_cell(alignment *self, int side, const z80_step *step, unsigned write,
                              cause_id id)
{
    const uint16_t address = step->write_address[write];
    const uint32_t cell = cell_of(
        side == WAS ? relocation_apply(self->map, address, step->bank) : address, step->bank);
    self->memory[cell] = id;
    self->written[cell] = true;
}

#endif
