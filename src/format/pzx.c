/* PZX tapes. The format is little more than a list of pulses, and checking a block well enough to
   make libspectrum's player safe on it is the same work as playing it, so it is played here. */
#include "format/tape_signal.h"

#include <string.h>

enum {
    TAG_SIZE = 4,
    MORE = 0x8000, /* in a word of a PULS block: a count, or the top of a long length */
    HEADER_LEADER_PULSES = 8063,
    DATA_LEADER_PULSES = 3223,
    TAIL_PULSE = 945,
};

static void play_pulses(tape_signal *signal, reader *body)
{
    signal_begin_leader(signal);
    signal->level = true; /* so that the first pulse is low */
    while (reader_left(body) && !signal_is_full(signal)) {
        uint64_t count = 1;
        uint64_t length = reader_number(body, 2);
        if (length > MORE) {
            count = length - MORE;
            length = reader_number(body, 2);
        }
        if (length >= MORE)
            length = (length - MORE) << 16 | reader_number(body, 2);
        for (; count; count--)
            signal_edge(signal, (uint32_t)length);
    }
}

static void play_data(tape_signal *signal, reader *body)
{
    const uint32_t first_word = (uint32_t)reader_number(body, 4);
    const size_t bits = first_word & TAPE_PULSE_LENGTH;
    const uint32_t tail = (uint32_t)reader_number(body, 2);
    size_t sizes[2];
    const uint8_t *shapes[2];
    for (int bit = 0; bit < 2; bit++)
        sizes[bit] = 2 * reader_number(body, 1);
    for (int bit = 0; bit < 2; bit++)
        shapes[bit] = reader_bytes(body, sizes[bit]);
    const uint8_t *data = reader_bytes(body, (bits + 7) / 8);
    signal->level = !(first_word & TAPE_PULSE_HIGH);
    for (size_t i = 0; data && i < bits && !signal_is_full(signal); i++) {
        const int bit = data[i / 8] >> (7 - i % 8) & 1;
        for (reader shape = reader_over(shapes[bit], sizes[bit]); reader_left(&shape);)
            signal_edge(signal, (uint32_t)reader_number(&shape, 2));
    }
    if (tail)
        signal_edge(signal, tail);
    signal->past_leader = true;
}

static bool play_block(tape_signal *signal, reader *file, diag *err)
{
    const uint8_t *tag = reader_bytes(file, TAG_SIZE);
    reader body;
    if (!blocks_take_body(file, reader_number(file, 4), &body, err))
        return false;
    if (memcmp(tag, "PULS", TAG_SIZE) == 0) {
        play_pulses(signal, &body);
    } else if (memcmp(tag, "DATA", TAG_SIZE) == 0) {
        play_data(signal, &body);
    } else if (memcmp(tag, "PAUS", TAG_SIZE) == 0) {
        const uint32_t pause = (uint32_t)reader_number(&body, 4);
        signal_pause(signal, pause & TAPE_PULSE_LENGTH, pause & TAPE_PULSE_HIGH);
    } else if (memcmp(tag, "PZXT", TAG_SIZE) == 0 && reader_number(&body, 1) != 1) {
        return diag_fail(err, "only version 1 of PZX is known");
    }
    return !body.failed || diag_fail(err, "the %.4s block is too short for what it holds", tag);
}

bool pzx_read(tape_signal *signal, const buffer *bytes, diag *err)
{
    if (strncmp(buffer_text(bytes), "PZXT", TAG_SIZE) != 0)
        return diag_fail(err, "not a PZX tape: it does not start with \"PZXT\"");
    reader file = reader_over(bytes->data, bytes->size);
    const size_t end = blocks_padding_start(bytes);
    for (size_t index = 0; file.offset < end; index++) {
        const size_t offset = file.offset;
        if (!play_block(signal, &file, err))
            return blocks_blame(err, index, offset);
    }
    return true;
}

static void write_block(buffer *out, const char *tag, buffer *body)
{
    buffer_puts(out, tag);
    buffer_number(out, body->size, 4);
    buffer_append(out, body->data, body->size);
    buffer_free(body);
}

static void write_words(buffer *out, const uint16_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_number(out, words[i], 2);
}

static void write_rom_block(buffer *out, const tape_block *block)
{
    buffer body = {};
    const uint16_t pulses = block->bytes.data[0] < 0x80 ? HEADER_LEADER_PULSES : DATA_LEADER_PULSES;
    const uint16_t leader[] = {MORE | pulses, ROM_LEADER_PULSE, ROM_FIRST_SYNC, ROM_SECOND_SYNC};
    write_words(&body, leader, COUNT_OF(leader));
    write_block(out, "PULS", &body);

    static const uint16_t shapes[] = {TAIL_PULSE,     0x0202,        ROM_ZERO_PULSE,
                                      ROM_ZERO_PULSE, ROM_ONE_PULSE, ROM_ONE_PULSE};
    buffer_number(&body, TAPE_PULSE_HIGH | block->bytes.size * 8, 4);
    write_words(&body, shapes, COUNT_OF(shapes));
    buffer_append(&body, block->bytes.data, block->bytes.size);
    write_block(out, "DATA", &body);

    buffer_number(&body, MAX(block->pause, TAPE_TSTATES_PER_MS), 4);
    write_block(out, "PAUS", &body);
}

static void write_pulse_block(buffer *out, const tape_block *block)
{
    buffer body = {};
    bool high = false;
    const size_t last = block->pulses.count - 1;
    for (size_t i = 0; i < last; i++, high = !high) {
        const uint32_t length = block->pulses.items[i] & TAPE_PULSE_LENGTH;
        if (high != (block->pulses.items[i] >= TAPE_PULSE_HIGH)) {
            buffer_number(&body, 0, 2);
            high = !high;
        }
        if (length >= MORE)
            write_words(&body, (uint16_t[]){MORE | 1, (uint16_t)(MORE | length >> 16)}, 2);
        buffer_number(&body, length, 2);
    }
    write_block(out, "PULS", &body);
    buffer_number(&body, block->pulses.items[last], 4); /* as a pause, it ends the block */
    write_block(out, "PAUS", &body);
}

void pzx_write(buffer *out, const tape *reel)
{
    buffer version = {};
    buffer_number(&version, 1, 2);
    write_block(out, "PZXT", &version);
    for (size_t i = 0; i < reel->count; i++) {
        if (reel->items[i].pulses.count)
            write_pulse_block(out, &reel->items[i]);
        else
            write_rom_block(out, &reel->items[i]);
    }
}
