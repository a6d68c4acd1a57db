/* The list of causes that an alignment has found. */
#include "diff/walk.h"
#include "trace/format.h"

/* A call counts as one step together with all that it runs, which folds ROM routines away. */
static void list_outer_steps(alignment *self, int side, const z80_step *steps, cause_scene *scene)
{
    bool inside = false;
    uint16_t return_sp = 0;
    for (const z80_step *step = steps; step < steps + scene->own; step++) {
        if (inside) {
            inside = (int16_t)(step->pair[Z80_SP] - return_sp) <= 0;
            continue;
        }
        if (scene->outer < CAUSE_SHOWN)
            scene->shown[scene->outer] = *step;
        scene->outer++;
        inside = step->write_count && walk_site(self, side, step)->decoded.flow == FLOW_CALL;
        return_sp = step->pair[Z80_SP];
    }
}

static void record_scene(alignment *self, const strand *path, int side, size_t own,
                         cause_scene *scene)
{
    static_assert((size_t)CAUSE_BEFORE < (size_t)FEED_HISTORY, "the feed keeps too few steps");
    const z80_step *head = path->queue[side]->head;
    *scene = (cause_scene){.own = own};
    while (scene->after < CAUSE_AFTER && walk_at(self, path, side, scene->after))
        scene->after++;
    while (scene->before < CAUSE_BEFORE &&
           ((head - scene->before - 1)->length || (head - scene->before - 1)->kind))
        scene->before++;
    memcpy(scene->steps, head - CAUSE_BEFORE, (CAUSE_BEFORE + scene->after) * sizeof *head);
    list_outer_steps(self, side, head, scene);
}

/* Code that was removed, perhaps from the very end of a routine, is only in the old source. */
static int side_to_show(alignment *self, const strand *path, const gap *span)
{
    if (!span || !span->steps[WAS])
        return NOW;
    const z80_step *was = path->queue[WAS]->head;
    const shared_label *label = relocation_label(self->map, WAS, step_place(was, was->pc));
    const bool left_early = label && label->extent[WAS] > label->extent[NOW] &&
                            label->number != walk_site(self, NOW, path->queue[NOW]->head)->label;
    return !span->steps[NOW] || left_early ? WAS : NOW;
}

void causes_stage(alignment *self, const strand *path, cause_id id, const gap *span)
{
    cause *one = walk_cause(self, id);
    one->side = side_to_show(self, path, span);
    one->calls = path->calls;
    for (int side = WAS; side < SIDES; side++)
        record_scene(self, path, side, span ? span->steps[side] : 0, &one->scene[side]);
}

cause_id causes_note(alignment *self, strand *path, cause_kind kind, site *at, const gap *span)
{
    cause_id *id = &at->causes[kind];
    if (!*id && self->causes.count == MOST_CAUSES)
        *id = FIRST_CAUSE + MOST_CAUSES - 1;
    if (!*id) {
        cause *made = mem_alloc(sizeof *made);
        *id = (cause_id)(FIRST_CAUSE + self->causes.count);
        *LIST_PUSH(self->causes) = made;
        made->kind = kind;
        made->inert = true;
        made->preceding = self->last_change;
        made->first = (moment){path->queue[NOW]->head->frame, path->queue[NOW]->head->tstate};
        causes_stage(self, path, *id, span);
    }
    walk_cause(self, *id)->count++;
    return *id;
}

void causes_note_effect(alignment *self, cause_id id, effect_kind effect, const z80_step *was,
                        const z80_step *now)
{
    cause *reason = walk_cause(self, id);
    if (!reason)
        return;
    if (effect == EFFECT_PATH) {
        reason->parted = true;
        reason->excusable = reason->excused = false;
    }
    if (!reason->excused)
        self->last_effect[effect] = id;
    if (reason->effect)
        return;
    reason->effect = effect;
    reason->effect_step[WAS] = *was;
    reason->effect_step[NOW] = *now;
}

const cause *alignment_cause(const alignment *self, cause_id id)
{
    return id < FIRST_CAUSE + self->causes.count ? walk_cause(self, id) : nullptr;
}

cause_id alignment_blame_memory(const alignment *self, place where)
{
    return self->memory[cell_of(where.address, where.bank == BANK_ANY ? 0 : (unsigned)where.bank)];
}

cause_id alignment_blame_handler(const alignment *self, const cause *timing)
{
    return timing->has_address
               ? self->by_handler[cell_of(timing->address[NOW], cause_step(timing, NOW)->bank)]
               : NO_CAUSE;
}

cause_id alignment_blame_last(const alignment *self, effect_kind effect)
{
    return self->last_effect[effect];
}
