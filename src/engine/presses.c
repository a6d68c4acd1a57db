#include "engine/presses.h"

key_set presses_down(const press_list *presses, uint32_t frame)
{
    key_set down = 0;
    for (size_t i = 0; i < presses->count; i++)
        if (presses->items[i].from <= frame && frame < presses->items[i].until)
            down |= presses->items[i].keys;
    return down;
}

uint32_t presses_next_change(const press_list *presses, uint32_t frame)
{
    uint32_t next = UINT32_MAX;
    for (size_t i = 0; i < presses->count; i++) {
        const timed_press *press = &presses->items[i];
        const uint32_t change = press->from > frame ? press->from : press->until;
        if (change > frame)
            next = MIN(next, change);
    }
    return next;
}

void presses_append(press_list *out, const press_list *presses, uint32_t until)
{
    for (size_t i = 0; i < presses->count; i++) {
        const timed_press *press = &presses->items[i];
        if (press->from < until)
            *LIST_PUSH(*out) = (timed_press){press->keys, press->from, MIN(press->until, until)};
    }
}
