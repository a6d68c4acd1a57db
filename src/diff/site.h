/* What is known of each address at which a run has executed an instruction. */
#ifndef ZXGOLD_DIFF_SITE_H
#define ZXGOLD_DIFF_SITE_H

#include <string.h>

#include "diff/cause.h"
#include "diff/relocation.h"
#include "z80/effects.h"

/* How an instruction of one build compares with one of the other. */
typedef enum {
    LIKENESS_NONE,    /* another instruction, or one in another place */
    LIKENESS_CHANGED, /* but for an operand */
    LIKENESS_MOVED,   /* but for an address that has moved */
    LIKENESS_SAME,
} likeness;

typedef struct site site;
struct site {
    uint64_t identity;
    site *partner;       /* in the other build, once the two have been paired */
    uint8_t likeness;    /* to it */
    uint32_t addressing; /* the registers that give its memory addresses */
    z80_effects effects;
    z80_instruction decoded;
    uint16_t pc;
    uint32_t shape;               /* its bytes without the operands */
    uint32_t label;               /* the number of its shared_label, or 0 */
    int32_t offset;               /* from that, if the label's extent is unchanged; otherwise -1 */
    cause_id causes[CAUSE_KINDS]; /* those that arose here */
};

enum { SITE_SLOTS = 0x10000 + 2 }; /* each address, then INT and NMI */

typedef struct {
    const relocation *map;
    int side;
    site *slots[SITE_SLOTS];
} site_table;

void sites_clear(site_table *table);
site *site_describe(site_table *table, size_t slot, const z80_step *step, uint64_t identity);

FORCE_INLINE site *site_of(site_table *table, const z80_step *step)
{
    uint32_t bytes;
    memcpy(&bytes, step->bytes, sizeof bytes);
    const uint64_t identity =
        (uint64_t)bytes << 32 | (uint64_t)step->length << 24 | cell_of(step->pc, step->bank);
    const size_t slot = LIKELY(!step->kind) ? step->pc : 0x10000U + (step->kind & 1U);
    site *known = table->slots[slot];
    if (LIKELY(known && (known->identity == identity || step->kind)))
        return known;
    return site_describe(table, slot, step, identity);
}

likeness site_compare(const relocation *map, const site *was, const site *now);
void site_pair(site *was, site *now, likeness how);

static inline bool site_are_paired(const site *was, const site *now)
{
    return was->partner == now && now->partner == was;
}

#endif
