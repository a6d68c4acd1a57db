/* Reading a step_source one step at a time. */
#ifndef ZXGOLD_TRACE_CURSOR_H
#define ZXGOLD_TRACE_CURSOR_H

#include "trace/source.h"

typedef struct {
    step_source *source;
    diag *err;
    const z80_step *steps; /* those at hand */
    size_t count;
    bool ended, failed;
} step_cursor;

/* The next step, or nullptr at the end or after an error. It holds until the next call. */
static inline const z80_step *cursor_peek(step_cursor *cursor)
{
    if (UNLIKELY(!cursor->count) && !cursor->ended) {
        cursor->failed =
            !cursor->source->next(cursor->source, &cursor->steps, &cursor->count, cursor->err);
        cursor->count = cursor->failed ? 0 : cursor->count;
        cursor->ended = !cursor->count;
    }
    return cursor->count ? cursor->steps : nullptr;
}

/* Passes steps that are at hand. */
static inline void cursor_skip(step_cursor *cursor, size_t count)
{
    cursor->steps += count;
    cursor->count -= count;
}

#endif
