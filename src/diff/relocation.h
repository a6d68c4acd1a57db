/* How the addresses of one build map to those of the next: by the labels that both have, and by
   what the alignment of their runs has shown. */
#ifndef ZXGOLD_DIFF_RELOCATION_H
#define ZXGOLD_DIFF_RELOCATION_H

#include "symbols/symbols.h"

enum { WAS, NOW, SIDES };

/* A cell is a byte of memory, whichever bank it is in. */
enum { ROM_END = 0x4000, PAGED_START = 0xC000, PAGE_SIZE = 0x4000, PAGE_COUNT = 8 };
enum { CELL_COUNT = PAGED_START + PAGE_COUNT * PAGE_SIZE };

static inline uint32_t cell_of(uint16_t address, unsigned bank)
{
    return address + (address >= PAGED_START ? bank % PAGE_COUNT * PAGE_SIZE : 0);
}

typedef struct {
    uint16_t shift;       /* of the label at or before it */
    uint16_t other_shift; /* of the label soon after it, or what a run has shown */
    bool named;           /* it surely belongs to the label before it */
} cell_move;

/* A label that both builds have. */
typedef struct {
    place where[SIDES];
    uint32_t extent[SIDES]; /* up to the next such label */
    uint32_t number;        /* from 1 */
} shared_label;

typedef struct {
    LIST(shared_label) labels[SIDES]; /* by that side's addresses */
    unsigned banks;
    uint8_t shift_seen[0x10000]; /* serves where there are no labels */
    cell_move cells[CELL_COUNT]; /* by the old address */
} relocation;

/* Either table may be nullptr. */
relocation *relocation_new(const symbol_table *was, const symbol_table *now, bool paged);
void relocation_free(relocation *map);

/* The label that an address follows, or nullptr. */
const shared_label *relocation_label(const relocation *map, int side, place where);

/* Notes that the `size` bytes at `was` are now at `now`. */
void relocation_learn(relocation *map, uint16_t was, uint16_t now, unsigned bank, unsigned size);

/* Whether two different values are one address, before and after. */
bool relocation_moved(const relocation *map, uint16_t was, uint16_t now);

/* Whether two different bytes could be the same half of such an address. */
bool relocation_moved_half(const relocation *map, uint8_t was, uint8_t now);

/* The best guess at where an old address is now. */
static inline uint16_t relocation_apply(const relocation *map, uint16_t was, unsigned bank)
{
    return (uint16_t)(was + map->cells[cell_of(was, bank)].shift);
}

/* Whether what was at this address has surely moved away. */
static inline bool relocation_left(const relocation *map, uint16_t was, unsigned bank)
{
    const cell_move *cell = &map->cells[cell_of(was, bank)];
    return cell->named && cell->shift;
}

#endif
