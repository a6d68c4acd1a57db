/* Looking ahead for the place where two runs are in step again. */
#include "diff/walk.h"

enum {
    NEARBY = 6,          /* the most instructions in a small edit */
    CONFIRMING = 3,      /* steps that must agree too, where no label vouches for a match */
    LONGEST_TURN = 4096, /* steps in one turn of a wait loop */
    LAST_TURN = 32,      /* and in one that the end of a trace cuts short */
    TRIAL_STEPS = 2000,  /* over which a starting offset is tried */
    TRIAL_PARTING = 4,   /* what each of them costs after the paths part */
    MOST_TRIALS = 20000,
    SAME_MOMENT = 4, /* T-states */
};

static likeness likeness_at(alignment *self, const strand *path, size_t was_ahead, size_t now_ahead)
{
    const z80_step *was = walk_at(self, path, WAS, was_ahead);
    const z80_step *now = walk_at(self, path, NOW, now_ahead);
    if (!was || !now)
        return LIKENESS_NONE;
    const site *was_site = walk_site(self, WAS, was);
    const site *now_site = walk_site(self, NOW, now);
    return site_are_paired(was_site, now_site) ? was_site->likeness
                                               : site_compare(self->map, was_site, now_site);
}

static bool meet_at(alignment *self, const strand *path, gap span, likeness least)
{
    const size_t was = span.steps[WAS];
    const size_t now = span.steps[NOW];
    if (likeness_at(self, path, was, now) < least)
        return false;
    const site *here = walk_site(self, WAS, path->queue[WAS]->head + was);
    if (here->label || here->offset >= 0 ||
        here->partner == walk_site(self, NOW, path->queue[NOW]->head + now))
        return true;
    for (size_t i = 1; i <= CONFIRMING; i++)
        if (walk_at(self, path, WAS, was + i) && walk_at(self, path, NOW, now + i) &&
            !likeness_at(self, path, was + i, now + i))
            return false;
    return true;
}

likeness rejoin_judge_heads(alignment *self, const strand *path)
{
    const likeness how = likeness_at(self, path, 0, 0);
    if (how == LIKENESS_CHANGED && (meet_at(self, path, (gap){{0, 1}}, LIKENESS_MOVED) ||
                                    meet_at(self, path, (gap){{1, 0}}, LIKENESS_MOVED)))
        return LIKENESS_NONE; /* a look-alike was added or removed in front */
    return how;
}

static bool runs_straight(const z80_step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (walk_jumped(steps + i))
            return false;
    return true;
}

/* Moves `at` on past an edit of a few instructions. */
static bool skip_small_edit(alignment *self, const strand *path, gap *at)
{
    for (size_t total = 1; total <= 2 * NEARBY; total++) {
        for (size_t was = total > NEARBY ? total - NEARBY : 0; was <= MIN(total, NEARBY); was++) {
            const gap after = {{at->steps[WAS] + was, at->steps[NOW] + total - was}};
            if (meet_at(self, path, after, LIKENESS_MOVED) &&
                runs_straight(path->queue[WAS]->head + at->steps[WAS], was) &&
                runs_straight(path->queue[NOW]->head + at->steps[NOW], total - was)) {
                *at = after;
                return true;
            }
        }
    }
    return false;
}

bool rejoin_nearby(alignment *self, const strand *path, gap *out)
{
    *out = (gap){{0, 0}};
    return skip_small_edit(self, path, out);
}

/* Equal for two steps at the same instruction and the same depth of the stack. */
static uint64_t key_of(alignment *self, const strand *path, int side, const z80_step *step)
{
    const site *here = walk_site(self, side, step);
    const uint16_t depth = (uint16_t)(step->pair[Z80_SP] - (side == NOW ? path->stack_gap : 0));
    uint64_t key = (uint64_t)here->label << 32 ^ (uint64_t)(uint32_t)here->offset << 44;
    if (here->offset < 0 && here->partner && here->partner->partner == here)
        key = (uint64_t)(side == WAS ? here->pc : here->partner->pc) << 32;
    return ((key ^ here->shape) * 0x9E3779B97F4A7C15U + (step->kind ? 0 : depth)) *
           0xD6E8FEB86659FD93U;
}

bool rejoin_anywhere(alignment *self, const strand *path, gap *out)
{
    const uint32_t search = ++self->searches;
    gap reach = {{0, 0}};
    for (uint32_t ahead = 0; reach.steps[WAS] == ahead || reach.steps[NOW] == ahead; ahead++) {
        for (int side = WAS; side < SIDES; side++) {
            const z80_step *step = walk_at(self, path, side, ahead);
            if (!step)
                continue;
            reach.steps[side] = ahead + 1;
            const uint64_t key = key_of(self, path, side, step);
            const size_t slot = key >> 40 & (SIGHTINGS - 1);
            sighting *own = &self->sightings[side][slot];
            const sighting *other = &self->sightings[!side][slot];
            if (own->search != search)
                *own = (sighting){key, search, ahead};
            if (other->search != search || other->key != key || !(ahead | other->ahead))
                continue;
            out->steps[side] = ahead;
            out->steps[!side] = other->ahead;
            if (meet_at(self, path, *out, LIKENESS_CHANGED))
                return true;
        }
    }
    *out = reach;
    return false;
}

