/* Blame for the steps that only one of the runs takes. */
#include "diff/weigh.h"

enum { HALT_DRIFT = 4000 }; /* the steps that a HALT is taken to be worth */

static cause_id of_return_address(alignment *self, const strand *path, const z80_step *step)
{
    cause_id found = of_registers(self, path, PAIR_BITS(Z80_SP));
    for (unsigned back = 1; back <= 2; back++) {
        const uint32_t cell = cell_of((uint16_t)(step->pair[Z80_SP] - back), step->bank);
        /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): every cell is within it */
        found = weightier(self, found, self->memory[cell]);
    }
    return found;
}

cause_id blame_branch(alignment *self, strand *path)
{
    const z80_step *was = path->queue[WAS]->head - 1;
    const z80_step *now = path->queue[NOW]->head - 1;
    if (!now->length || !was->length)
        return NO_CAUSE;
    site *here = walk_site(self, NOW, now);
    const z80_instruction *decoded = &here->decoded;
    if (decoded->flow == FLOW_NEXT || decoded->flow == FLOW_HALT ||
        !site_are_paired(walk_site(self, WAS, was), here))
        return NO_CAUSE;
    cause_id found = of_registers(self, path, here->effects.reads);
    if (decoded->flow == FLOW_REPEAT)
        found = of_registers(self, path, PAIR_BITS(Z80_BC) | HALF_BIT(HALF_F));
    if (decoded->conditional && walk_jumped(was) != walk_jumped(now))
        return found >= FIRST_CAUSE ? found : causes_note(self, path, CAUSE_UNSEEN, here, nullptr);
    if (decoded->conditional && !walk_jumped(now))
        return NO_CAUSE;
    if (here->likeness == LIKENESS_CHANGED)
        return weightier(self, here->causes[CAUSE_CODE],
                         self->memory[cell_of((uint16_t)(now->pc + 1), now->bank)]);
    if (decoded->flow == FLOW_RETURN)
        found = of_return_address(self, path, now);
    else if (decoded->conditional)
        return NO_CAUSE;
    return matters(self, found) ? found : NO_CAUSE;
}

/* Whether the heads are where the same code begins in each build. */
static bool at_same_place(alignment *self, const strand *path)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    if (!walk_jumped(was - 1) && !walk_jumped(now - 1))
        return true;
    const site *last = walk_site(self, NOW, now - 1);
    const bool indirect = now[-1].kind || last->decoded.flow == FLOW_RETURN ||
                          last->decoded.operand[0].kind == OPERAND_AT_PAIR;
    return !indirect || was->pc == now->pc || relocation_moved(self->map, was->pc, now->pc);
}

/* With no labels, a new target shows itself to be a change only when other code is found there. */
static cause_id of_new_target(alignment *self, strand *path)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    site *jump = walk_site(self, NOW, now - 1);
    gap unused;
    if (self->map->labels[WAS].count || !jump->partner || jump->likeness != LIKENESS_MOVED ||
        jump->decoded.flow == FLOW_NEXT || !walk_jumped(now - 1) ||
        relocation_moved(self->map, was->pc, now->pc) || rejoin_nearby(self, path, &unused))
        return NO_CAUSE;
    site_pair(jump->partner, jump, LIKENESS_CHANGED);
    path->queue[WAS]->head--;
    path->queue[NOW]->head--;
    const cause_id id = causes_note(self, path, CAUSE_CODE, jump, nullptr);
    path->queue[WAS]->head++;
    path->queue[NOW]->head++;
    return id;
}

cause_id blame_strangers(alignment *self, strand *path)
{
    const z80_step *now = path->queue[NOW]->head;
    const cause_id overwritten = self->memory[cell_of(now->pc, now->bank)];
    if (matters(self, overwritten))
        return overwritten;
    if (at_same_place(self, path))
        return of_new_target(self, path);
    if (walk_last_upset(self))
        return walk_last_upset(self);
    return causes_note(self, path, CAUSE_UNSEEN, walk_site(self, NOW, now), nullptr);
}

static uint32_t changed_in_gap(const strand *path, gap span)
{
    const z80_step *was = path->queue[WAS]->head - 1;
    const z80_step *now = path->queue[NOW]->head - 1;
    return walk_differing(was, was + span.steps[WAS]) | walk_differing(now, now + span.steps[NOW]);
}

static uint32_t differing_after_gap(const strand *path, gap span)
{
    return walk_differing(path->queue[WAS]->head + span.steps[WAS] - 1,
                          path->queue[NOW]->head + span.steps[NOW] - 1);
}

bool blame_gap_acts(alignment *self, const strand *path, gap span)
{
    for (int side = WAS; side < SIDES; side++)
        for (size_t i = 0; i < span.steps[side]; i++)
            if (walk_acts(self, side, path->queue[side]->head + i))
                return true;
    const z80_step *was = path->queue[WAS]->head - 1;
    const z80_step *now = path->queue[NOW]->head - 1;
    if (was->mode == now->mode && was[span.steps[WAS]].mode != now[span.steps[NOW]].mode)
        return true;
    const uint32_t by_one_alone =
        walk_differing(was, was + span.steps[WAS]) ^ walk_differing(now, now + span.steps[NOW]);
    return (by_one_alone | (changed_in_gap(path, span) & differing_after_gap(path, span))) &
           ~(HALF_BIT(HALF_F) | HALF_BIT(HALF_CARRY));
}

/* Gives the time that it takes, in steps. */
static int64_t pass_alone(alignment *self, strand *path, int side, size_t count, cause_id reason)
{
    step_queue *queue = path->queue[side];
    int64_t time = (int64_t)count;
    for (const z80_step *end = queue->head + count; queue->head < end; queue->head++) {
        const z80_step *step = queue->head;
        const site *here = walk_site(self, side, step);
        for (unsigned i = 0; i < step->write_count; i++)
            blame_cell(self, side, step, i, reason);
        if (step->port_access == STEP_PORT_OUT)
            self->last_effect[EFFECT_OUTPUT] = reason;
        time += here->decoded.flow == FLOW_HALT ? HALT_DRIFT : 0;
        if (side == NOW)
            walk_follow_calls(path, here, step);
    }
    return time;
}

void blame_gap(alignment *self, strand *path, gap span, cause_id reason)
{
    /* An edit that only rewords an instruction passes on the blame for what it is given. */
    cause_id by_data = reason;
    if (span.steps[WAS] == 1 && span.steps[NOW] == 1) {
        const site *here = walk_site(self, NOW, path->queue[NOW]->head);
        const cause_id given = of_registers(self, path, here->effects.reads);
        if (here->decoded.flow == FLOW_NEXT && matters(self, given))
            by_data = given;
    }
    if (by_data == reason && blame_gap_acts(self, path, span))
        note_action(self, reason);
    blame_registers(path, changed_in_gap(path, span), by_data);
    path->differing = differing_after_gap(path, span);
    walk_cause(self, by_data)->excusable = false; /* it now taints pointers that merely moved */
    cause *one = walk_cause(self, reason);
    one->drift -= pass_alone(self, path, WAS, span.steps[WAS], by_data);
    one->drift += pass_alone(self, path, NOW, span.steps[NOW], by_data);
}
