/* A trace of any kind: shown, and compared with a sound one. An input that starts with BARE is a
   stored trace without its hashes and compression, which are added here: the machine's name and a
   blob of symbols; then for each chunk its steps, its last frame, and blobs of runs and errors. */
#include <string.h>

#include "base/pack.h"
#include "diff/diff.h"
#include "fuzz/fuzz.h"
#include "trace/codec.h"
#include "trace/format.h"
#include "trace/layout.h"
#include "trace/show.h"

enum { BARE = 1, SEED_STEPS = 120, MOST_STEPS = 1024 };

/* A source that ends early, since a few bytes can stand for millions of steps. */
typedef struct {
    step_source source;
    step_source *whole;
    size_t given;
} short_source;

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    short_source *cut = (short_source *)self;
    *count = 0;
    const bool ok = cut->given >= MOST_STEPS || cut->whole->next(cut->whole, steps, count, err);
    cut->given += *count;
    return ok;
}

static void close_steps(step_source *self)
{
    step_source *whole = ((short_source *)self)->whole;
    whole->close(whole);
    free(self);
}

static bool open_bytes(opened_trace *trace, const buffer *file, diag *err)
{
    FILE *in = fmemopen(file->data, file->size, "rb");
    PROMISE(in);
    if (!trace_open_any(trace, in, "game.zxt", err))
        return false;
    const short_source cut = {{next_steps, close_steps, trace->steps->fields}, trace->steps, 0};
    trace->steps = mem_copy(&cut, sizeof cut);
    return true;
}

static void add_text_forms(seed_list *seeds, const z80_step *steps, size_t count)
{
    buffer forms[3] = {{0}, {0}, {0}};
    buffer text = {0};
    for (const z80_step *step = steps; step < steps + count; step++) {
        if (step->kind != STEP_INSTRUCTION) {
            buffer_printf(&forms[0], "\n   (interrupted at %04X, IRQ 0)\n\n", step->pc);
            continue;
        }
        buffer_truncate(&text, 0);
        format_instruction(&text, NULL, step);
        const char *said = buffer_text(&text);
        const unsigned af = step->pair[Z80_AF];
        const unsigned hl = step->pair[Z80_HL];
        buffer_printf(&forms[0], "AF=%04X HL2=%04X %04X: %s\n", af, hl, step->pc, said);
        buffer_printf(&forms[1], "$%04X %-16s A=%02X F=01000100\n      HL'=%04X\n", step->pc, said,
                      af >> 8, hl);
        buffer_printf(&forms[2], "%05u %s\r\n", step->pc, said);
    }
    buffer_puts(&forms[0], "\n   (loops for 12 instructions)\n\n8000: halt\n8000: halt\n");
    buffer_puts(&forms[1], "Stopped at $8000\n");
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        *LIST_PUSH(*seeds) = forms[i];
    buffer_free(&text);
}

static void add_bare_form(seed_list *seeds, const opened_trace *trace, const z80_step *steps,
                          size_t count)
{
    buffer *seed = fuzz_add(seeds, (uint8_t[]){BARE}, 1);
    buffer symbols = {0};
    symbols_store(trace->symbols, &symbols);
    buffer_string(seed, trace->model->name);
    buffer_blob(seed, symbols.data, symbols.size);
    trace_codec *codec = codec_new();
    trace_misses misses = {0};
    codec_reset(codec);
    codec_encode(codec, steps, count, &misses);
    codec_finish(codec, &misses);
    buffer_varint(seed, count);
    buffer_varint(seed, steps[count - 1].frame);
    buffer_blob(seed, misses.runs.data, misses.runs.size);
    buffer_blob(seed, misses.errors.data, misses.errors.size);
    codec_free(codec);
    buffer_free(&misses.runs);
    buffer_free(&misses.errors);
    buffer_free(&symbols);
}

