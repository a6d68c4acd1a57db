/* Reading a stored trace, one block at a time. */
#include "trace/file.h"

#include <errno.h>
#include <string.h>

#include "base/pack.h"
#include "trace/codec.h"
#include "trace/layout.h"

enum { BATCH_STEPS = 512 };

struct trace_file {
    step_source source;
    FILE *in;
    char *name;
    const machine_model *model;
    symbol_table symbols;

    uint64_t blocks;
    buffer ahead[2]; /* blocks that are read but not decoded */
    size_t ahead_count;
    uint32_t first_wanted_frame;
    bool ended;

    trace_codec *codec;
    trace_misses misses;
    size_t steps_left; /* in this chunk */
    z80_step batch[BATCH_STEPS];
};

static bool damaged(const trace_file *file, diag *err)
{
    return diag_fail(err, "%s: the trace is damaged in block %llu; restore it or record it again",
                     file->name, (unsigned long long)file->blocks);
}

static bool read_exactly(trace_file *file, void *out, size_t size, diag *err)
{
    if (fread(out, 1, size, file->in) == size)
        return true;
    if (ferror(file->in))
        return diag_fail(err, "%s: %s", file->name, strerror(errno));
    return diag_fail(err, "%s: the trace is cut off; restore it or record it again", file->name);
}

/* Adds the next block to those ahead. */
static bool read_block(trace_file *file, diag *err)
{
    uint8_t framing[ZXT_LENGTH_SIZE + ZXT_HASH_SIZE];
    if (!read_exactly(file, framing, sizeof framing, err))
        return false;
    reader in = reader_over(framing, sizeof framing);
    const size_t size = reader_number(&in, ZXT_LENGTH_SIZE);
    const uint64_t number = file->blocks++;
    if (!size || size > ZXT_MOST_BLOCK_BYTES)
        return damaged(file, err);
    buffer *content = &file->ahead[file->ahead_count++];
    buffer_truncate(content, 0);
    if (!read_exactly(file, buffer_extend(content, size), size, err))
        return false;
    return reader_number(&in, ZXT_HASH_SIZE) == pack_hash(content->data, size, number) ||
           damaged(file, err);
}

/* Its bytes hold until the next read_block. */
static reader take_block(trace_file *file)
{
    const buffer taken = file->ahead[0];
    if (--file->ahead_count) {
        file->ahead[0] = file->ahead[1];
        file->ahead[1] = taken;
    }
    return reader_over(taken.data, taken.size);
}

static bool expand(reader *in, buffer *out)
{
    const reader packed = reader_blob(in);
    return pack_expand(out, packed.data, packed.size, ZXT_MOST_BLOCK_BYTES);
}

static bool begin_chunk(trace_file *file, diag *err)
{
    if (!file->ahead_count && !read_block(file, err))
        return false;
    reader in = take_block(file);
    const size_t steps = reader_bounded(&in, ZXT_CHUNK_STEPS);
    if (!steps) {
        file->ended = true;
        return (!in.failed && fgetc(file->in) == EOF) || damaged(file, err);
    }
    if (reader_varint(&in) < file->first_wanted_frame)
        return true;
    if (!expand(&in, &file->misses.runs) || !expand(&in, &file->misses.errors))
        return damaged(file, err);
    codec_reset(file->codec);
    file->steps_left = steps;
    return true;
}

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    trace_file *file = (trace_file *)self;
    while (!file->steps_left && !file->ended)
        if (!begin_chunk(file, err))
            return false;
    *steps = file->batch;
    *count = MIN(file->steps_left, BATCH_STEPS);
    file->steps_left -= *count;
    return !*count || codec_decode(file->codec, &file->misses, file->batch, *count) ||
           damaged(file, err);
}

static void close_file(step_source *self)
{
    trace_file *file = (trace_file *)self;
    fclose(file->in);
    free(file->name);
    symbols_free(&file->symbols);
    buffer_free(&file->ahead[0]);
    buffer_free(&file->ahead[1]);
    codec_free(file->codec);
    buffer_free(&file->misses.runs);
    buffer_free(&file->misses.errors);
    free(file);
}

static bool read_signature(trace_file *file, diag *err)
{
    uint8_t start[ZXT_MAGIC_SIZE + ZXT_VERSION_SIZE] = {};
    const bool whole = read_exactly(file, start, sizeof start, err);
    if (start[0] && !trace_starts_with(start[0]))
        return diag_fail(err, "%s: not a zxgold trace", file->name);
    if (!whole)
        return false;
    if (memcmp(start, ZXT_MAGIC, ZXT_MAGIC_SIZE) != 0)
        return diag_fail(err, "%s: not a zxgold trace%s", file->name,
                         memcmp(start, ZXT_MAGIC, 4) ? "" : ": its line endings were converted");
    const unsigned version = start[ZXT_MAGIC_SIZE] | (unsigned)start[ZXT_MAGIC_SIZE + 1] << 8;
    if (version > ZXT_VERSION)
        return diag_fail(err,
                         "%s: the trace is in format %u, from a newer zxgold; this one reads %d",
                         file->name, version, ZXT_VERSION);
    return version == ZXT_VERSION || damaged(file, err);
}

static bool read_header(trace_file *file, diag *err)
{
    if (!read_signature(file, err) || !read_block(file, err))
        return false;
    reader in = take_block(file);
    char *model_name = reader_string(&in);
    file->model = model_find(model_name, err);
    free(model_name);
    if (!file->model)
        return diag_prefix(err, "%s", file->name);
    buffer stored = {};
    bool sound = expand(&in, &stored);
    reader symbols = reader_over(stored.data, stored.size);
    sound = sound && symbols_restore(&file->symbols, &symbols);
    buffer_free(&stored);
    return sound || damaged(file, err);
}

trace_file *trace_open_stream(FILE *in, const char *name, diag *err)
{
    trace_file *file = mem_alloc(sizeof *file);
    file->source = (step_source){.next = next_steps, .close = close_file};
    file->in = in;
    file->name = mem_string(name);
    file->codec = codec_new();
    if (read_header(file, err))
        return file;
    close_file(&file->source);
    return nullptr;
}

trace_file *trace_open(const char *path, diag *err)
{
    FILE *in = fopen(path, "rbe");
    if (in)
        return trace_open_stream(in, path, err);
    diag_set(err, "%s: %s", path, strerror(errno));
    return nullptr;
}

bool trace_starts_with(int byte)
{
    return byte == (uint8_t)ZXT_MAGIC[0];
}

step_source *trace_steps(trace_file *file)
{
    return &file->source;
}

const symbol_table *trace_symbols(const trace_file *file)
{
    return &file->symbols;
}

const machine_model *trace_model(const trace_file *file)
{
    return file->model;
}

void trace_skip_to(trace_file *file, uint32_t frame)
{
    file->first_wanted_frame = frame;
}

bool trace_skip_common(step_source *left, step_source *right, uint64_t *skipped, diag *err)
{
    if (left->next != next_steps || right->next != next_steps)
        return true;
    trace_file *one = (trace_file *)left;
    trace_file *other = (trace_file *)right;
    for (;;) {
        if (!read_block(one, err) || !read_block(other, err))
            return false;
        const buffer *newest = &one->ahead[one->ahead_count - 1];
        if (!newest->data[0] || !buffer_equal(newest, &other->ahead[other->ahead_count - 1]))
            return true; /* a first byte of 0 is the ending */
        if (one->ahead_count == COUNT_OF(one->ahead)) {
            reader passed = take_block(one);
            take_block(other);
            *skipped += reader_varint(&passed);
        }
    }
}
