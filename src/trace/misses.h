/* The error of each prediction in a chunk, stored without the many that are 0. */
#ifndef ZXGOLD_TRACE_MISSES_H
#define ZXGOLD_TRACE_MISSES_H

#include "base/buffer.h"

/* Each wrong prediction adds one byte to each: how many right ones came first, and its error. So
   does the 256th right one in a row, and the end. */
typedef struct {
    buffer runs, errors;
} trace_misses;

/* A place in them. It starts zeroed. */
typedef struct {
    size_t at;  /* reading: the next miss */
    size_t run; /* the right predictions since the last */
} misses_cursor;

enum { MISSES_SLACK = 64 };

/* `errors` has room for MISSES_SLACK more, which are overwritten. */
void misses_add(trace_misses *out, misses_cursor *cursor, uint8_t *errors, size_t count);
void misses_finish(trace_misses *out, const misses_cursor *cursor);

/* Gives how many errors there were still to come, up to `count`. The rest are zeroed. */
size_t misses_take(const trace_misses *in, misses_cursor *cursor, uint8_t *errors, size_t count);

#endif
