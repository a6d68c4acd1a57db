/* Searches through time, for breakpoints and for writes. They leave the user where they are. */
#ifndef ZXGOLD_DEBUG_HUNT_H
#define ZXGOLD_DEBUG_HUNT_H

#include "debug/track.h"

/* A breakpoint, or a watch on `size` bytes. */
typedef struct {
    unsigned number;
    place where;
    uint32_t size;   /* 0 for a breakpoint */
    expr *condition; /* or nullptr */
} stop_point;

typedef LIST(stop_point) point_list;

typedef struct {
    bool found, interrupted;
    moment when;             /* for a write, once its instruction is over */
    const stop_point *point; /* nullptr for a failure */
    machine_write write;
    bool knows_before; /* of `write` */
} hunt_result;

/* The first point or failure after now, up to `limit`. */
hunt_result hunt_forward(track *along, const point_list *points, moment limit);

/* The last before now. For a write, `when` is the start of its instruction. */
hunt_result hunt_back(track *along, const point_list *points);

typedef enum { WRITER_NONE, WRITER_CPU, WRITER_POKE, WRITER_TAPE, WRITER_INTERRUPTED } writer_kind;

/* The last write before now to a byte of RAM, by whichever address or bank it was reached. */
writer_kind hunt_writer(track *along, place where, machine_write *out);

#endif