static void add_forms(seed_list *seeds, const char *path, const buffer *bytes)
{
    fuzz_add_file(seeds, path, bytes);
    opened_trace trace;
    const z80_step *steps = NULL;
    size_t count = 0;
    diag err;
    PROMISE(open_bytes(&trace, bytes, &err) && next_steps(trace.steps, &steps, &count, &err));
    PROMISE(count >= SEED_STEPS);
    add_bare_form(seeds, &trace, steps, SEED_STEPS);
    add_text_forms(seeds, steps, SEED_STEPS / 4);
    trace_close_any(&trace);
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_each_file(seeds, "traces/{pong,spirals}/*/*.zxt", add_forms);
}

static void add_packed(buffer *block, reader plain)
{
    buffer packed = {0};
    pack_compress(&packed, plain.data, plain.size, PACK_QUICK);
    buffer_blob(block, packed.data, packed.size);
    buffer_free(&packed);
}

static void add_block(buffer *file, buffer *block, uint64_t number)
{
    buffer_number(file, block->size, ZXT_LENGTH_SIZE);
    buffer_number(file, pack_hash(block->data, block->size, number), ZXT_HASH_SIZE);
    buffer_append(file, block->data, block->size);
    buffer_free(block);
}

static void wrap(buffer *file, reader in)
{
    enum { MOST_BLOCKS = 5 };
    buffer block = {0};
    uint64_t number = 0;
    buffer_append(file, ZXT_MAGIC, ZXT_MAGIC_SIZE);
    buffer_number(file, ZXT_VERSION, ZXT_VERSION_SIZE);
    const reader name = reader_blob(&in);
    buffer_blob(&block, name.data, name.size);
    add_packed(&block, reader_blob(&in));
    add_block(file, &block, number++);
    while (reader_left(&in) && !in.failed && number < MOST_BLOCKS) {
        buffer_varint(&block, reader_varint(&in));
        buffer_varint(&block, reader_varint(&in));
        add_packed(&block, reader_blob(&in));
        add_packed(&block, reader_blob(&in));
        add_block(file, &block, number++);
    }
    buffer_varint(&block, 0);
    add_block(file, &block, number);
}

static void unpack(buffer *file, const buffer *bytes)
{
    if (bytes->size && bytes->data[0] == BARE)
        wrap(file, reader_over(bytes->data + 1, bytes->size - 1));
    else
        buffer_append(file, bytes->data, bytes->size);
}

static bool show(const buffer *file, bool json, diag *err)
{
    const show_options all = {
        .last_frame = UINT32_MAX, .last_address = UINT16_MAX, .with_display = json, .json = json};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    opened_trace trace;
    const bool ok = open_bytes(&trace, file, err) && trace_show(out, &trace, &all, err);
    if (ok)
        fuzz_use_symbols(trace.symbols);
    trace_close_any(&trace);
    fclose(out);
    free(text);
    return ok;
}

static void compare(const buffer *was_file, const buffer *now_file, bool exact)
{
    opened_trace was;
    opened_trace now;
    diff_result result;
    diag err;
    PROMISE(open_bytes(&was, was_file, &err) && open_bytes(&now, now_file, &err));
    const machine_model *model = was.model ? was.model : now.model;
    PROMISE(diff_traces(&result, (diff_side){was.steps, was.symbols},
                        (diff_side){now.steps, now.symbols}, model ? model : &model_48k,
                        exact || was.steps->fields || now.steps->fields, &err));
    diff_result_free(&result);
    trace_close_any(&was);
    trace_close_any(&now);
}

/* The first seed's bare form, which most inputs of that form descend from or resemble. */
static const buffer *sound_trace(void)
{
    static seed_list seeds;
    static buffer file;
    if (!file.size) {
        fuzz_seeds(&seeds);
        unpack(&file, &seeds.items[1]);
    }
    return &file;
}

bool fuzz_one(const buffer *bytes)
{
    enum { AS_JSON = 1, EXACT = 2, AS_OLD = 4 };
    const uint64_t way = pack_hash(bytes->data, bytes->size, 0);
    buffer file = {0};
    diag err = {{0}};
    unpack(&file, bytes);
    const bool ok = show(&file, way & AS_JSON, &err);
    if (ok && (way & AS_OLD))
        compare(&file, sound_trace(), way & EXACT);
    else if (ok)
        compare(sound_trace(), &file, way & EXACT);
    buffer_free(&file);
    return fuzz_outcome(ok, &err);
}
