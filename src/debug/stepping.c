#include "debug/stepping.h"

#include <string.h>

#include "base/limits.h"
#include "z80/decode.h"

/* Sees each step in turn, and is true for the one to stop before. */
typedef bool step_test(void *context, const z80_step *step);

static moment start_of(const z80_step *step)
{
    return (moment){step->frame, step->tstate};
}

static move_end arrive(track *self, moment target, move_end why)
{
    return why != MOVE_INTERRUPTED && track_go(self, target) ? why : MOVE_INTERRUPTED;
}

static move_end walk_forward(track *self, uint32_t most_frames, step_test *is_goal, void *context)
{
    const moment now = track_now(self);
    moment target = now;
    step_list steps = {};
    move_end end = MOVE_GAVE_UP;
    while (end == MOVE_GAVE_UP && target.frame < MIN(now.frame + most_frames, LIMIT_FRAMES)) {
        if (!track_trace(self, target.frame, &steps)) {
            end = MOVE_INTERRUPTED;
            break;
        }
        target = (moment){.frame = target.frame + 1};
        if (self->scout.m->state.events & STOP_LOCKED && self->scout.m->state.cpu.halted)
            end = MOVE_LOCKED;
        for (size_t i = 0; i < steps.count && end != MOVE_DONE; i++) {
            if (!moment_before(start_of(&steps.items[i]), now) &&
                is_goal(context, &steps.items[i])) {
                target = start_of(&steps.items[i]);
                end = MOVE_DONE;
            }
        }
    }
    LIST_FREE(steps);
    return arrive(self, target, end);
}

static bool count_down(void *context, const z80_step *step)
{
    uint64_t *left = context;
    (void)step;
    return (*left)-- == 0;
}

move_end stepping_forward(track *self, uint64_t count)
{
    return walk_forward(self, LIMIT_FRAMES, count_down, &count);
}

/* The stack pointer tells when a routine is over, however it leaves. */
typedef struct {
    uint16_t floor;  /* what is called has returned once SP is back up to this */
    bool inside;     /* something called is running */
    bool stepped;    /* the instruction to step over has run */
    int repeat_from; /* its address, if it is one that repeats; or -1 */
} step_over;

static bool is_past(void *context, const z80_step *step)
{
    step_over *over = context;
    const bool is_own = !over->inside && step->kind == STEP_INSTRUCTION;
    if (is_own && over->stepped && step->pc != over->repeat_from)
        return true;
    const z80_flow flow = step->kind == STEP_INSTRUCTION
                              ? z80_decode(step->bytes, step->length, step->pc).flow
                              : FLOW_CALL;
    const uint16_t sp = step->pair[Z80_SP];
    if (is_own) {
        over->stepped = true;
        over->repeat_from = flow == FLOW_REPEAT ? step->pc : -1;
    }
    if (!over->inside && flow == FLOW_CALL && step->write_count) {
        over->inside = true;
        over->floor = (uint16_t)(sp + 2);
    } else if (flow == FLOW_RETURN || flow == FLOW_JUMP) {
        over->inside &= (int16_t)(sp - over->floor) < 0;
    }
    return false;
}

move_end stepping_over(track *self)
{
    return walk_forward(self, DEBUG_FARTHEST, is_past, &(step_over){.repeat_from = -1});
}

move_end stepping_out(track *self)
{
    const call_stack *calls = &self->view.m->state.calls;
    step_over over = {.floor = (uint16_t)(calls->frames[calls->depth - 1].sp + 2),
                      .inside = true,
                      .stepped = true,
                      .repeat_from = -1};
    return walk_forward(self, DEBUG_FARTHEST, is_past, &over);
}

/* Sees the steps before now, the latest first. */
static move_end walk_back(track *self, step_test *is_goal, void *context)
{
    const moment now = track_now(self);
    step_list steps = {};
    move_end end = MOVE_AT_START;
    for (uint32_t frame = now.frame + 1; end == MOVE_AT_START && frame--;) {
        if (!track_trace(self, frame, &steps))
            end = MOVE_INTERRUPTED;
        for (size_t i = steps.count; end == MOVE_AT_START && i--;)
            if (moment_before(start_of(&steps.items[i]), now) && is_goal(context, &steps.items[i]))
                end = MOVE_DONE;
    }
    LIST_FREE(steps);
    return end;
}

typedef struct {
    uint64_t left;
    moment reached;
    step_list *kept; /* or nullptr */
} look_back;

static bool count_back(void *context, const z80_step *step)
{
    look_back *look = context;
    look->reached = start_of(step);
    if (look->kept)
        *LIST_PUSH(*look->kept) = *step;
    return --look->left == 0;
}

move_end stepping_back(track *self, uint64_t count)
{
    look_back look = {.left = count};
    const move_end end = walk_back(self, count_back, &look);
    return arrive(self, look.reached, end);
}

move_end stepping_recall(track *self, size_t count, step_list *out)
{
    out->count = 0;
    const move_end end = walk_back(self, count_back, &(look_back){.left = count, .kept = out});
    for (size_t i = 0; i < out->count / 2; i++) {
        const z80_step later = out->items[i];
        out->items[i] = out->items[out->count - 1 - i];
        out->items[out->count - 1 - i] = later;
    }
    return end;
}
