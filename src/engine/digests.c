#include "engine/digests.h"

#include "base/pack.h"
#include "engine/replay.h"

static part_digests parts_of(const machine *m)
{
    part_digests parts;
    for (machine_part part = 0; part < PART_COUNT; part++) {
        const uint64_t unfinished = part == PART_CPU ? m->state.digest : 0;
        parts.part[part] =
            (uint32_t)pack_hash(nullptr, 0, machine_digest_part(m, part) + unfinished);
    }
    return parts;
}

void digests_add_frame(digest_log *log, const machine *m)
{
    *LIST_PUSH(log->frames) = (uint32_t)m->frame_digest;
    if (log->frames.count % DIGEST_PARTS_EVERY == 0)
        *LIST_PUSH(log->parts) = parts_of(m);
}

void digests_finish(digest_log *log, const machine *m)
{
    log->end = m->state.now;
    log->at_end = parts_of(m);
}

bool digests_of_take(digest_log *log, take *run, diag *err)
{
    replay again;
    if (!replay_open(&again, run, LOOP_DIGEST, err))
        return false;
    for (unsigned stop; (stop = replay_run(&again, run->end)) != 0;)
        if (stop & STOP_FRAME)
            digests_add_frame(log, again.m);
    replay_apply_inputs(&again);
    digests_finish(log, again.m);
    replay_close(&again);
    return true;
}

static const char *const instructions = "instructions or their timing";

static digest_difference compare_parts(const part_digests *was, const part_digests *now,
                                       size_t frame)
{
    static const char *const names[PART_COUNT] = {"registers", "memory", "display", "sound"};
    for (machine_part part = 0; part < PART_COUNT; part++)
        if (was->part[part] != now->part[part])
            return (digest_difference){true, (uint32_t)frame, names[part]};
    return (digest_difference){};
}

digest_difference digests_compare(const digest_log *was, const digest_log *now, bool same_end)
{
    const size_t common = MIN(was->frames.count, now->frames.count);
    digest_difference found = {};
    for (size_t frame = 0; frame < common && !found.differs; frame++) {
        const size_t period = frame / DIGEST_PARTS_EVERY;
        if (was->frames.items[frame] != now->frames.items[frame])
            found = (digest_difference){true, (uint32_t)frame, instructions};
        else if ((frame + 1) % DIGEST_PARTS_EVERY == 0)
            found = compare_parts(&was->parts.items[period], &now->parts.items[period], frame);
    }
    if (found.differs || !same_end)
        return found;
    if (!moment_equal(was->end, now->end))
        return (digest_difference){true, (uint32_t)common, instructions};
    return compare_parts(&was->at_end, &now->at_end, common);
}

void digests_free(digest_log *log)
{
    LIST_FREE(log->frames);
    LIST_FREE(log->parts);
}
