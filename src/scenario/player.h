/* The state of a scenario being played, shared by play.c (the steps) and player.c (time). */
#ifndef ZXGOLD_SCENARIO_PLAYER_H
#define ZXGOLD_SCENARIO_PLAYER_H

#include "scenario/play.h"

typedef struct {
    const act *step;
    key_set keys, scanned;
    uint32_t from, until; /* frames */
} held_keys;

enum { RECENT_EVERY = 16 }; /* frames between the states kept for drawing the last picture */

typedef struct {
    playthrough *out;
    take *run;
    const script *steps;
    const play_options *options;
    machine *m;
    bool over; /* a failure or `frames` has ended the run */

    /* Faults that are no failure if they come now: those that the `until` under way names, and
       those that the last `reach` stopped just short of, up to the end of frame `foreseen_by`. */
    unsigned awaited, foreseen;
    uint32_t foreseen_by;

    LIST(held_keys) holds;
    LIST(size_t) open; /* the captures that are under way */
    sound_log sound;
    machine_state *recent[2];
} player;

static inline uint32_t player_next_frame(const player *p)
{
    return presses_first_frame(&p->m->state);
}

/* Now, as inputs and windows are stamped: the start of a frame is T-state 0. */
static inline moment player_stamp(const player *p)
{
    const machine_state *state = &p->m->state;
    return (moment){state->now.frame, state->fetches ? state->now.tstate : 0};
}

void player_begin(player *p);

/* Sets the MARK_BREAK that watches and checks need. */
void player_mark(player *p);

void player_input(player *p, input event); /* acts now, and is logged */
void player_hold(player *p, const act *step, key_set keys, uint32_t frames);
void player_capture(player *p, const act *step);

/* One machine_run, with all that is due at its end. Gives the stop bits. If `goal` is given and the
   machine stops there, a fault that is just that arrival is excused. */
unsigned player_advance(player *p, const place *goal);

void player_run_to(player *p, uint32_t frame);

/* Lets what the steps began come to its end, and frees the player. */
void player_finish(player *p);

#endif
