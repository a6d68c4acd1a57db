#include "golden/recording.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/pack.h"

/* The line ends in the signature show up a file that has been treated as text. */
static const char signature[] = "ZXGREC\r\n\x1A\n";
enum { SIGNATURE_SIZE = sizeof signature - 1, HEADER_SIZE = SIGNATURE_SIZE + 2, VERSION = 1 };

/* Moments in a list are stored as the frames since the one before, and the T-state. */
static void put_moment(buffer *out, moment when, moment previous)
{
    buffer_varint(out, when.frame - previous.frame);
    buffer_varint(out, when.tstate);
}

static moment get_moment(reader *in, moment previous)
{
    const uint32_t frame =
        previous.frame + (uint32_t)reader_bounded(in, 3 * LIMIT_FRAMES - previous.frame);
    return (moment){frame, (uint32_t)reader_bounded(in, MACHINE_MOST_TSTATES)};
}

static void put_place(buffer *out, place where)
{
    buffer_number(out, where.address, 2);
    buffer_varint(out, (uint64_t)(where.bank + 1));
}

static place get_place(reader *in)
{
    const uint16_t address = (uint16_t)reader_number(in, 2);
    return (place){address, (int8_t)((int)reader_bounded(in, SPECTRUM_BANKS) - 1)};
}

static size_t get_count(reader *in)
{
    return reader_bounded(in, reader_left(in));
}

static void put_inputs(buffer *out, const input_log *inputs)
{
    moment previous = {};
    buffer_varint(out, inputs->count);
    for (size_t i = 0; i < inputs->count; i++) {
        const input *event = &inputs->items[i];
        put_moment(out, event->when, previous);
        previous = event->when;
        buffer_varint(out, event->kind);
        if (event->kind == INPUT_POKE)
            put_place(out, event->where);
        if (event->kind == INPUT_REGISTER)
            buffer_varint(out, (uint64_t)event->register_id);
        buffer_varint(out, event->value);
    }
}

static void get_inputs(reader *in, input_log *inputs)
{
    moment previous = {};
    for (size_t left = get_count(in); left && !in->failed; left--) {
        input *event = LIST_PUSH(*inputs);
        event->when = previous = get_moment(in, previous);
        event->kind = (input_kind)reader_bounded(in, INPUT_KINDS - 1);
        if (event->kind == INPUT_POKE)
            event->where = get_place(in);
        if (event->kind == INPUT_REGISTER)
            event->register_id = (int)reader_bounded(in, (uint64_t)z80_register_count() - 1);
        event->value = reader_bounded(in, KEY_BIT(KEY_COUNT) - 1);
    }
}

static void put_take(buffer *out, const take *run)
{
    buffer_string(out, run->model->name);
    buffer_varint(out, run->image.kind);
    buffer_number(out, run->image.org, 2);
    buffer_number(out, run->image.entry, 2);
    buffer_blob(out, run->image.bytes.data, run->image.bytes.size);
    symbols_store(&run->symbols, out);
    buffer_varint(out, run->has_start);
    put_place(out, run->start);
    put_inputs(out, &run->inputs);
    put_moment(out, run->end, (moment){});
}

static void get_take(reader *in, take *run)
{
    diag unknown;
    char *model_name = reader_string(in);
    run->model = model_find(model_name, &unknown);
    free(model_name);
    run->image.kind = (program_kind)reader_bounded(in, PROGRAM_KINDS - 1);
    run->image.org = (uint16_t)reader_number(in, 2);
    run->image.entry = (uint16_t)reader_number(in, 2);
    const reader bytes = reader_blob(in);
    buffer_append(&run->image.bytes, bytes.data, bytes.size);
    if (!run->model || !symbols_restore(&run->symbols, in))
        in->failed = true;
    run->has_start = reader_bounded(in, 1);
    run->start = get_place(in);
    get_inputs(in, &run->inputs);
    run->end = get_moment(in, (moment){});
}

