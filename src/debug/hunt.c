#include "debug/hunt.h"

#include <string.h>

typedef struct {
    track *along;
    machine *m; /* the scout's */
    const point_list *points;
    activity wanted;
    hunt_result result;
} hunt;

/* The same byte of RAM may lie behind several addresses: in a 128K's banks, or a ZX81's mirrors. */
static void mark_watches(machine *m, const memory_set *wanted)
{
    enum { PAGED_START = 0xC000 };
    for (uint32_t address = 0; address < ADDRESS_SPACE; address++) {
        const int banks = m->model->paged && address >= PAGED_START ? SPECTRUM_BANKS : 1;
        for (int bank = 0; bank < banks; bank++) {
            const int32_t offset = machine_locate_ram(m, (place){(uint16_t)address, (int8_t)bank});
            if (offset >= 0 && SET_HAS(*wanted, offset))
                machine_set_marks(m, (uint16_t)address, 1, MARK_WATCH);
        }
    }
}

static int32_t watched_offset(const machine *m, const stop_point *point, uint32_t index)
{
    return machine_locate_ram(m,
                              (place){(uint16_t)(point->where.address + index), point->where.bank});
}

static hunt *hunt_begin(track *along, const point_list *points)
{
    hunt *self = mem_alloc(sizeof *self);
    *self = (hunt){.along = along, .m = along->scout.m, .points = points};
    bool watching = false;
    for (size_t i = 0; i < points->count; i++) {
        const stop_point *point = &points->items[i];
        if (!point->size) {
            SET_ADD(self->wanted.executed, point->where.address);
            machine_set_marks(self->m, point->where.address, 1, MARK_BREAK);
        }
        for (uint32_t index = 0; index < point->size; index++) {
            const int32_t offset = watched_offset(self->m, point, index);
            if (offset >= 0)
                SET_ADD(self->wanted.written, offset);
            watching = true;
        }
    }
    if (watching)
        mark_watches(self->m, &self->wanted.written);
    return self;
}

static hunt_result hunt_end(hunt *self)
{
    const hunt_result result = self->result;
    machine_clear_marks(self->m, 0, ADDRESS_SPACE, MARK_BREAK | MARK_WATCH);
    free(self);
    return result;
}

/* Takes the scout to `from`, unless nothing that is wanted happens in that stretch. */
static bool enter_stretch(hunt *self, moment from)
{
    track *along = self->along;
    self->result.interrupted = *along->interrupted || !track_cover(along, from.frame);
    if (self->result.interrupted ||
        !activity_overlaps(timeline_activity(&along->line, from.frame), &self->wanted))
        return false;
    timeline_go(&along->line, &along->scout, from);
    memset(self->m->written, 0, sizeof self->m->written);
    return true;
}

static moment stretch_start(const track *along, uint32_t frame)
{
    return (moment){.frame = frame - frame % along->line.spacing};
}

static moment earlier_of(moment left, moment right)
{
    return moment_before(left, right) ? left : right;
}

static moment stretch_end(const track *along, uint32_t frame, moment limit)
{
    return earlier_of((moment){.frame = stretch_start(along, frame).frame + along->line.spacing},
                      limit);
}

/* Memory repeats, if at all, every 1K or a multiple of it. */
static bool watches(const machine *m, const stop_point *point, uint16_t address)
{
    enum { SMALLEST_MIRROR = 0x400 };
    const int32_t offset = machine_locate_ram(m, place_at(address));
    for (uint32_t index = (uint16_t)(address - point->where.address) % SMALLEST_MIRROR;
         index < point->size; index += SMALLEST_MIRROR)
        if (offset >= 0 && watched_offset(m, point, index) == offset)
            return true;
    return false;
}

/* The machine keeps only the last write of an instruction; the other would be next to it. */
static bool was_written(const machine *m, const stop_point *point, hunt_result *hit)
{
    static const int neighbours[] = {0, -1, 1};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const uint16_t address = (uint16_t)(m->last_write.address + neighbours[i]);
        if (m->written[address] && watches(m, point, address)) {
            hit->write = m->last_write;
            hit->write.address = address;
            hit->write.after = machine_peek(m, address);
            hit->knows_before = i == 0;
            return true;
        }
    }
    return false;
}

static bool holds(const stop_point *point, const machine *m, unsigned stop)
{
    int64_t value;
    return !point->condition ||
           (expr_eval(point->condition, m, stop_frame(m, stop), &value) && value);
}

