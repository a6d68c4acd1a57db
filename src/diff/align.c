#include "diff/walk.h"

static uint64_t time_of(const z80_step *step)
{
    return step ? (uint64_t)step->frame << 32 | step->tstate : UINT64_MAX;
}

FORCE_INLINE bool same_accesses(const z80_step *was, const z80_step *now)
{
    enum { FROM = offsetof(z80_step, write_address), TO = offsetof(z80_step, bank) };
    return memcmp((const uint8_t *)was + FROM, (const uint8_t *)now + FROM, TO - FROM) == 0;
}

/* Clears the blame on memory that both runs write alike. False if it has moved under them. */
FORCE_INLINE bool write_alike(alignment *self, const z80_step *step)
{
    for (unsigned i = 0; i < step->write_count; i++) {
        if (relocation_left(self->map, step->write_address[i], step->bank))
            return false;
        const uint32_t cell = cell_of(step->write_address[i], step->bank);
        self->memory[cell] = NO_CAUSE;
        self->written[cell] = true;
    }
    return true;
}

/* It may copy the rest of an address whose other byte has just differed. */
FORCE_INLINE bool follows_unlike_write(const z80_step *was, const z80_step *now)
{
    return now->write_count == 1 && was[-1].write_value[0] != now[-1].write_value[0];
}

/* Passes the partners that are at hand, until the new run reaches the time `until`. */
static size_t pass_partners(alignment *self, strand *path, uint64_t until)
{
    step_queue *old = path->queue[WAS];
    step_queue *new = path->queue[NOW];
    const size_t most = MIN(queue_size(old), queue_size(new));
    size_t passed = 0;
    for (; passed < most; passed++, old->head++, new->head++) {
        const z80_step *was = old->head;
        const z80_step *now = new->head;
        site *was_site = walk_site(self, WAS, was);
        site *now_site = walk_site(self, NOW, now);
        if (UNLIKELY(!site_are_paired(was_site, now_site) || time_of(now) > until))
            break;
        const uint32_t differing = walk_differing(was, now);
        const uint32_t touched = now_site->effects.writes | ~path->differing;
        const uint32_t used = now_site->addressing | now_site->effects.reads;
        if ((differing & touched) || (path->differing & used) || !same_accesses(was, now) ||
            now_site->likeness == LIKENESS_CHANGED || now->kind || follows_unlike_write(was, now) ||
            !write_alike(self, now))
            blame_pair(self, path, was_site, now_site, differing);
        path->differing = differing;
        if (!now_site->decoded.conditional)
            path->stack_gap = (uint16_t)(now->pair[Z80_SP] - was->pair[Z80_SP]);
        walk_follow_calls(path, now_site, now);
    }
    if (passed)
        path->adrift = NO_CAUSE;
    return passed;
}

static void pair_heads(alignment *self, const strand *path, likeness how)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    site *was_site = walk_site(self, WAS, was);
    site *now_site = walk_site(self, NOW, now);
    site_pair(was_site, now_site, how);
    if (!now->kind) /* and the byte after it, which may be a return address */
        relocation_learn(self->map, was->pc, now->pc, was->bank, was->length + 1U);
}

static void cross(alignment *self, strand *path, gap span, cause_id id, bool met)
{
    blame_gap(self, path, span, id);
    path->adrift = met ? NO_CAUSE : id;
    if (!met || !walk_at(self, path, WAS, 0) || !walk_at(self, path, NOW, 0))
        return;
    const likeness how = rejoin_judge_heads(self, path);
    if (how)
        pair_heads(self, path, how);
}

static void cross_after_branch(alignment *self, strand *path, cause_id id)
{
    cause *reason = walk_cause(self, id);
    gap span;
    bool met = rejoin_after_wait(self, path, reason, &span);
    if (met) {
        reason->excused |= reason->kind == CAUSE_DATA;
    } else {
        if (reason->excused && walk_last_upset(self))
            id = walk_last_upset(self);
        causes_note_effect(self, id, EFFECT_PATH, path->queue[WAS]->head - 1,
                           path->queue[NOW]->head - 1);
        met = rejoin_anywhere(self, path, &span);
    }
    cross(self, path, span, id, met);
}

