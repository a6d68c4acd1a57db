#define SHORT_CUTS 0
#define codec_new plain_codec_new
#define codec_free plain_codec_free
#define codec_reset plain_codec_reset
#define codec_encode plain_codec_encode
#define codec_finish plain_codec_finish
#define codec_decode plain_codec_decode
#include "support/plain.h"

#include "trace/codec.c"

void plain_encode(const z80_step *steps, size_t count, trace_misses *out)
{
    trace_codec *codec = codec_new();
    codec_reset(codec);
    codec_encode(codec, steps, count, out);
    codec_finish(codec, out);
    codec_free(codec);
}

bool plain_decode(const trace_misses *in, z80_step *steps, size_t count)
{
    trace_codec *codec = codec_new();
    codec_reset(codec);
    const bool ok = codec_decode(codec, in, steps, count);
    codec_free(codec);
    return ok;
}
