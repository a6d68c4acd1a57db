#include "engine/replay.h"

bool replay_open(replay *again, take *run, machine_loop loop, diag *err)
{
    *again = (replay){.run = run, .m = take_launch(run, err)};
    if (again->m)
        again->m->loop = loop;
    return again->m != nullptr;
}

void replay_close(replay *again)
{
    machine_free(again->m);
    again->m = nullptr;
}

void replay_restore(replay *again, const machine_state *saved)
{
    machine_restore(again->m, saved);
    /* An input for the start of a frame is stamped T-state 0, though the frame before overran.
       Applying one twice at the same moment does no harm. */
    const moment now = saved->now;
    again->next_input =
        inputs_before(&again->run->inputs, (moment){now.frame, saved->fetches ? now.tstate : 0});
}

void replay_apply_inputs(replay *again)
{
    const input_log *inputs = &again->run->inputs;
    while (again->next_input < inputs->count &&
           !moment_before(again->m->state.now, inputs->items[again->next_input].when))
        input_apply(again->m, &inputs->items[again->next_input++]);
}

unsigned replay_run(replay *again, moment until)
{
    const input_log *inputs = &again->run->inputs;
    machine *m = again->m;
    unsigned stop = 0;
    while (!stop && moment_before(m->state.now, until)) {
        replay_apply_inputs(again);
        moment next = until;
        if (again->next_input < inputs->count &&
            moment_before(inputs->items[again->next_input].when, until))
            next = inputs->items[again->next_input].when;
        stop = machine_run(m, next.frame == m->state.now.frame ? next.tstate : MACHINE_FRAME_END);
    }
    return stop;
}

void replay_to(replay *again, moment until)
{
    while (replay_run(again, until))
        continue;
}

const picture *replay_picture(replay *again, uint32_t frame)
{
    machine *m = again->m;
    replay_to(again, (moment){.frame = frame});
    machine_set_drawing(m, true);
    while (!m->beam.has_whole || m->beam.whole_began < frame)
        replay_to(again, (moment){.frame = m->state.now.frame + 1});
    return &m->beam.whole;
}

moment replay_find_arrival(take *run, place where, uint64_t index)
{
    replay again;
    diag unused;
    if (!replay_open(&again, run, LOOP_DIGEST, &unused))
        return run->end;
    machine_set_marks(again.m, where.address, 1, MARK_BREAK);
    for (unsigned stop; (stop = replay_run(&again, run->end)) != 0;)
        if ((stop & STOP_BREAK) && machine_is_at(again.m, where) && index-- == 0)
            break;
    const moment when = again.m->state.now;
    replay_close(&again);
    return when;
}

enum { STEP_BATCH = 512 }; /* few enough to stay in the host's first-level cache */

typedef struct {
    step_source source;
    replay again;
    moment to;
    z80_step steps[STEP_BATCH];
} replay_source;

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    replay_source *source = (replay_source *)self;
    machine *m = source->again.m;
    (void)err;
    m->step_count = 0;
    while (m->step_count < m->step_room && replay_run(&source->again, source->to))
        continue;
    *steps = source->steps;
    *count = m->step_count;
    return true;
}

static void close_steps(step_source *self)
{
    replay_close(&((replay_source *)self)->again);
    free(self);
}

step_source *replay_steps(take *run, const machine_state *checkpoint, moment from, moment to,
                          diag *err)
{
    replay again;
    if (!replay_open(&again, run, LOOP_DIGEST, err))
        return nullptr;
    if (checkpoint)
        replay_restore(&again, checkpoint);
    replay_to(&again, from);
    replay_source *source = mem_alloc(sizeof *source);
    source->source = (step_source){.next = next_steps, .close = close_steps};
    source->again = again;
    source->to = to;
    again.m->loop = LOOP_TRACE;
    again.m->steps = source->steps;
    again.m->step_room = STEP_BATCH;
    return &source->source;
}