static void put_parts(buffer *out, const part_digests *parts)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        buffer_number(out, parts->part[i], 4);
}

static void get_parts(reader *in, part_digests *parts)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        parts->part[i] = (uint32_t)reader_number(in, 4);
}

static void put_digests(buffer *out, const digest_log *log)
{
    for (size_t i = 0; i < log->frames.count; i++)
        buffer_number(out, log->frames.items[i], 4);
    for (size_t i = 0; i < log->parts.count; i++)
        put_parts(out, &log->parts.items[i]);
    put_parts(out, &log->at_end);
}

static void get_digests(reader *in, digest_log *log, moment end)
{
    log->end = end;
    for (size_t i = 0; i < end.frame && !in->failed; i++)
        *LIST_PUSH(log->frames) = (uint32_t)reader_number(in, 4);
    for (size_t i = 0; i < end.frame / DIGEST_PARTS_EVERY && !in->failed; i++)
        get_parts(in, LIST_PUSH(log->parts));
    get_parts(in, &log->at_end);
}

static void put_watch(buffer *out, const watch_series *series)
{
    watch_change previous = {};
    buffer_string(out, series->key);
    buffer_varint(out, series->samples);
    buffer_varint(out, series->changes.count);
    for (size_t i = 0; i < series->changes.count; i++) {
        const watch_change *change = &series->changes.items[i];
        buffer_varint(out, change->index - previous.index);
        put_moment(out, change->when, previous.when);
        buffer_signed(out, (int64_t)((uint64_t)change->value - (uint64_t)previous.value));
        previous = *change;
    }
}

static void get_watch(reader *in, watch_series *series)
{
    watch_change change = {};
    series->key = reader_string(in);
    series->samples = reader_varint(in);
    for (size_t left = get_count(in); left && !in->failed; left--) {
        change.index += reader_bounded(in, series->samples - change.index);
        change.when = get_moment(in, change.when);
        change.value = (int64_t)((uint64_t)change.value + (uint64_t)reader_signed(in));
        *LIST_PUSH(series->changes) = change;
    }
    in->failed |= series->samples && !series->changes.count;
}

/* Sound is stored as the T-states between events, which repeat for as long as a note lasts. */
static void put_capture(buffer *out, const capture *kept, const machine_model *model)
{
    buffer_varint(out, kept->kind);
    buffer_string(out, kept->name);
    put_moment(out, kept->from, (moment){});
    put_moment(out, kept->to, kept->from);
    buffer_number(out, kept->hash, 8);
    buffer_number(out, kept->mask_hash, 4);
    buffer_varint(out, kept->sound.count);
    uint64_t previous = 0;
    for (size_t i = 0; i < kept->sound.count; i++) {
        const sound_event *event = &kept->sound.items[i];
        const uint64_t time = model_tstates_at(model, event->when);
        buffer_varint(out, time - previous);
        previous = time;
        buffer_varint(out, event->channel);
        buffer_number(out, event->value, 1);
    }
}

static void get_capture(reader *in, capture *kept, const machine_model *model)
{
    const uint32_t frame_length = model->tstates_per_frame;
    kept->kind = (capture_kind)reader_bounded(in, CAPTURE_KINDS - 1);
    kept->name = reader_string(in);
    kept->from = get_moment(in, (moment){});
    kept->to = get_moment(in, kept->from);
    kept->hash = reader_number(in, 8);
    kept->mask_hash = (uint32_t)reader_number(in, 4);
    kept->done = true;
    uint64_t time = 0;
    for (size_t left = get_count(in); left && !in->failed; left--) {
        time += reader_bounded(in, (kept->to.frame + 1ULL) * frame_length - time);
        sound_event *event = LIST_PUSH(kept->sound);
        event->when = (moment){(uint32_t)(time / frame_length), (uint32_t)(time % frame_length)};
        event->channel = (uint8_t)reader_bounded(in, SOUND_SPEAKER);
        event->value = (uint8_t)reader_number(in, 1);
    }
}

