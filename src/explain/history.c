#include "explain/history.h"

#include "z80/decode.h"

enum { MOST_CHECKPOINTS = 64, LEAST_SPACING = 16 };

bool history_open(history *past, take *run, uint32_t frames, bool calls)
{
    diag unused;
    *past = (history){.run = run, .spacing = MAX(LEAST_SPACING, frames / MOST_CHECKPOINTS)};
    if (!replay_open(&past->again, run, calls ? LOOP_DEBUG : LOOP_DIGEST, &unused))
        return false;
    *LIST_PUSH(past->checkpoints) = machine_save(past->again.m);
    return true;
}

void history_close(history *past)
{
    if (past->again.m)
        replay_close(&past->again);
    for (size_t i = 0; i < past->checkpoints.count; i++)
        free(past->checkpoints.items[i]);
    LIST_FREE(past->checkpoints);
}

static void rewind_to(history *past, size_t checkpoint)
{
    replay_restore(&past->again, past->checkpoints.items[checkpoint]);
}

const machine *history_visit(history *past, moment when)
{
    const size_t wanted = when.frame / past->spacing;
    const size_t nearest = MIN(wanted, past->checkpoints.count - 1);
    const moment now = past->again.m->state.now;
    if (moment_before(when, now) || now.frame / past->spacing != nearest)
        rewind_to(past, nearest);
    while (past->checkpoints.count <= wanted) {
        replay_to(&past->again,
                  (moment){.frame = (uint32_t)past->checkpoints.count * past->spacing});
        *LIST_PUSH(past->checkpoints) = machine_save(past->again.m);
    }
    replay_to(&past->again, when);
    return past->again.m;
}

step_source *history_steps(history *past, uint32_t frame, moment to)
{
    diag unused;
    const moment from = {.frame = frame};
    return replay_steps(past->run, &history_visit(past, from)->state, from, to, &unused);
}

static void note_write(const machine *m, history_write *out)
{
    *out = (history_write){.write = m->last_write, .calls = m->state.calls};
    out->step.pc = m->last_write.pc;
    out->step.bank = (uint8_t)machine_bank(m);
    out->step.length = Z80_LONGEST;
    for (unsigned i = 0; i < Z80_LONGEST; i++)
        out->step.bytes[i] = machine_peek(m, (uint16_t)(out->step.pc + i));
}

bool history_last_write(history *past, place where, moment before, history_write *out)
{
    history_visit(past, before);
    machine *m = past->again.m;
    const machine_loop usual = m->loop;
    bool found = false;
    m->loop = LOOP_DEBUG;
    machine_set_marks(m, where.address, 1, MARK_WATCH);
    for (size_t next = before.frame / past->spacing + 1; next && !found; next--) {
        const moment end = {.frame = (uint32_t)next * past->spacing};
        rewind_to(past, next - 1);
        for (unsigned stop;
             (stop = replay_run(&past->again, moment_before(end, before) ? end : before));) {
            if (!(stop & STOP_WATCH) || m->last_write.before == m->last_write.after ||
                (where.bank != BANK_ANY && where.bank != machine_bank(m)))
                continue;
            note_write(m, out);
            found = true;
        }
    }
    machine_clear_marks(m, where.address, 1, MARK_WATCH);
    m->loop = usual;
    return found;
}
