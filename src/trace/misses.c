#include "trace/misses.h"

#include <string.h>

#include "base/compiler.h"

enum { LONGEST_RUN = 255, BLOCK = 64 };

/* A bit for each byte of a block that is not 0. Finding them so costs the host one wrong guess a
   block, not one a miss. */
static uint64_t find_misses(const uint8_t *block)
{
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    const uint64_t gather = 0x0002040810204081U; /* takes bit 7 of each byte to the top byte */
    uint64_t found = 0;
#pragma GCC unroll 8
    for (unsigned first = 0; first < BLOCK; first += 8) {
        uint64_t eight;
        memcpy(&eight, block + first, sizeof eight);
        const uint64_t nonzero = (((eight & low_bits) + low_bits) | eight) & ~low_bits;
        found |= nonzero * gather >> 56 << first;
    }
    return found;
}

typedef struct {
    uint8_t *runs, *errors;
    size_t count;
} miss_writer;

static void put_miss(miss_writer *writer, size_t run, uint8_t error)
{
    writer->runs[writer->count] = (uint8_t)run;
    writer->errors[writer->count++] = error;
}

/* Gives what is left of the run. */
static size_t shorten_run(miss_writer *writer, size_t run)
{
    for (; UNLIKELY(run > LONGEST_RUN); run -= LONGEST_RUN + 1)
        put_miss(writer, LONGEST_RUN, 0);
    return run;
}

void misses_add(trace_misses *out, misses_cursor *cursor, uint8_t *errors, size_t count)
{
    const size_t size = out->runs.size;
    miss_writer writer = {buffer_extend(&out->runs, count), buffer_extend(&out->errors, count), 0};
    size_t run_start = 0 - cursor->run;
    memset(errors + count, 0, MISSES_SLACK);
    for (size_t first = 0; first < count; first += BLOCK) {
        for (uint64_t found = find_misses(errors + first); found; found &= found - 1) {
            const size_t at = first + (unsigned)__builtin_ctzll(found);
            put_miss(&writer, shorten_run(&writer, at - run_start), errors[at]);
            run_start = at + 1;
        }
    }
    cursor->run = shorten_run(&writer, count - run_start);
    buffer_truncate(&out->runs, size + writer.count);
    buffer_truncate(&out->errors, size + writer.count);
}

void misses_finish(trace_misses *out, const misses_cursor *cursor)
{
    buffer_number(&out->runs, cursor->run, 1);
    buffer_number(&out->errors, 0, 1);
}

size_t misses_take(const trace_misses *in, misses_cursor *cursor, uint8_t *errors, size_t count)
{
    const uint8_t *runs = in->runs.data;
    const uint8_t *stored = in->errors.data;
    const size_t last = in->runs.size - 1;
    size_t at = cursor->at;
    size_t run_start = 0 - cursor->run;
    memset(errors, 0, count);
    for (; at < last && run_start + runs[at] < count; at++) {
        run_start += runs[at];
        errors[run_start++] = stored[at];
    }
    count = MIN(count, run_start + runs[at]);
    *cursor = (misses_cursor){at, count - run_start};
    return count;
}
