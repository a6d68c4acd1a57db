#include "debug/timeline.h"

#include <string.h>

#include "base/pack.h"

enum { WORD = sizeof(uint64_t) };

static uint64_t word_at(const void *bytes, size_t offset)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)bytes + offset, WORD);
    return word;
}

bool activity_overlaps(const activity *left, const activity *right)
{
    uint64_t shared = 0;
    for (size_t at = 0; at < sizeof *left; at += WORD)
        shared |= word_at(left, at) & word_at(right, at);
    return shared;
}

static packed store(timeline *line, const void *data, size_t size)
{
    buffer bytes = {};
    pack_compress(&bytes, data, size, PACK_QUICK);
    const packed block = {mem_copy(bytes.data, bytes.size), bytes.size};
    buffer_free(&bytes);
    line->used += block.size;
    return block;
}

static void *fetch(timeline *line, packed block)
{
    pack_expand(&line->scratch, block.data, block.size, sizeof(machine_state));
    return line->scratch.data;
}

static void discard(timeline *line, packed block)
{
    line->used -= block.size;
    free(block.data);
}

static void toggle_origin(const timeline *line, void *state)
{
    uint8_t *bytes = state;
    size_t at = 0;
    for (; at + WORD <= line->state_size; at += WORD) {
        const uint64_t word = word_at(bytes, at) ^ word_at(line->origin, at);
        memcpy(bytes + at, &word, WORD);
    }
    for (; at < line->state_size; at++)
        bytes[at] ^= ((const uint8_t *)line->origin)[at];
}

static void begin_stretch(timeline *line, machine *m)
{
    memcpy(line->latest, &m->state, line->state_size);
    m->loop = LOOP_DEBUG;
    memset(m->written, 0, sizeof m->written);
    machine_set_marks(m, 0, machine_code_end(m), MARK_UNSEEN);
}

static void note_writes(const machine *m, uint16_t address, activity *out)
{
    for (unsigned banks = m->written[address]; banks; banks &= banks - 1) {
        const int32_t offset =
            machine_locate_ram(m, (place){address, (int8_t)__builtin_ctz(banks)});
        if (offset >= 0)
            SET_ADD(out->written, offset);
    }
}

/* Pokes and tape blocks change memory with no instruction to blame, so changes count as writes. */
static void sum_up_stretch(const timeline *line, const machine *m, activity *out)
{
    const uint64_t all_unseen = 0x0101010101010101U * MARK_UNSEEN;
    *out = (activity){};
    for (size_t first = 0; first < ADDRESS_SPACE; first += WORD) {
        if (!word_at(m->written, first) && (word_at(m->marks, first) & all_unseen) == all_unseen)
            continue;
        for (size_t address = first; address < first + WORD; address++) {
            note_writes(m, (uint16_t)address, out);
            if (!(m->marks[address] & MARK_UNSEEN))
                SET_ADD(out->executed, address);
        }
    }
    const uint8_t *was = line->latest->memory;
    const size_t size = m->model->memory_size;
    for (size_t first = 0; first < size; first += WORD) {
        if (first + WORD <= size && word_at(was, first) == word_at(m->state.memory, first))
            continue;
        for (size_t offset = first; offset < MIN(first + WORD, size); offset++)
            if (was[offset] != m->state.memory[offset])
                SET_ADD(out->written, offset);
    }
}

static void add_checkpoint(timeline *line, machine *m)
{
    activity done;
    sum_up_stretch(line, m, &done);
    checkpoint *point = LIST_PUSH(line->points);
    point->activity = store(line, &done, sizeof done);
    memcpy(line->latest, &m->state, line->state_size);
    toggle_origin(line, line->latest);
    point->state = store(line, line->latest, line->state_size);
    begin_stretch(line, m);
}

static void thin_out(timeline *line)
{
    checkpoint *points = line->points.items;
    for (size_t kept = 2; kept < line->points.count; kept += 2) {
        activity both = *(const activity *)fetch(line, points[kept - 1].activity);
        const activity *later = fetch(line, points[kept].activity);
        for (size_t i = 0; i < COUNT_OF(both.written.bits); i++)
            both.written.bits[i] |= later->written.bits[i];
        for (size_t i = 0; i < COUNT_OF(both.executed.bits); i++)
            both.executed.bits[i] |= later->executed.bits[i];
        discard(line, points[kept - 1].state);
        discard(line, points[kept - 1].activity);
        discard(line, points[kept].activity);
        points[kept / 2] = (checkpoint){points[kept].state, store(line, &both, sizeof both)};
    }
    line->points.count = line->points.count / 2 + 1;
    line->spacing *= 2;
}

void timeline_open(timeline *line, machine *m, size_t room)
{
    *line = (timeline){.room = room,
                       .spacing = TIMELINE_SPACING,
                       .state_size = machine_state_size(m),
                       .origin = machine_save(m),
                       .latest = machine_save(m)};
    begin_stretch(line, m);
    add_checkpoint(line, m);
}

static void drop_from(timeline *line, size_t first)
{
    while (line->points.count > first) {
        const checkpoint *point = &line->points.items[--line->points.count];
        discard(line, point->state);
        discard(line, point->activity);
    }
    free(line->recent);
    line->recent = nullptr;
}

void timeline_close(timeline *line)
{
    drop_from(line, 0);
    LIST_FREE(line->points);
    free(line->origin);
    free(line->latest);
    buffer_free(&line->scratch);
    *line = (timeline){};
}

static void restore(timeline *line, replay *again, size_t index)
{
    machine_state *state = fetch(line, line->points.items[index].state);
    toggle_origin(line, state);
    replay_restore(again, state);
}

void timeline_resume(timeline *line, replay *again)
{
    restore(line, again, line->points.count - 1);
    begin_stretch(line, again->m);
}

bool timeline_record(timeline *line, machine *m, unsigned stop)
{
    if (!(stop & STOP_FRAME) || m->state.now.frame != timeline_last_frame(line) + line->spacing)
        return false;
    add_checkpoint(line, m);
    if (line->used > line->room && line->points.count % 2) /* so that the last one stays */
        thin_out(line);
    return true;
}

void timeline_go(timeline *line, replay *again, moment target)
{
    const size_t index = MIN(target.frame / line->spacing, line->points.count - 1);
    if (line->recent && line->recent->now.frame <= target.frame &&
        line->recent->now.frame >= index * line->spacing)
        replay_restore(again, line->recent);
    else
        restore(line, again, index);
    replay_to(again, (moment){.frame = target.frame});
    free(line->recent);
    line->recent = machine_save(again->m);
    replay_to(again, target);
}

const activity *timeline_activity(timeline *line, uint32_t frame)
{
    return fetch(line, line->points.items[frame / line->spacing + 1].activity);
}

void timeline_forget(timeline *line, uint32_t frame)
{
    drop_from(line, MAX((frame + line->spacing - 1) / line->spacing, 1));
}
