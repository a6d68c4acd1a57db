/* Plays a scenario's steps on a machine. It knows nothing of goldens. */
#ifndef ZXGOLD_SCENARIO_PLAY_H
#define ZXGOLD_SCENARIO_PLAY_H

#include "engine/presses.h"
#include "scenario/monitor.h"
#include "scenario/observed.h"
#include "scenario/stage.h"

typedef struct {
    bool has_frames; /* run exactly `frames`, whatever the steps are */
    uint32_t frames;
    bool last_picture; /* add a screen named PLAY_LAST_PICTURE, after the others */

    /* If set, called with the machine at frame 0: it may choose a loop and set marks. */
    void (*on_launch)(void *context, machine *m);

    /* If set, called after each machine_run with its stop bits. In LOOP_TRACE it must take the
       steps and zero step_count. */
    void (*on_stop)(void *context, machine *m, unsigned stop);
    void *context;
} play_options;

#define PLAY_LAST_PICTURE "last"

typedef struct {
    moment ended;   /* the start of a frame is T-state 0 */
    size_t presses; /* how many had begun by then */
} act_record;

typedef struct {
    machine *m; /* as the run left it */
    observations seen;
    monitor watcher;       /* as the run left it, for whoever runs on */
    bool cut_short;        /* a failure ended the run before its last step */
    finding_list findings; /* in order of time */
    string_list notes;     /* worth telling, but no failure */
    LIST(act_record) acts; /* of those that ran to their end */
    press_list presses;    /* with each stroke of a `type` */
} playthrough;

/* Fills in stage->run's inputs and end. False for bad input only; free `out` either way. */
bool play(playthrough *out, staging *stage, const play_options *options, diag *err);
void playthrough_free(playthrough *played);

/* False if it has no watch, no check and nothing to compare. */
bool script_checks_anything(const script *steps);

#endif