/* NOPs that one side alone begins with are an edit of their own, whatever else changed there. */
static size_t count_padding(alignment *self, const strand *path, int side)
{
    if (walk_site(self, side, path->queue[side]->head)->offset >= 0 ||
        walk_site(self, !side, path->queue[!side]->head)->decoded.mnemonic == OP_nop)
        return 0;
    size_t count = 0;
    const z80_step *step;
    while ((step = walk_at(self, path, side, count)) && step->length == 1 && !step->bytes[0])
        count++;
    return count;
}

static void cross_edit(alignment *self, strand *path)
{
    site *was_site = walk_site(self, WAS, path->queue[WAS]->head);
    site *now_site = walk_site(self, NOW, path->queue[NOW]->head);
    gap span = {{count_padding(self, path, WAS), count_padding(self, path, NOW)}};
    const bool met = span.steps[WAS] || span.steps[NOW] || rejoin_nearby(self, path, &span) ||
                     rejoin_anywhere(self, path, &span);
    const cause_id id =
        causes_note(self, path, CAUSE_CODE, span.steps[WAS] ? was_site : now_site, &span);
    cause *edit = walk_cause(self, id);
    if (edit->inert && edit->count > 1 && blame_gap_acts(self, path, span))
        causes_stage(self, path, id, &span);
    cross(self, path, span, id, met);
}

/* Timing may give one run an interrupt more before the program leaves IM 1 for IM 2. */
static bool drop_extra_interrupt(alignment *self, strand *path)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    if (!now[-1].kind || was[-1].mode == now[-1].mode)
        return false;
    const int side = was[-1].mode < now[-1].mode ? WAS : NOW;
    size_t count = 0;
    const z80_step *step;
    while ((step = walk_at(self, path, side, count++)) && !step->kind)
        continue;
    if (!step)
        return false;
    path->queue[side]->head += count;
    path->differing = walk_differing(path->queue[WAS]->head - 1, path->queue[NOW]->head - 1);
    for (size_t half = 0; half < COUNT_OF(path->blamed); half++)
        path->blamed[half] = HARMLESS;
    return true;
}

/* The heads are not partners: makes them so, or gets past what lies between. */
static void resolve(alignment *self, strand *path)
{
    if (path->adrift) {
        gap span;
        const cause_id id = path->adrift;
        const bool met = rejoin_anywhere(self, path, &span);
        cross(self, path, span, id, met);
    } else {
        cause_id id = blame_branch(self, path);
        const likeness how = id ? LIKENESS_NONE : rejoin_judge_heads(self, path);
        if (!id && !how && drop_extra_interrupt(self, path))
            return;
        if (!id && !how)
            id = blame_strangers(self, path);
        if (how)
            pair_heads(self, path, how);
        else if (id)
            cross_after_branch(self, path, id);
        else
            cross_edit(self, path);
    }
}

static void begin(alignment *self, strand *path)
{
    if (path->id == STRAND_MAIN && !self->from_start) {
        const gap span = rejoin_at_start(self, path);
        for (int side = WAS; side < SIDES; side++)
            path->queue[side]->head += span.steps[side];
    }
    blame_start(self, path);
    path->begun = true;
}

/* Moves on in one strand, of which the new run has a step. */
static void advance(alignment *self, strand *path, uint64_t until)
{
    step_feed *old = &self->feed[WAS];
    if (walk_at(self, path, WAS, 0)) {
        if (!path->begun)
            begin(self, path);
        else if (!pass_partners(self, path, until))
            resolve(self, path);
    } else if (path->id == STRAND_MAIN && !old->cursor.ended) {
        old->queue[STRAND_HANDLERS].head = old->queue[STRAND_HANDLERS].tail;
    } else {
        path->queue[NOW]->head++;
    }
}

