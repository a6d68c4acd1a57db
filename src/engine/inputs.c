#include "engine/inputs.h"

void input_apply(machine *m, const input *event)
{
    const uint16_t pc = machine_pc(m);
    if (event->kind == INPUT_KEYS)
        m->state.keys = event->value;
    else if (event->kind == INPUT_POKE)
        machine_poke(m, event->where, (uint8_t)event->value);
    else
        z80_register_set(&m->state.cpu, event->register_id, (unsigned)event->value);
    m->state.arrived &= machine_pc(m) == pc;
}

size_t inputs_before(const input_log *log, moment when)
{
    size_t low = 0;
    for (size_t high = log->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (moment_before(log->items[middle].when, when))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool input_equal(const input *left, const input *right)
{
    return moment_equal(left->when, right->when) && left->kind == right->kind &&
           place_equal(left->where, right->where) && left->register_id == right->register_id &&
           left->value == right->value;
}

bool inputs_agree(const input_log *left, const input_log *right, moment until)
{
    const size_t count = inputs_before(left, until);
    bool agree = count == inputs_before(right, until);
    for (size_t i = 0; agree && i < count; i++)
        agree = input_equal(&left->items[i], &right->items[i]);
    return agree;
}
