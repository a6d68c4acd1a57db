#include "trace/file.h"

#include "base/pack.h"
#include "trace/codec.h"
#include "trace/layout.h"

/* The size of a chunk is checked at multiples of this many steps, however they arrive. */
enum { SIZE_CHECK_STEPS = 1024 };

struct trace_writer {
    FILE *out;
    trace_codec *codec;
    trace_misses misses;
    uint64_t blocks;
    uint32_t steps, last_frame; /* of the chunk so far */
};

/* The hash is seeded with the block's number, so that a block out of place is noticed. */
static void write_block(trace_writer *writer, buffer *content)
{
    buffer framing = {};
    buffer_number(&framing, content->size, ZXT_LENGTH_SIZE);
    buffer_number(&framing, pack_hash(content->data, content->size, writer->blocks++),
                  ZXT_HASH_SIZE);
    fwrite(framing.data, 1, framing.size, writer->out);
    fwrite(content->data, 1, content->size, writer->out);
    buffer_free(&framing);
    buffer_free(content);
}

/* Empties `plain`. */
static void add_packed(buffer *content, buffer *plain, int level)
{
    buffer packed = {};
    pack_compress(&packed, plain->data, plain->size, level);
    buffer_blob(content, packed.data, packed.size);
    buffer_free(&packed);
    buffer_truncate(plain, 0);
}

static void write_chunk(trace_writer *writer)
{
    buffer content = {};
    codec_finish(writer->codec, &writer->misses);
    buffer_varint(&content, writer->steps);
    buffer_varint(&content, writer->last_frame);
    add_packed(&content, &writer->misses.runs, PACK_QUICK);
    add_packed(&content, &writer->misses.errors, PACK_QUICK);
    write_block(writer, &content);
    writer->steps = 0;
}

trace_writer *trace_writer_open(FILE *out, const machine_model *model, const symbol_table *symbols)
{
    static const symbol_table no_symbols = {};
    trace_writer *writer = mem_alloc(sizeof *writer);
    writer->out = out;
    writer->codec = codec_new();
    fwrite(ZXT_MAGIC, 1, ZXT_MAGIC_SIZE, out);
    fputc(ZXT_VERSION, out);
    fputc(ZXT_VERSION >> 8, out);

    buffer content = {};
    buffer stored = {};
    buffer_string(&content, model->name);
    symbols_store(symbols ? symbols : &no_symbols, &stored);
    add_packed(&content, &stored, PACK_TIGHT);
    write_block(writer, &content);
    buffer_free(&stored);
    return writer;
}

void trace_writer_add(trace_writer *writer, const z80_step *steps, size_t count)
{
    while (count) {
        const size_t taken = MIN(count, SIZE_CHECK_STEPS - writer->steps % SIZE_CHECK_STEPS);
        if (!writer->steps)
            codec_reset(writer->codec);
        codec_encode(writer->codec, steps, taken, &writer->misses);
        writer->steps += (uint32_t)taken;
        writer->last_frame = steps[taken - 1].frame;
        steps += taken;
        count -= taken;
        if (writer->steps == ZXT_CHUNK_STEPS ||
            (writer->steps % SIZE_CHECK_STEPS == 0 && writer->misses.runs.size >= ZXT_CHUNK_MISSES))
            write_chunk(writer);
    }
}

void trace_writer_close(trace_writer *writer)
{
    if (!writer)
        return;
    if (writer->steps)
        write_chunk(writer);
    buffer ending = {};
    buffer_varint(&ending, 0);
    write_block(writer, &ending);
    codec_free(writer->codec);
    buffer_free(&writer->misses.runs);
    buffer_free(&writer->misses.errors);
    free(writer);
}
