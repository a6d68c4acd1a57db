/* Turns the steps of one chunk into the few bytes that could not be predicted, and back.
   docs/formats.md describes the scheme. */
#ifndef ZXGOLD_TRACE_CODEC_H
#define ZXGOLD_TRACE_CODEC_H

#include "trace/misses.h"
#include "z80/step.h"

typedef struct trace_codec trace_codec;

trace_codec *codec_new(void);
void codec_free(trace_codec *codec);

/* Forgets all that it has learnt; comes before each chunk. */
void codec_reset(trace_codec *codec);

void codec_encode(trace_codec *codec, const z80_step *steps, size_t count, trace_misses *out);
void codec_finish(trace_codec *codec, trace_misses *out);

/* Gives the next `count` steps of the chunk. False if `in` is not what codec_encode makes. */
bool codec_decode(trace_codec *codec, const trace_misses *in, z80_step *steps, size_t count);

#endif
