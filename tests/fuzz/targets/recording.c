/* A recording: decoded, compared and replayed. An input that does not start as the file does is
   the body, which is compressed and given its header here. */
#include <string.h>

#include "base/limits.h"
#include "base/pack.h"
#include "fuzz/fuzz.h"
#include "golden/recording.h"
#include "golden/sound_match.h"

static const char header[] = "ZXGREC\r\n\x1A\n\1\0";
enum { HEADER_SIZE = sizeof header - 1, SIGNATURE_START = 3, MOST_SEED_BYTES = 12000 };

static void add_body(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    buffer body = {};
    PROMISE(pack_expand(&body, bytes->data + HEADER_SIZE, bytes->size - HEADER_SIZE,
                        LIMIT_RECORDING_BYTES));
    if (body.size <= MOST_SEED_BYTES)
        fuzz_add(seeds, body.data, body.size);
    buffer_free(&body);
}

/* With little program and no symbols, most changes fall on the structure. */
static void add_lean_body(seed_list *seeds, const char *path, const buffer *bytes)
{
    recording accepted;
    buffer file = {};
    diag err;
    PROMISE(recording_decode(&accepted, bytes, &err));
    symbols_free(&accepted.run.symbols);
    if (accepted.run.image.kind == PROGRAM_CODE)
        buffer_truncate(&accepted.run.image.bytes, 1);
    accepted.run.rom = fuzz_firmware(accepted.run.model);
    recording_encode(&file, &accepted.run, &accepted.seen);
    add_body(seeds, path, &file);
    buffer_free(&file);
    recording_free(&accepted);
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_each_file(seeds, "golden/spirals/01-*/*.zxr", fuzz_add_file);
    fuzz_each_file(seeds, "golden/*/01-*/*.zxr", add_body);
    fuzz_each_file(seeds, "golden/{pong,spirals,breakout}/*/*.zxr", add_lean_body);
}

static void use_watch(const watch_series *series)
{
    for (uint64_t index = 0; index < series->samples;) {
        const uint64_t next = watch_next_change(series, watch_at(series, index));
        PROMISE(next > index);
        index = next;
    }
}

/* A window against itself, and against its own first half. */
static void use_sound(const capture *window, const machine_model *model)
{
    sound_log half = window->sound;
    half.count /= 2;
    const sound_window whole = {&window->sound, window->from, window->to};
    buffer why = {};
    moment when;
    for (int exact = 0; exact < 2; exact++) {
        PROMISE(sound_match(whole, whole, model, exact, &why, &when));
        sound_match(whole, (sound_window){&half, whole.from, whole.to}, model, exact, &why, &when);
    }
    buffer_free(&why);
}

static void use(recording *accepted)
{
    const observations *seen = &accepted->seen;
    PROMISE(!digests_compare(&seen->digests, &seen->digests, true).differs);
    for (size_t i = 0; i < seen->watches.count; i++)
        use_watch(&seen->watches.items[i]);
    for (size_t i = 0; i < seen->captures.count; i++)
        use_sound(&seen->captures.items[i], accepted->run.model);
    fuzz_use_symbols(&accepted->run.symbols);

    accepted->run.has_start = false; /* one that never comes is waited for for 45,000 frames */
    diag err = {{0}};
    fuzz_outcome(fuzz_run(&accepted->run, &err), &err);
}

bool fuzz_one(const buffer *bytes)
{
    buffer file = {};
    if (strncmp(buffer_text(bytes), header, SIGNATURE_START) == 0) {
        buffer_append(&file, bytes->data, bytes->size);
    } else {
        buffer_append(&file, header, HEADER_SIZE);
        pack_compress(&file, bytes->data, bytes->size, PACK_QUICK);
    }
    recording accepted;
    diag err = {{0}};
    const bool ok = recording_decode(&accepted, &file, &err);
    if (ok)
        use(&accepted);
    recording_free(&accepted);
    buffer_free(&file);
    return fuzz_outcome(ok, &err);
}
