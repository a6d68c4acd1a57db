/* Runs a take again, with its inputs. */
#ifndef ZXGOLD_ENGINE_REPLAY_H
#define ZXGOLD_ENGINE_REPLAY_H

#include "engine/take.h"
#include "trace/source.h"

typedef struct {
    const take *run;
    machine *m; /* its loop, marks and drawing are the caller's to set */
    size_t next_input;
} replay;

/* At the start of frame 0. */
bool replay_open(replay *again, take *run, machine_loop loop, diag *err);
void replay_close(replay *again);

/* Goes to a state that was saved from a run of the same take, or after its inputs have changed. */
void replay_restore(replay *again, const machine_state *saved);

/* Applies the inputs that are due now. Running does so by itself. */
void replay_apply_inputs(replay *again);

/* As machine_run, to any later moment: the stop bits, or 0 once it is there. The inputs of that
   moment have not acted yet. It may go on past the take's end. */
unsigned replay_run(replay *again, moment until);

/* The same, through every stop. Not for LOOP_TRACE. */
void replay_to(replay *again, moment until);

/* Runs on to the next whole picture that begins in frame `frame` or later; it is in m->beam. */
const picture *replay_picture(replay *again, uint32_t frame);

/* When PC arrived at a place for time number `index`, from 0; the take's end if it never did. */
moment replay_find_arrival(take *run, place where, uint64_t index);

/* The steps from one moment to another. `checkpoint` is nullptr, or a state of this take from no
   later than `from`, to save time. nullptr if the take cannot be launched. */
step_source *replay_steps(take *run, const machine_state *checkpoint, moment from, moment to,
                          diag *err);

#endif