void recording_encode(buffer *out, const take *run, const observations *seen)
{
    buffer body = {};
    buffer_string(&body, run->rom->name);
    buffer_number(&body, run->rom->hash, 8);
    put_take(&body, run);
    buffer_number(&body, seen->script_hash, 8);
    put_digests(&body, &seen->digests);
    buffer_varint(&body, seen->watches.count);
    for (size_t i = 0; i < seen->watches.count; i++)
        put_watch(&body, &seen->watches.items[i]);
    buffer_varint(&body, seen->captures.count);
    for (size_t i = 0; i < seen->captures.count; i++)
        put_capture(&body, &seen->captures.items[i], run->model);

    buffer_append(out, signature, SIGNATURE_SIZE);
    buffer_number(out, VERSION, 2);
    pack_compress(out, body.data, body.size, PACK_TIGHT);
    buffer_free(&body);
}

static bool unpack(buffer *body, const buffer *file, diag *err)
{
    reader in = reader_over(file->data, file->size);
    const uint8_t *found = reader_bytes(&in, SIGNATURE_SIZE);
    const unsigned version = (unsigned)reader_number(&in, 2);
    if (found && memcmp(found, signature, SIGNATURE_SIZE) != 0)
        return diag_fail(err, "%s",
                         memcmp(found, signature, 6) == 0
                             ? "the recording is damaged: its line ends were converted; mark *.zxr "
                               "as binary in .gitattributes"
                             : "the recording is damaged, or this is not one");
    if (version > VERSION)
        return diag_fail(err,
                         "the recording has a newer format (version %u) than this zxgold reads "
                         "(%d); upgrade zxgold",
                         version, VERSION);
    if (in.failed || version != VERSION ||
        !pack_expand(body, file->data + HEADER_SIZE, reader_left(&in), LIMIT_RECORDING_BYTES))
        return diag_fail(err, "the recording is damaged or cut off; restore it, or accept again");
    return true;
}

static bool decode_body(recording *out, const buffer *body)
{
    reader in = reader_over(body->data, body->size);
    out->firmware_name = reader_string(&in);
    out->firmware_hash = reader_number(&in, 8);
    get_take(&in, &out->run);
    out->seen.script_hash = reader_number(&in, 8);
    get_digests(&in, &out->seen.digests, out->run.end);
    for (size_t left = reader_bounded(&in, LIMIT_WATCHES); left && !in.failed; left--)
        get_watch(&in, LIST_PUSH(out->seen.watches));
    for (size_t left = reader_bounded(&in, LIMIT_STEPS); left && !in.failed; left--)
        get_capture(&in, LIST_PUSH(out->seen.captures), out->run.model);
    return !in.failed && reader_left(&in) == 0;
}

bool recording_decode(recording *out, const buffer *file, diag *err)
{
    *out = (recording){};
    buffer body = {};
    const bool ok = unpack(&body, file, err) &&
                    (decode_body(out, &body) ||
                     diag_fail(err, "the recording is damaged; restore it, or accept again"));
    buffer_free(&body);
    return ok;
}

bool recording_read(recording *out, const char *path, diag *err)
{
    *out = (recording){};
    buffer file = {};
    const bool ok = file_read(path, LIMIT_RECORDING_BYTES, &file, err) &&
                    (recording_decode(out, &file, err) || diag_prefix(err, "%s", path));
    buffer_free(&file);
    return ok;
}

bool recording_same(const buffer *left, const buffer *right)
{
    buffer bodies[2] = {{0}, {0}};
    diag unused;
    const bool same = buffer_equal(left, right) ||
                      (unpack(&bodies[0], left, &unused) && unpack(&bodies[1], right, &unused) &&
                       buffer_equal(&bodies[0], &bodies[1]));
    buffer_free(&bodies[0]);
    buffer_free(&bodies[1]);
    return same;
}

void recording_free(recording *accepted)
{
    take_free(&accepted->run);
    observations_free(&accepted->seen);
    free(accepted->firmware_name);
    *accepted = (recording){};
}