/* Whether this side comes round to the branch again and again, reading and doing nothing else,
   until it leaves as the other side did. */
static bool waits(alignment *self, const strand *path, int side, const cause *reason, size_t *steps)
{
    const z80_step *branch = path->queue[side]->head - 1;
    const z80_step *other = path->queue[!side]->head - 1;
    const uint16_t reading_pc = cause_step(reason, side)->pc;
    bool has_read = false;
    size_t turn_began = 0;
    for (size_t ahead = 0; ahead - turn_began < LONGEST_TURN; ahead++) {
        const z80_step *step = walk_at(self, path, side, ahead);
        *steps = ahead + (step != nullptr);
        if (!step) /* the trace has ended */
            return self->feed[side].cursor.ended && (turn_began || ahead < LAST_TURN);
        if (walk_acts(self, side, step))
            return false;
        has_read |= step->pc == reading_pc;
        if (step->pc != branch->pc)
            continue;
        if (!has_read)
            return false;
        turn_began = ahead + 1;
        if (walk_at(self, path, side, ahead + 1) && walk_jumped(step) == walk_jumped(other))
            return reason->kind == CAUSE_TIMING ||
                   !(walk_differing(step, other) & ~path->differing);
    }
    return false;
}

/* Only a port or a handler can change what a loop reads while it does nothing itself. The handler's
   write may come to light only by looking ahead. */
static bool can_end_wait(const alignment *self, const cause *reason)
{
    return reason->kind == CAUSE_TIMING || !reason->has_address ||
           self->handler_wrote[cell_of(reason->address[NOW], cause_step(reason, NOW)->bank)];
}

bool rejoin_after_wait(alignment *self, const strand *path, const cause *reason, gap *out)
{
    if (reason->kind == CAUSE_CODE || reason->kind == CAUSE_ADDRESS)
        return false;
    for (int side = WAS; side < SIDES; side++) {
        *out = (gap){{0, 0}};
        if (waits(self, path, side, reason, &out->steps[side]) && can_end_wait(self, reason))
            return true;
    }
    return false;
}

static size_t unrelated_pairs(const relocation *map, const z80_step *was, const z80_step *now)
{
    size_t count = 0;
    for (uint32_t left = walk_differing(was, now) & ~HALF_BIT(HALF_CARRY); left;) {
        const unsigned which = (unsigned)__builtin_ctz(left) / 2;
        count += !relocation_moved(map, was->pair[which], now->pair[which]);
        left &= ~PAIR_BITS(which);
    }
    return count;
}

/* How badly the runs agree from here on; it gives up at `limit`. */
static size_t trial_cost(alignment *self, const strand *path, gap at, size_t limit)
{
    const size_t skipped = at.steps[WAS] + at.steps[NOW];
    size_t cost = 0;
    for (size_t i = 0; i < TRIAL_STEPS && cost < limit; i++, at.steps[WAS]++, at.steps[NOW]++) {
        if (!walk_at(self, path, WAS, at.steps[WAS]) || !walk_at(self, path, NOW, at.steps[NOW]))
            return cost + (i < MIN(skipped, TRIAL_STEPS) ? limit : 0); /* too short to prove much */
        if (!likeness_at(self, path, at.steps[WAS], at.steps[NOW]) &&
            !skip_small_edit(self, path, &at))
            return cost + (TRIAL_STEPS - i) * TRIAL_PARTING;
        cost += unrelated_pairs(self->map, path->queue[WAS]->head + at.steps[WAS],
                                path->queue[NOW]->head + at.steps[NOW]);
    }
    return cost;
}

/* As after a HALT: both runs are at the same place at the same time. */
static bool begin_together(alignment *self, const strand *path)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    return abs((int)was->tstate - (int)now->tstate) < SAME_MOMENT &&
           (likeness_at(self, path, 0, 0)
                ? !unrelated_pairs(self->map, was, now)
                : relocation_apply(self->map, (uint16_t)(was->pc - 1), was->bank) + 1 == now->pc);
}

gap rejoin_at_start(alignment *self, const strand *path)
{
    gap best = {{0, 0}};
    if (begin_together(self, path))
        return best;
    size_t best_cost =
        likeness_at(self, path, 0, 0) ? trial_cost(self, path, best, SIZE_MAX / 2) : SIZE_MAX / 4;
    size_t trials = 0;
    for (size_t ahead = 1; best_cost && trials < MOST_TRIALS; ahead++) {
        if (!walk_at(self, path, WAS, ahead) && !walk_at(self, path, NOW, ahead))
            break;
        for (int side = WAS; side < SIDES; side++) {
            gap span = {{0, 0}};
            span.steps[side] = ahead;
            if (!likeness_at(self, path, span.steps[WAS], span.steps[NOW])) {
                span.steps[!side] = 1; /* in case that side begins with an added instruction */
                if (!likeness_at(self, path, span.steps[WAS], span.steps[NOW]))
                    continue;
            }
            const size_t cost = trial_cost(self, path, span, best_cost);
            trials++;
            if (cost < best_cost) {
                best = span;
                best_cost = cost;
            }
        }
    }
    return best;
}
