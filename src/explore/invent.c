#include "explore/invent.h"

enum { LONGEST_HOLD = 64, USUAL_MOST_PRESSES = 64 };

void invent_add_choices(key_choices *choices, key_set keys)
{
    for (; keys; keys &= keys - 1)
        *LIST_PUSH(*choices) = keys & -keys;
}

uint32_t invent_length(random_stream *random, uint32_t most)
{
    const uint32_t magnitudes = 32 - (uint32_t)__builtin_clz(most);
    const uint32_t least = 1U << random_below(random, magnitudes);
    return least + random_below(random, MIN(least, most - least + 1));
}

/* Each sequence uses only some of the keys: a long walk to the left is rare if "right" is as
   likely at every turn. */
void invent_presses(press_list *out, random_stream *random, const key_choices *choices,
                    uint32_t from, uint32_t until)
{
    if (!choices->count)
        return;
    key_set few[4];
    const uint32_t few_count = random_below(random, COUNT_OF(few) + 1);
    for (size_t i = 0; i < few_count; i++)
        few[i] = choices->items[random_below(random, (uint32_t)choices->count)];
    const uint32_t pace =
        1 + invent_length(random, LONGEST_HOLD) + (until - from) / USUAL_MOST_PRESSES;
    const bool overlapping = random_below(random, 2);
    uint32_t frame = from + (random_below(random, 2) ? random_below(random, pace) : 0);
    while (frame < until) {
        const key_set keys = few_count
                                 ? few[random_below(random, few_count)]
                                 : choices->items[random_below(random, (uint32_t)choices->count)];
        const uint32_t hold = 1 + random_below(random, pace);
        *LIST_PUSH(*out) = (timed_press){keys, frame, MIN(frame + hold, until)};
        frame += random_below(random, pace) + (overlapping ? 0 : hold);
    }
}
