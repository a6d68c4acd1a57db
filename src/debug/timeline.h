/* Checkpoints of one run, evenly spaced, so that any moment is a short replay away. When they
   outgrow their room, every second one is dropped. */
#ifndef ZXGOLD_DEBUG_TIMELINE_H
#define ZXGOLD_DEBUG_TIMELINE_H

#include "engine/replay.h"

/* Sets of bytes of machine_state.memory, and of addresses. */
typedef struct {
    uint64_t bits[MACHINE_MOST_MEMORY / 64];
} memory_set;

typedef struct {
    uint64_t bits[ADDRESS_SPACE / 64];
} address_set;

#define SET_ADD(set, member) ((set).bits[(member) / 64] |= (uint64_t)1 << (member) % 64)
#define SET_HAS(set, member) ((set).bits[(member) / 64] >> (member) % 64 & 1)

/* What happened from one checkpoint to the next. A search skips the stretches that cannot help. */
typedef struct {
    memory_set written;
    address_set executed;
} activity;

bool activity_overlaps(const activity *left, const activity *right);

typedef struct {
    void *data;
    size_t size;
} packed;

typedef struct {
    packed state;    /* XORed with the first, so that what never changes takes no room */
    packed activity; /* since the checkpoint before */
} checkpoint;

enum { TIMELINE_SPACING = 25, TIMELINE_ROOM = 96 << 20 };

typedef struct {
    size_t room, used; /* bytes */
    uint32_t spacing;  /* checkpoint N is the start of frame N * spacing, before its inputs */
    LIST(checkpoint) points;
    size_t state_size;
    machine_state *origin;
    machine_state *latest; /* the last checkpoint, while a machine is being recorded */
    machine_state *recent; /* the start of the frame last visited, or nullptr */
    buffer scratch;
} timeline;

/* With a machine at the start of frame 0, which is recorded from then on. */
void timeline_open(timeline *line, machine *m, size_t room);
void timeline_close(timeline *line);

/* Takes a replay to the last checkpoint, to be recorded from there on. */
void timeline_resume(timeline *line, replay *again);

/* Call with each result of machine_run on the machine being recorded. True at a new checkpoint. */
bool timeline_record(timeline *line, machine *m, unsigned stop);

static inline uint32_t timeline_last_frame(const timeline *line)
{
    return (uint32_t)(line->points.count - 1) * line->spacing;
}

/* Takes a replay in LOOP_DEBUG to any moment. */
void timeline_go(timeline *line, replay *again, moment target);

/* Of the stretch that a frame is in, which must lie before the last checkpoint. It holds until the
   timeline is next used. */
const activity *timeline_activity(timeline *line, uint32_t frame);

/* The inputs have changed from the start of this frame on. */
void timeline_forget(timeline *line, uint32_t frame);

#endif
