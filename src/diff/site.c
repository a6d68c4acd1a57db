#include "diff/site.h"

#include "trace/format.h"
#include "trace/rule.h"

void sites_clear(site_table *table)
{
    for (size_t slot = 0; slot < SITE_SLOTS; slot++)
        if (table->slots[slot])
            free(table->slots[slot]);
}

static uint32_t base_bits(z80_access access)
{
    return access.size && access.base != NO_BASE ? PAIR_BITS(access.base) : 0;
}

static uint32_t shape_of(const z80_step *step, const z80_instruction *decoded)
{
    uint8_t bytes[Z80_LONGEST];
    memcpy(bytes, step->bytes, sizeof bytes);
    for (size_t i = 0; i < COUNT_OF(decoded->operand); i++)
        memset(bytes + decoded->operand[i].at, 0, decoded->operand[i].size);
    uint32_t shape;
    memcpy(&shape, bytes, sizeof shape);
    return step->kind ? ~(uint32_t)step->kind : shape;
}

site *site_describe(site_table *table, size_t slot, const z80_step *step, uint64_t identity)
{
    if (!table->slots[slot])
        table->slots[slot] = mem_alloc(sizeof(site));
    site *here = table->slots[slot];
    here->identity = identity;
    here->partner = nullptr;
    here->pc = step->kind ? 0 : step->pc;
    here->decoded = z80_decode(step->bytes, step->length, step->pc);
    here->effects = trace_step_effects(step);
    here->addressing = base_bits(here->effects.load) | base_bits(here->effects.store);
    here->shape = shape_of(step, &here->decoded);

    const shared_label *label =
        relocation_label(table->map, table->side, step_place(step, here->pc));
    here->label = label ? label->number : 0;
    here->offset = here->pc < ROM_END ? here->pc : -1;
    if (label && label->extent[WAS] == label->extent[NOW])
        here->offset = here->pc - label->where[table->side].address;
    return here;
}

static likeness compare_operands(const relocation *map, const z80_operand *was,
                                 const z80_operand *now)
{
    const bool is_address = was->size == 2 || was->kind == OPERAND_TARGET;
    if (was->value == now->value)
        return LIKENESS_SAME;
    if (is_address && relocation_moved(map, was->value, now->value))
        return LIKENESS_MOVED;
    /* With no labels to go by, a jump is judged by what runs after it. */
    return was->kind == OPERAND_TARGET && !map->labels[WAS].count ? LIKENESS_MOVED
                                                                  : LIKENESS_CHANGED;
}

likeness site_compare(const relocation *map, const site *was, const site *now)
{
    if (was->shape != now->shape || was->label != now->label || was->offset != now->offset)
        return LIKENESS_NONE;
    const z80_operand *old = was->decoded.operand;
    const z80_operand *new = now->decoded.operand;
    const likeness first = compare_operands(map, &old[0], &new[0]);
    const likeness second = compare_operands(map, &old[1], &new[1]);
    return MIN(first, second);
}

void site_pair(site *was, site *now, likeness how)
{
    was->partner = now;
    now->partner = was;
    was->likeness = now->likeness = (uint8_t)how;
}
