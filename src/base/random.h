/* Seeded random numbers (SplitMix64), the same on every host. */
#ifndef ZXGOLD_BASE_RANDOM_H
#define ZXGOLD_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_stream;

static inline uint64_t random_next(random_stream *stream)
{
    uint64_t mixed = stream->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

static inline uint32_t random_below(random_stream *stream, uint32_t bound)
{
    return (uint32_t)(((random_next(stream) >> 32) * bound) >> 32);
}

#endif