static void walk(alignment *self)
{
    step_feed *new = &self->feed[NOW];
    while (!self->feed[WAS].cursor.failed) {
        feed_tidy(&self->feed[WAS]);
        feed_tidy(new);
        const step_queue *handlers = &new->queue[STRAND_HANDLERS];
        const uint64_t main_time = time_of(feed_at(new, STRAND_MAIN, 0));
        const uint64_t handler_time = time_of(queue_size(handlers) ? handlers->head : nullptr);
        if (main_time == UINT64_MAX && handler_time == UINT64_MAX)
            break;
        const strand_id next = handler_time < main_time ? STRAND_HANDLERS : STRAND_MAIN;
        advance(self, &self->strands[next], MAX(main_time, handler_time));
    }
    step_feed *old = &self->feed[WAS];
    do {
        for (strand_id id = 0; id < STRAND_COUNT; id++)
            old->queue[id].head = old->queue[id].tail;
        feed_tidy(old);
    } while (!new->cursor.failed && feed_fill(old));
}

/* An operand may have been seen before the runs showed that the code it points to has moved. */
static void excuse_late(alignment *self)
{
    for (size_t i = 0; i < self->causes.count; i++) {
        cause *one = self->causes.items[i];
        if (one->kind == CAUSE_CODE && !one->parted && !one->scene[WAS].own &&
            !one->scene[NOW].own &&
            site_compare(self->map, walk_site(self, WAS, cause_step(one, WAS)),
                         walk_site(self, NOW, cause_step(one, NOW))) >= LIKENESS_MOVED)
            one->excused = true;
    }
}

/* Many changed bytes of one table are one change. */
static void fold_families(alignment *self)
{
    cause **heads = mem_alloc((FIRST_CAUSE + self->causes.count) * sizeof(cause *));
    for (size_t i = 0; i < self->causes.count; i++) {
        cause *one = self->causes.items[i];
        if (!one->family || !cause_counts(one))
            continue;
        one->repeats = heads[one->family];
        if (one->repeats)
            heads[one->family]->count += one->count;
        else
            heads[one->family] = one;
    }
    free((void *)heads);
}

alignment *align_runs(diff_side was, diff_side now, align_options options, diag *err)
{
    alignment *self = mem_alloc(sizeof *self);
    self->is_zx81 = options.model->is_zx81;
    self->from_start = options.from_start;
    self->map = relocation_new(was.symbols, now.symbols, options.model->paged);
    for (int side = WAS; side < SIDES; side++) {
        feed_open(&self->feed[side], side == WAS ? was.steps : now.steps, options.model->is_zx81,
                  err);
        self->feed[side].drops_handlers = options.model->is_zx81 && !options.with_display;
        self->feed[side].handler_wrote = self->handler_wrote;
        self->sites[side].map = self->map;
        self->sites[side].side = side;
        for (strand_id id = 0; id < STRAND_COUNT; id++) {
            self->strands[id].id = id;
            self->strands[id].queue[side] = &self->feed[side].queue[id];
        }
    }
    self->feed[WAS].map = self->map;
    call_stack *calls = &self->strands[STRAND_MAIN].calls;
    while (options.calls && calls->depth < options.calls->depth &&
           !options.calls->frames[calls->depth].interrupt) {
        calls->frames[calls->depth] = options.calls->frames[calls->depth];
        calls->depth++;
    }
    walk(self);
    excuse_late(self);
    fold_families(self);
    if (!self->feed[WAS].cursor.failed && !self->feed[NOW].cursor.failed)
        return self;
    alignment_free(self);
    return nullptr;
}

void alignment_free(alignment *self)
{
    if (!self)
        return;
    for (int side = WAS; side < SIDES; side++) {
        feed_close(&self->feed[side]);
        sites_clear(&self->sites[side]);
    }
    for (size_t i = 0; i < self->causes.count; i++)
        free(self->causes.items[i]);
    LIST_FREE(self->causes);
    relocation_free(self->map);
    free(self);
}
