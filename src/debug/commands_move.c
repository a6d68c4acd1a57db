/* The commands that move through time. */
#include <string.h>

#include "base/limits.h"
#include "debug/session.h"

static bool move_to(const debugger *self, moment target, move_end why)
{
    return show_move(self, track_go(self->shown, target) ? why : MOVE_INTERRUPTED);
}

bool command_next(debugger *self, char *text)
{
    const uint32_t now = track_now(self->shown).frame;
    int64_t count = 1;
    return words_count(self, text, 1, LIMIT_FRAMES - MIN(now, LIMIT_FRAMES - 1), &count) &&
           move_to(self, (moment){.frame = now + (uint32_t)count}, MOVE_DONE);
}

/* From inside a frame, its own start is one back. */
bool command_back(debugger *self, char *text)
{
    const uint32_t from = presses_first_frame(&debugger_machine(self)->state);
    int64_t count = 1;
    return words_count(self, text, 1, INT64_MAX, &count) &&
           move_to(self, (moment){.frame = from - (uint32_t)MIN(count, from)},
                   count > from ? MOVE_AT_START : MOVE_DONE);
}

bool command_goto(debugger *self, char *text)
{
    if (strcasecmp(text, "end") == 0)
        return move_to(self, self->shown->run->end, MOVE_DONE);
    char *colon = strchr(text, '?') ? nullptr : strchr(text, ':');
    if (colon)
        *colon = '\0';
    int64_t frame = track_now(self->shown).frame;
    int64_t tstate = 0;
    return words_count(self, text, 0, LIMIT_FRAMES, &frame) &&
           words_count(self, colon ? colon + 1 : "", 0,
                       self->shown->run->model->tstates_per_frame - 1, &tstate) &&
           move_to(self, (moment){(uint32_t)frame, (uint32_t)tstate}, MOVE_DONE);
}

bool command_step(debugger *self, char *text)
{
    int64_t count = 1;
    return words_count(self, text, 1, INT32_MAX, &count) &&
           show_move(self, stepping_forward(self->shown, (uint64_t)count));
}

bool command_rstep(debugger *self, char *text)
{
    int64_t count = 1;
    return words_count(self, text, 1, INT32_MAX, &count) &&
           show_move(self, stepping_back(self->shown, (uint64_t)count));
}

bool command_over(debugger *self)
{
    return show_move(self, stepping_over(self->shown));
}

bool command_finish(debugger *self)
{
    if (!debugger_machine(self)->state.calls.depth)
        return diag_fail(self->err, "no call since frame 0 is waiting to return");
    return show_move(self, stepping_out(self->shown));
}

static void show_hit(const debugger *self, const hunt_result *hit)
{
    buffer *out = self->out;
    const machine *m = debugger_machine(self);
    if (!hit->point)
        return;
    buffer_printf(out, "%s %u", hit->point->size ? "Watch" : "Breakpoint", hit->point->number);
    if (hit->point->size) {
        buffer_puts(out, ": ");
        show_place(self, machine_place(m, hit->write.address), false);
        if (hit->knows_before)
            buffer_printf(out, " %u", hit->write.before);
        buffer_printf(out, " -> %u, by ", hit->write.after);
        show_place(self, machine_place(m, hit->write.pc), true);
    }
    buffer_puts(out, "\n");
}

static bool move_to_hit(const debugger *self, hunt_result hit)
{
    if (hit.interrupted || !track_go(self->shown, hit.when))
        return show_move(self, MOVE_INTERRUPTED);
    show_hit(self, &hit);
    return show_move(self, MOVE_DONE);
}

bool command_continue(debugger *self)
{
    const moment now = track_now(self->shown);
    const moment end = self->shown->run->end;
    const bool in_scenario = moment_before(now, end);
    const moment limit =
        in_scenario ? end : (moment){.frame = MIN(now.frame + DEBUG_FARTHEST, LIMIT_FRAMES)};
    const hunt_result hit = hunt_forward(self->shown, &self->points, limit);
    if (hit.found || hit.interrupted)
        return move_to_hit(self, hit);
    if (in_scenario)
        buffer_puts(self->out, "The steps end here; \"continue\" runs on with no keys down\n");
    return move_to(self, limit, in_scenario ? MOVE_DONE : MOVE_GAVE_UP);
}

bool command_rcontinue(debugger *self)
{
    const hunt_result hit = hunt_back(self->shown, &self->points);
    return hit.found || hit.interrupted ? move_to_hit(self, hit)
                                        : move_to(self, (moment){}, MOVE_AT_START);
}
