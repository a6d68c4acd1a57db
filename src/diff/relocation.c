#include "diff/relocation.h"

#include <string.h>

enum {
    ADDRESSES = 0x10000,
    SMALL_NEGATIVES = 0xFE00, /* from here up, a word is more likely a number than an address */
    REACH_AFTER = 8192,       /* how far a buffer may run on from the last label before it */
    REACH_BEFORE = 1024,
    FONT_OFFSET = 256, /* a font is pointed to as "font-256" */
};

static bool is_label(const symbol *entry)
{
    return entry->kind != SYMBOL_CONSTANT && entry->where.address >= ROM_END;
}

static int compare_places(place left, place right)
{
    return left.address != right.address ? left.address - right.address : left.bank - right.bank;
}

static int by_place(const shared_label *left, const shared_label *right, int side)
{
    const int order = compare_places(left->where[side], right->where[side]);
    const int other = compare_places(left->where[!side], right->where[!side]);
    return order ? order : other;
}

static int by_old_place(const void *left, const void *right)
{
    return by_place(left, right, WAS);
}

static int by_new_place(const void *left, const void *right)
{
    return by_place(left, right, NOW);
}

static void match_names(relocation *map, const symbol_table *was, const symbol_table *now)
{
    for (size_t i = 0, j = 0; i < was->by_name.count && j < now->by_name.count;) {
        const symbol *old = &was->symbols.items[was->by_name.items[i]];
        const symbol *new = &now->symbols.items[now->by_name.items[j]];
        const int order = strcmp(old->name, new->name);
        if (order == 0 && is_label(old) && is_label(new))
            *LIST_PUSH(map->labels[WAS]) = (shared_label){.where = {old->where, new->where}};
        i += order <= 0;
        j += order >= 0;
    }
}

static bool in_bank(place where, int bank)
{
    return where.address < PAGED_START || where.bank == BANK_ANY || bank == BANK_ANY ||
           where.bank == bank;
}

static void measure_extents(shared_label *labels, size_t count, int side)
{
    qsort(labels, count, sizeof *labels, side == WAS ? by_old_place : by_new_place);
    for (size_t i = 0; i < count; i++) {
        const place start = labels[i].where[side];
        size_t next = i + 1;
        while (next < count && !in_bank(labels[next].where[side], start.bank))
            next++;
        labels[i].extent[side] =
            (next < count ? labels[next].where[side].address : (uint32_t)ADDRESSES) - start.address;
    }
}

static void map_label(relocation *map, const shared_label *label, unsigned bank)
{
    const uint32_t start = label->where[WAS].address;
    const uint16_t shift = (uint16_t)(label->where[NOW].address - start);
    const bool rigid = label->extent[WAS] == label->extent[NOW];
    uint32_t end = start + (rigid ? label->extent[WAS] : MIN(label->extent[WAS], REACH_AFTER));
    if (!rigid && start < SMALL_NEGATIVES)
        end = MIN(end, SMALL_NEGATIVES);
    for (uint32_t address = start; address < end; address++)
        map->cells[cell_of((uint16_t)address, bank)] =
            (cell_move){shift, shift, rigid || address == start};
    map->cells[cell_of((uint16_t)(start - 1), bank)].other_shift = shift;
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): every cell is within it */
    map->cells[cell_of((uint16_t)(start - FONT_OFFSET), bank)].other_shift = shift;
    if (label == map->labels[WAS].items)
        return;

    /* What follows an edit within the routine before has moved as this label has. */
    for (uint32_t address = start - 1;
         address > label[-1].where[WAS].address && start - address < REACH_BEFORE &&
         label[-1].extent[WAS] != label[-1].extent[NOW];
         address--)
        map->cells[cell_of((uint16_t)address, bank)].other_shift = shift;
}

/* The end of the program serves as one more label, for the buffers or display file after it. */
static void match_ends(relocation *map, const symbol_table *was, const symbol_table *now)
{
    const symbol_table *tables[SIDES] = {was, now};
    shared_label end = {};
    for (int side = WAS; side < SIDES; side++) {
        if (!tables[side]->lines.count)
            return;
        const source_line *last = &tables[side]->lines.items[tables[side]->lines.count - 1];
        if (!last->size || last->where.address < ROM_END ||
            last->where.address + last->size >= ADDRESSES)
            return;
        end.where[side] = (place){(uint16_t)(last->where.address + last->size), last->where.bank};
    }
    *LIST_PUSH(map->labels[WAS]) = end;
}

relocation *relocation_new(const symbol_table *was, const symbol_table *now, bool paged)
{
    relocation *map = mem_alloc(sizeof *map);
    map->banks = paged ? PAGE_COUNT : 1;
    if (!was || !now)
        return map;
    match_names(map, was, now);
    if (map->labels[WAS].count)
        match_ends(map, was, now);
    shared_label *labels = map->labels[WAS].items;
    const size_t count = map->labels[WAS].count;
    if (!count)
        return map;
    measure_extents(labels, count, NOW);
    measure_extents(labels, count, WAS);
    for (size_t i = 0; i < count; i++) {
        labels[i].number = (uint32_t)i + 1;
        *LIST_PUSH(map->labels[NOW]) = labels[i];
        for (unsigned bank = 0; bank < map->banks; bank++)
            if (!paged || in_bank(labels[i].where[WAS], (int)bank))
                map_label(map, &labels[i], bank);
    }
    qsort(map->labels[NOW].items, count, sizeof *labels, by_new_place);
    return map;
}

void relocation_free(relocation *map)
{
    for (int side = WAS; map && side < SIDES; side++)
        LIST_FREE(map->labels[side]);
    free(map);
}

const shared_label *relocation_label(const relocation *map, int side, place where)
{
    const shared_label *labels = map->labels[side].items;
    size_t low = 0;
    for (size_t high = map->labels[side].count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (labels[middle].where[side].address <= where.address)
            low = middle + 1;
        else
            high = middle;
    }
    while (low && map->banks > 1 && !in_bank(labels[low - 1].where[side], where.bank))
        low--;
    return low && where.address - labels[low - 1].where[side].address < REACH_AFTER
               ? &labels[low - 1]
               : nullptr;
}

void relocation_learn(relocation *map, uint16_t was, uint16_t now, unsigned bank, unsigned size)
{
    const uint16_t shift = (uint16_t)(now - was);
    map->shift_seen[shift] = true;
    for (unsigned i = 0; i < size; i++) {
        cell_move *cell = &map->cells[cell_of((uint16_t)(was + i), bank)];
        if (cell->shift != shift)
            cell->other_shift = shift;
    }
}

bool relocation_moved(const relocation *map, uint16_t was, uint16_t now)
{
    const uint16_t shift = (uint16_t)(now - was);
    for (unsigned bank = 0; bank < (was >= PAGED_START ? map->banks : 1); bank++) {
        const cell_move *cell = &map->cells[cell_of(was, bank)];
        if (cell->shift == shift || cell->other_shift == shift)
            return true;
    }
    return !map->labels[WAS].count && was >= ROM_END && was < SMALL_NEGATIVES &&
           map->shift_seen[shift];
}

bool relocation_moved_half(const relocation *map, uint8_t was, uint8_t now)
{
    for (size_t i = 0; i < map->labels[WAS].count; i++) {
        const place *where = map->labels[WAS].items[i].where;
        if ((uint8_t)(where[NOW].address - where[WAS].address) == (uint8_t)(now - was) ||
            (where[WAS].address >> 8 == was && where[NOW].address >> 8 == now))
            return true;
    }
    return !map->labels[WAS].count;
}
