/* Random presses, such as a player might make. */
#ifndef ZXGOLD_EXPLORE_INVENT_H
#define ZXGOLD_EXPLORE_INVENT_H

#include "base/random.h"
#include "engine/presses.h"

typedef LIST(key_set) key_choices;

/* Each key of the set as a choice of its own. */
void invent_add_choices(key_choices *choices, key_set keys);

/* From 1 to `most`, with every order of magnitude as likely as the next. */
uint32_t invent_length(random_stream *random, uint32_t most);

/* Adds presses that fill the frames from `from` up to `until`, all in one random style. */
void invent_presses(press_list *out, random_stream *random, const key_choices *choices,
                    uint32_t from, uint32_t until);

#endif
