/* Read here and not by libspectrum, which inflates without bound, hands snapshots to its readers
   unguarded, and does not tell how many port reads a frame holds. */
#include "format/rzx.h"

#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "format/blocks.h"
#include "format/library.h"
#include "format/snapshot.h"

enum {
    HEADER_SIZE = 10,
    BLOCK_HEAD_SIZE = 5,
    BLOCK_CREATOR = 0x10,
    BLOCK_SNAPSHOT = 0x30,
    BLOCK_INPUT = 0x80,

    FLAG_ELSEWHERE = 1, /* a snapshot in another file, or encrypted input */
    FLAG_COMPRESSED = 2,
    SAME_READS = 0xFFFF, /* as in the frame before */
};

typedef struct {
    playback *out;
    size_t room; /* what may still be inflated */
} rzx_reader;

static bool unpack(rzx_reader *in, buffer *out, const reader *body, uint64_t flags, diag *err)
{
    const uint8_t *data = body->data + body->offset;
    if (body->failed)
        return diag_fail(err, "it is too short for a block of its type");
    if (!(flags & FLAG_COMPRESSED)) {
        buffer_append(out, data, reader_left(body));
        return true;
    }
    const bool ok = library_inflate(out, data, reader_left(body), in->room, err);
    in->room -= MIN(in->room, out->size);
    return ok;
}

static bool read_snapshot(rzx_reader *in, reader *body, diag *err)
{
    static const char *const extensions[] = {
        [SNAPSHOT_SNA] = "sna", [SNAPSHOT_Z80] = "z80", [SNAPSHOT_SZX] = "szx"};
    const uint64_t flags = reader_number(body, 4);
    const char *extension = (const char *)reader_bytes(body, 4);
    reader_number(body, 4);
    if (flags & FLAG_ELSEWHERE)
        return diag_fail(err, "its snapshot is in another file; record with an embedded snapshot");
    buffer_truncate(&in->out->snapshot, 0);
    if (!unpack(in, &in->out->snapshot, body, flags, err))
        return false;
    for (size_t format = 0; format < COUNT_OF(extensions); format++) {
        in->out->snapshot_format = (int)format;
        if (strncasecmp(extension, extensions[format], 4) == 0)
            return true;
    }
    return diag_fail(err, "its snapshot is not a .sna, .z80 or .szx");
}

static bool read_frames(playback *out, reader frames, uint64_t count, diag *err)
{
    if (count > LIMIT_FRAMES - out->frames.count)
        return diag_fail(err, "the recording is longer than the limit of %d frames", LIMIT_FRAMES);
    playback_frame frame = {};
    for (; count; count--) {
        frame.fetches = (uint16_t)reader_number(&frames, 2);
        const uint16_t reads = (uint16_t)reader_number(&frames, 2);
        const uint8_t *values = reader_bytes(&frames, reads == SAME_READS ? 0 : reads);
        if (!values)
            return diag_fail(err, "it is cut off in frame %zu", out->frames.count);
        if (reads != SAME_READS) {
            frame.reads = reads;
            frame.first_read = (uint32_t)out->values.size;
            buffer_append(&out->values, values, reads);
        }
        *LIST_PUSH(out->frames) = frame;
    }
    return true;
}

static bool read_input(rzx_reader *in, reader *body, diag *err)
{
    const uint64_t count = reader_number(body, 4);
    reader_bytes(body, 5); /* a spare byte, and the T-state that the snapshot has too */
    const uint64_t flags = reader_number(body, 4);
    if (flags & FLAG_ELSEWHERE)
        return diag_fail(err, "its input is encrypted");
    if (count && !in->out->snapshot.size)
        return diag_fail(err, "no snapshot comes before it; record with an embedded snapshot");
    buffer frames = {};
    const bool ok =
        !count || (unpack(in, &frames, body, flags, err) &&
                   read_frames(in->out, reader_over(frames.data, frames.size), count, err));
    buffer_free(&frames);
    return ok;
}

static bool read_block(rzx_reader *in, reader *file, diag *err)
{
    const uint64_t type = reader_number(file, 1);
    const uint64_t size = reader_number(file, 4);
    reader body;
    if (!file->failed && size < BLOCK_HEAD_SIZE)
        return diag_fail(err, "it claims to be shorter than any block");
    if (!blocks_take_body(file, size - BLOCK_HEAD_SIZE, &body, err))
        return false;
    if (type == BLOCK_CREATOR)
        in->out->ei_always_delays = body.size >= 4 && memcmp(body.data, "Fuse", 4) == 0;
    /* Snapshots among the input are the recorder's points to roll back to. */
    if (type == BLOCK_SNAPSHOT && in->out->frames.count == 0)
        return read_snapshot(in, &body, err);
    return type != BLOCK_INPUT || read_input(in, &body, err);
}

static bool read_blocks(playback *out, const buffer *bytes, diag *err)
{
    reader file = reader_over(bytes->data, bytes->size);
    if (!reader_bytes(&file, HEADER_SIZE) || memcmp(bytes->data, "RZX!", 4) != 0)
        return diag_fail(err,
                         "not an RZX recording: it does not start with \"RZX!\" and a version");
    rzx_reader in = {out, LIMIT_INFLATED_BYTES};
    const size_t end = blocks_padding_start(bytes);
    for (size_t index = 0; file.offset < end; index++) {
        const size_t offset = file.offset;
        if (!read_block(&in, &file, err))
            return blocks_blame(err, index, offset);
    }
    return out->frames.count || diag_fail(err, "the recording holds no frames");
}

bool rzx_read(playback *out, const buffer *bytes, diag *err)
{
    *out = (playback){};
    if (read_blocks(out, bytes, err))
        return true;
    playback_free(out);
    return false;
}

const machine_model *rzx_model(const buffer *bytes, const machine_model *wanted, diag *err)
{
    playback recording;
    if (!rzx_read(&recording, bytes, err))
        return nullptr;
    const machine_model *model = snapshot_choose_model((snapshot_format)recording.snapshot_format,
                                                       &recording.snapshot, wanted, err);
    if (!model)
        diag_add_context(err, "its snapshot");
    playback_free(&recording);
    return model;
}

bool rzx_start(machine *m, const playback *recording, diag *err)
{
    if (!snapshot_load(m, (snapshot_format)recording->snapshot_format, &recording->snapshot, err))
        return false;
    m->recording = recording;
    m->state.played = (playback_position){};
    return true;
}
