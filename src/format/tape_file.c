#include "format/tape_file.h"

#include <string.h>

#include "base/limits.h"
#include "format/tape_signal.h"

uint8_t tape_file_checksum(const uint8_t *data, size_t size)
{
    uint8_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum ^= data[i];
    return sum;
}

/* Checking each block's length is all there is to reading it. libspectrum would also take some
   sound tapes for gzip files. */
static bool tap_read(tape_signal *signal, const buffer *bytes, diag *err)
{
    if (strncmp(buffer_text(bytes), "ZXTape!\x1A", 8) == 0)
        return diag_fail(err, "this is a TZX tape; name it .tzx");
    reader file = reader_over(bytes->data, bytes->size);
    const size_t end = blocks_padding_start(bytes);
    for (size_t index = 0; file.offset < end; index++) {
        const size_t offset = file.offset;
        reader body;
        if (!blocks_take_body(&file, reader_number(&file, 2), &body, err) ||
            !signal_bytes(signal, body.data, body.size, TAPE_USUAL_PAUSE, err))
            return blocks_blame(err, index, offset);
    }
    return true;
}

bool tape_file_read(tape *out, tape_format format, const buffer *bytes, diag *err)
{
    static bool (*const readers[])(tape_signal *, const buffer *, diag *) = {
        [TAPE_TAP] = tap_read, [TAPE_TZX] = tzx_read, [TAPE_PZX] = pzx_read};
    *out = (tape){};
    tape_signal signal = {.reel = out};
    bool ok = readers[format](&signal, bytes, err);
    signal_finish(&signal);
    if (ok && signal_is_full(&signal))
        ok = diag_fail(err, "the tape is longer than the limit of %d pulses, %d hours or %d KB",
                       LIMIT_TAPE_PULSES, LIMIT_TAPE_HOURS, LIMIT_INFLATED_BYTES >> 10);
    if (ok && out->count == 0)
        ok = diag_fail(err, "the tape is empty");
    if (!ok)
        tape_free(out);
    return ok;
}

tape_format tape_file_write(buffer *out, const tape *reel)
{
    for (size_t i = 0; i < reel->count; i++) {
        if (reel->items[i].pulses.count || reel->items[i].bytes.size > UINT16_MAX) {
            pzx_write(out, reel);
            return TAPE_PZX;
        }
    }
    for (size_t i = 0; i < reel->count; i++) {
        buffer_number(out, reel->items[i].bytes.size, 2);
        buffer_append(out, reel->items[i].bytes.data, reel->items[i].bytes.size);
    }
    return TAPE_TAP;
}
