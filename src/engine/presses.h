/* Keys held for whole frames. Presses may overlap. */
#ifndef ZXGOLD_ENGINE_PRESSES_H
#define ZXGOLD_ENGINE_PRESSES_H

#include "machine/machine.h"

typedef struct {
    key_set keys;
    uint32_t from, until; /* down as frame `from` starts, and up as frame `until` starts */
} timed_press;

typedef LIST(timed_press) press_list;

key_set presses_down(const press_list *presses, uint32_t frame);

/* The first frame after this one in which a press begins or ends; UINT32_MAX if there is none. */
uint32_t presses_next_change(const press_list *presses, uint32_t frame);

/* Adds what `presses` holds before frame `until` starts. */
void presses_append(press_list *out, const press_list *presses, uint32_t until);

/* The frame that a count of frames starts from: this one if none of it has run, else the next. */
static inline uint32_t presses_first_frame(const machine_state *state)
{
    return state->now.frame + (state->fetches != 0);
}

#endif
