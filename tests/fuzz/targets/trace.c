/* A trace of any kind: shown, and compared with a sound one. An input that starts with BARE is a
   stored trace without its hashes and compression, which are added here: the machine's name and a
   blob of symbols; then for each chunk its steps, its last frame, and blobs of runs and errors. */
#include <string.h>

#include "base/pack.h"
#include "diff/diff.h"
#include "fuzz/fuzz.h"
#include "trace/codec.h"
#include "trace/cursor.h"
#include "trace/format.h"
#include "trace/layout.h"
#include "trace/show.h"

enum { BARE = 1, SEED_STEPS = 120, MOST_STEPS = 512 };

/* The opening steps of a trace, since a few bytes can stand for millions. They are read once, and
   can then be given again and again. */
typedef struct {
    step_source source;
    opened_trace trace;
    LIST(z80_step) steps;
    bool given;
} opening;

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    opening *kept = (opening *)self;
    (void)err;
    *steps = kept->steps.items;
    *count = kept->given ? 0 : kept->steps.count;
    kept->given = true;
    return true;
}

static step_source *rewind_opening(opening *kept)
{
    kept->given = false;
    return &kept->source;
}

static bool read_opening(opening *out, const buffer *file, diag *err)
{
    *out = (opening){.source.next = next_steps};
    FILE *in = fmemopen(file->data, file->size, "rb");
    PROMISE(in);
    if (!trace_open_any(&out->trace, in, "game.zxt", err))
        return false;
    step_cursor cursor = {.source = out->trace.steps, .err = err};
    for (; out->steps.count < MOST_STEPS && cursor_peek(&cursor); cursor_skip(&cursor, 1))
        *LIST_PUSH(out->steps) = *cursor.steps;
    out->source.fields = out->trace.steps->fields;
    return !cursor.failed;
}

static void close_opening(opening *kept)
{
    trace_close_any(&kept->trace);
    LIST_FREE(kept->steps);
}

static void add_text_forms(seed_list *seeds, const z80_step *steps, size_t count)
{
    buffer forms[3] = {{0}, {0}, {0}};
    buffer text = {};
    for (const z80_step *step = steps; step < steps + count; step++) {
        if (step->kind != STEP_INSTRUCTION) {
            buffer_printf(&forms[0], "\n   (interrupted at %04X, IRQ 0)\n\n", step->pc);
            continue;
        }
        buffer_truncate(&text, 0);
        format_instruction(&text, nullptr, step);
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
    buffer symbols = {};
    symbols_store(trace->symbols, &symbols);
    buffer_string(seed, trace->model->name);
    buffer_blob(seed, symbols.data, symbols.size);
    trace_codec *codec = codec_new();
    trace_misses misses = {};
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
    opening kept;
    diag err;
    PROMISE(read_opening(&kept, bytes, &err) && kept.steps.count >= SEED_STEPS);
    add_bare_form(seeds, &kept.trace, kept.steps.items, SEED_STEPS);
    add_text_forms(seeds, kept.steps.items, SEED_STEPS / 4);
    close_opening(&kept);
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_each_file(seeds, "traces/{pong,spirals}/*/*.zxt", add_forms);
}

static void add_packed(buffer *block, reader plain)
{
    buffer packed = {};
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
    buffer block = {};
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

static void show(opening *kept, bool json)
{
    const show_options all = {
        .last_frame = UINT32_MAX, .last_address = UINT16_MAX, .with_display = json, .json = json};
    char *text = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    opened_trace shown = kept->trace;
    shown.steps = rewind_opening(kept);
    diag err;
    PROMISE(trace_show(out, &shown, &all, &err));
    fclose(out);
    free(text);
}

static void compare(opening *was, opening *now, bool exact)
{
    const machine_model *model = was->trace.model ? was->trace.model : now->trace.model;
    diff_result result;
    diag err;
    PROMISE(diff_traces(&result, (diff_side){rewind_opening(was), was->trace.symbols},
                        (diff_side){rewind_opening(now), now->trace.symbols}, model,
                        exact || was->source.fields || now->source.fields, &err));
    diff_result_free(&result);
}

/* The first seed's bare form, which many inputs descend from. */
static opening *sound_trace(void)
{
    static seed_list seeds;
    static buffer file;
    static opening kept;
    if (!file.size) {
        diag err;
        fuzz_seeds(&seeds);
        unpack(&file, &seeds.items[1]);
        PROMISE(read_opening(&kept, &file, &err));
    }
    return &kept;
}

bool fuzz_one(const buffer *bytes)
{
    enum { AS_JSON = 1, EXACT = 2, AS_OLD = 4 };
    const uint64_t way = pack_hash(bytes->data, bytes->size, 0);
    buffer file = {};
    opening kept;
    diag err = {{0}};
    unpack(&file, bytes);
    const bool ok = read_opening(&kept, &file, &err);
    if (ok) {
        show(&kept, way & AS_JSON);
        fuzz_use_symbols(kept.trace.symbols);
        compare(way & AS_OLD ? &kept : sound_trace(), way & AS_OLD ? sound_trace() : &kept,
                way & EXACT);
    }
    close_opening(&kept);
    buffer_free(&file);
    return fuzz_outcome(ok, &err);
}
