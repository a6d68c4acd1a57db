#include "fuzz/fuzz.h"

#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/pack.h"
#include "base/path.h"
#include "engine/replay.h"
#include "format/tape_file.h"
#include "support/scratch.h"

enum { MOST_MODELS = 16, SYMBOLS_TRIED = 8, BOOTS_ONE_IN = 256 };

void fuzz_abort(const char *promise, const char *file, unsigned line)
{
    fprintf(stderr, "%s:%u: broken promise: %s\n", file, line, promise);
    abort();
}

static diag last_refusal;

bool fuzz_outcome(bool ok, const diag *err)
{
    PROMISE(ok || err->text[0]);
    if (!ok)
        last_refusal = *err;
    return ok;
}

const char *fuzz_last_refusal(void)
{
    return last_refusal.text;
}

buffer *fuzz_add(seed_list *seeds, const void *data, size_t size)
{
    buffer *seed = LIST_PUSH(*seeds);
    buffer_append(seed, data, size);
    return seed;
}

buffer *fuzz_add_text(seed_list *seeds, const char *text)
{
    return fuzz_add(seeds, text, strlen(text));
}

void fuzz_add_file(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    fuzz_add(seeds, bytes->data, bytes->size);
}

void fuzz_each_file(seed_list *seeds, const char *pattern, file_seeder *add)
{
    glob_t found;
    buffer bytes = {};
    diag err;
    PROMISE(glob(pattern, GLOB_BRACE, nullptr, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        PROMISE(file_read(found.gl_pathv[i], LIMIT_PROGRAM_BYTES, &bytes, &err));
        add(seeds, found.gl_pathv[i], &bytes);
    }
    buffer_free(&bytes);
    globfree(&found);
}

const char *fuzz_file(const char *name, const void *data, size_t size)
{
    static const char *neighbour;
    static char *path;
    if (!neighbour)
        neighbour = scratch_text("empty", "");
    free(path);
    path = path_beside(neighbour, name);
    remove(path); /* a file system may flush a file that is truncated and written again */
    FILE *out = fopen(path, "wbe");
    PROMISE(out && (!size || fwrite(data, 1, size, out) == size) && fclose(out) == 0);
    return path;
}

reader fuzz_split(reader *in)
{
    const uint8_t *mark = memchr(in->data, '\f', in->size);
    if (!mark)
        return reader_over("", 0);
    const size_t whole = in->size;
    in->size = (size_t)(mark - in->data);
    return reader_over(mark + 1, whole - in->size - 1);
}

const machine_model *fuzz_model(uint64_t choice)
{
    size_t count = 1;
    while (model_at(count))
        count++;
    return model_at(choice % count);
}

const firmware *fuzz_firmware(const machine_model *model)
{
    static firmware roms[MOST_MODELS];
    size_t index = 0;
    while (model_at(index) != model)
        index++;
    diag err;
    PROMISE(roms[index].built_in || firmware_load(&roms[index], model, nullptr, &err));
    return &roms[index];
}

void fuzz_build(take *out, const char *path, const machine_model *model)
{
    program_recipe recipe = {};
    diag err;
    LIST_PUSH(recipe)->path = mem_string(path);
    *out = (take){.model = model, .rom = fuzz_firmware(model)};
    PROMISE(program_build(&out->image, &out->symbols, &recipe, model, &err));
    program_recipe_free(&recipe);
}

const symbol_table *fuzz_symbols(void)
{
    static take pong;
    if (!pong.model)
        fuzz_build(&pong, "scenarios/pong/04-match.asm", &model_48k);
    return &pong.symbols;
}

void fuzz_use_symbols(const symbol_table *table)
{
    buffer text = {};
    diag err;
    for (size_t i = 0; i < MIN(table->symbols.count, SYMBOLS_TRIED); i++) {
        const symbol *entry = &table->symbols.items[i];
        PROMISE(symbols_match(table, entry->name));
        symbols_find(table, entry->name, &err);
        symbols_describe(&text, table, place_at((uint16_t)(entry->where.address + i)), true);
    }
    for (size_t i = 0; i < MIN(table->lines.count, SYMBOLS_TRIED); i++)
        symbols_describe(&text, table, table->lines.items[i].where, true);
    symbols_find(table, "main", &err);

    symbol_table copy = {};
    buffer_truncate(&text, 0);
    symbols_store(table, &text);
    reader stored = reader_over(text.data, text.size);
    PROMISE(symbols_restore(&copy, &stored) && copy.symbols.count == table->symbols.count);
    symbols_free(&copy);
    buffer_free(&text);
}

static void look_at(const machine *m)
{
    buffer text = {};
    for (unsigned fault = 1; fault <= STOP_FAULTS; fault <<= 1)
        if (fault & m->state.events & STOP_FAULTS)
            machine_describe_fault(m, (machine_stop)fault, &text);
    machine_describe_text(m, &text);
    for (machine_part part = 0; part < PART_COUNT; part++)
        machine_digest_part(m, part);
    buffer_free(&text);
}

/* Pulses are played in full, so a long tape is slow by rights. */
static bool is_long_tape(const program *image)
{
    enum { MOST_TSTATES = 100000000 };
    tape reel = {};
    diag err;
    if (image->kind == PROGRAM_TZX || image->kind == PROGRAM_PZX)
        tape_file_read(&reel, image->kind == PROGRAM_TZX ? TAPE_TZX : TAPE_PZX, &image->bytes,
                       &err);
    uint64_t tstates = 0;
    for (size_t block = 0; block < reel.count; block++)
        for (size_t i = 0; i < reel.items[block].pulses.count; i++)
            tstates += reel.items[block].pulses.items[i] & TAPE_PULSE_LENGTH;
    tape_free(&reel);
    return tstates > MOST_TSTATES;
}

static bool is_worth_running(const take *run)
{
    const program *image = &run->image;
    const uint64_t lot = pack_hash(image->bytes.data, image->bytes.size, run->inputs.count);
    return image->kind > PROGRAM_PZX || (lot % BOOTS_ONE_IN == 0 && !is_long_tape(image));
}

bool fuzz_run(take *run, diag *err)
{
    if (!is_worth_running(run))
        return true;
    replay again;
    run->rom = fuzz_firmware(run->model);
    if (!replay_open(&again, run, LOOP_DEBUG, err))
        return false;
    replay_picture(&again, 1);
    look_at(again.m);
    replay_close(&again);
    return true;
}

bool fuzz_load(const char *extension, const buffer *bytes, const machine_model *model)
{
    char *name = mem_format("game%s", extension);
    program_recipe recipe = {};
    LIST_PUSH(recipe)->path = mem_string(fuzz_file(name, bytes->data, bytes->size));
    diag err = {{0}};
    take run = {.model = model ? model : program_default_model(&recipe, &err)};
    const bool built =
        run.model && program_build(&run.image, &run.symbols, &recipe, run.model, &err);
    PROMISE(!built || fuzz_run(&run, &err));
    take_free(&run);
    program_recipe_free(&recipe);
    free(name);
    return fuzz_outcome(built, &err);
}