static hunt_result test_points(const hunt *self, unsigned stop)
{
    machine *m = self->m;
    hunt_result hit = {.when = m->state.now};
    for (size_t i = 0; i < self->points->count && !hit.found; i++) {
        hit.point = &self->points->items[i];
        hit.found = (hit.point->size ? (stop & STOP_WATCH) && was_written(m, hit.point, &hit)
                                     : (stop & STOP_BREAK) && machine_is_at(m, hit.point->where)) &&
                    holds(hit.point, m, stop);
    }
    for (int distance = -1; distance <= 1 && (stop & STOP_WATCH); distance++)
        m->written[(uint16_t)(m->last_write.address + distance)] = 0;
    return hit;
}

static const finding *failure_after(const track *along, moment now)
{
    for (size_t i = 0; i < along->failures.count; i++)
        if (moment_before(now, along->failures.items[i].when))
            return &along->failures.items[i];
    return nullptr;
}

static void search_forward(hunt *self, moment from, moment until)
{
    const moment now = track_now(self->along);
    if (!enter_stretch(self, from))
        return;
    for (unsigned stop; !self->result.found && (stop = replay_run(&self->along->scout, until));)
        if (moment_before(now, self->m->state.now))
            self->result = test_points(self, stop);
}

hunt_result hunt_forward(track *along, const point_list *points, moment limit)
{
    hunt *self = hunt_begin(along, points);
    hunt_result *result = &self->result;
    const moment now = track_now(along);
    for (moment from = now; moment_before(from, limit) && !result->found && !result->interrupted;) {
        track_cover(along, from.frame); /* which may find failures, and change the spacing */
        moment until = stretch_end(along, from.frame, limit);
        const finding *failure = failure_after(along, now);
        const bool fails = failure && !moment_before(until, failure->when);
        search_forward(self, from, fails ? failure->when : until);
        if (fails && !result->found && !result->interrupted)
            *result = (hunt_result){.found = true, .when = failure->when};
        from = until;
    }
    return hunt_end(self);
}

hunt_result hunt_back(track *along, const point_list *points)
{
    hunt *self = hunt_begin(along, points);
    const moment now = track_now(along);
    hunt_result failed = {};
    for (size_t i = 0; i < along->failures.count; i++) {
        const finding *failure = &along->failures.items[i];
        if (moment_before(failure->when, now))
            failed = (hunt_result){.found = true, .when = failure->when};
    }
    track_cover(along, now.frame);
    for (moment until = now;
         moment_before(failed.when, until) && !self->result.found && !self->result.interrupted;) {
        const moment from = stretch_start(along, until.frame - !until.tstate);
        const bool promising = enter_stretch(self, from);
        for (unsigned stop; promising && (stop = replay_run(&along->scout, until));) {
            hunt_result hit = test_points(self, stop);
            if (hit.found && hit.point->size)
                hit.when = hit.write.when;
            if (hit.found && moment_before(failed.when, hit.when))
                self->result = hit;
        }
        until = from;
    }
    if (!self->result.found && !self->result.interrupted)
        self->result = failed;
    return hunt_end(self);
}

static moment last_poke(const replay *again)
{
    size_t index = again->next_input;
    while (index && again->run->inputs.items[index - 1].kind != INPUT_POKE)
        index--;
    return index ? again->run->inputs.items[index - 1].when : again->m->state.now;
}

/* A change that no instruction made came from outside. */
static writer_kind find_last_write(hunt *self, moment until, machine_write *out)
{
    replay *scout = &self->along->scout;
    const stop_point *point = &self->points->items[0];
    const machine *m = self->m;
    writer_kind kind = WRITER_NONE;
    uint8_t value = machine_peek_place(m, point->where);
    while (moment_before(m->state.now, until)) {
        const unsigned stop = replay_run(scout, until);
        const uint8_t before = value;
        value = machine_peek_place(m, point->where);
        if ((stop & STOP_WATCH) && watches(m, point, m->last_write.address)) {
            kind = WRITER_CPU;
            *out = m->last_write;
        } else if (value != before) {
            kind = stop & STOP_BLOCK ? WRITER_TAPE : WRITER_POKE;
            *out = (machine_write){.when = kind == WRITER_TAPE ? m->state.now : last_poke(scout),
                                   .address = point->where.address,
                                   .before = before,
                                   .after = value};
        }
    }
    return kind;
}

writer_kind hunt_writer(track *along, place where, machine_write *out)
{
    stop_point watch = {.where = where, .size = 1};
    const point_list points = {.items = &watch, .count = 1};
    hunt *self = hunt_begin(along, &points);
    writer_kind kind = WRITER_NONE;
    moment until = track_now(along);
    track_cover(along, until.frame);
    while (kind == WRITER_NONE && (until.frame || until.tstate) && !self->result.interrupted) {
        const moment from = stretch_start(along, until.frame - !until.tstate);
        if (enter_stretch(self, from))
            kind = find_last_write(self, until, out);
        until = from;
    }
    return hunt_end(self).interrupted ? WRITER_INTERRUPTED : kind;
}
