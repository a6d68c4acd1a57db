#include "format/tape_signal.h"

#include "base/limits.h"

enum {
    SHORTEST_LEADER = 2000, /* pulses; the ROM waits a second before it listens properly */
    SYNC_SLACK = 100,
    MS_PER_HOUR = 3600000,
};

bool signal_is_full(const tape_signal *signal)
{
    return signal->pulses > LIMIT_TAPE_PULSES || signal->bytes > LIMIT_INFLATED_BYTES ||
           signal->tstates > (uint64_t)LIMIT_TAPE_HOURS * MS_PER_HOUR * TAPE_TSTATES_PER_MS;
}

void signal_pulse(tape_signal *signal, uint32_t length, bool level)
{
    signal->pulses++;
    signal->tstates += length;
    signal->level = level;
    if (!length || signal_is_full(signal))
        return;
    const uint32_t high = level ? TAPE_PULSE_HIGH : 0;
    const size_t count = signal->open.pulses.count;
    uint32_t *last = count ? &signal->open.pulses.items[count - 1] : nullptr;
    if (last && (*last & TAPE_PULSE_HIGH) == high)
        length += *last & TAPE_PULSE_LENGTH;
    else
        last = LIST_PUSH(signal->open.pulses);
    *last = high | MIN(length, TAPE_PULSE_LENGTH);
}

void signal_edge(tape_signal *signal, uint32_t length)
{
    signal_pulse(signal, length, !signal->level);
}

void signal_pause(tape_signal *signal, uint32_t length, bool level)
{
    if (signal->open.pulses.count) {
        signal_pulse(signal, length, level);
        signal->past_leader = true;
    } else if (signal->reel->count) {
        uint32_t *pause = &signal->reel->items[signal->reel->count - 1].pause;
        *pause = MIN(*pause + length, TAPE_PULSE_LENGTH);
    }
}

typedef struct {
    const uint32_t *next, *end;
} pulse_run;

static bool take_near(pulse_run *run, uint32_t length, uint32_t slack)
{
    if (run->next == run->end || (*run->next & TAPE_PULSE_LENGTH) - (length - slack) > 2 * slack)
        return false;
    run->next++;
    return true;
}

/* Tapes made from recordings of real ones are a few per cent off. */
static bool take_pulse(pulse_run *run, uint32_t length)
{
    return take_near(run, length, length / 24);
}

static bool take_byte(pulse_run *run, buffer *out)
{
    pulse_run trial = *run;
    unsigned byte = 0;
    for (int bit = 0; bit < 8; bit++) {
        const bool one = take_pulse(&trial, ROM_ONE_PULSE);
        if (!(one || take_pulse(&trial, ROM_ZERO_PULSE)) ||
            !take_pulse(&trial, one ? ROM_ONE_PULSE : ROM_ZERO_PULSE))
            return false;
        byte = byte << 1 | one;
    }
    buffer_number(out, byte, 1);
    *run = trial;
    return true;
}

/* Fills in the bytes and the pause, if the pulses are just what the ROM would have saved. */
static bool decode_rom_block(tape_block *block)
{
    pulse_run run = {block->pulses.items, block->pulses.items + block->pulses.count};
    while (take_pulse(&run, ROM_LEADER_PULSE))
        continue;
    if (run.next - block->pulses.items < SHORTEST_LEADER ||
        !take_near(&run, ROM_FIRST_SYNC, SYNC_SLACK) ||
        !take_near(&run, ROM_SECOND_SYNC, SYNC_SLACK))
        return false;
    while (take_byte(&run, &block->bytes))
        continue;
    for (const uint32_t *tail = run.next; run.next < run.end; run.next++) {
        const uint32_t length = *run.next & TAPE_PULSE_LENGTH;
        if (run.next != tail && length < TAPE_TSTATES_PER_MS)
            return false;
        block->pause = MIN(block->pause + length, TAPE_PULSE_LENGTH);
    }
    return block->bytes.size >= 2 && tape_file_checksum(block->bytes.data, block->bytes.size) == 0;
}

static void end_block(tape_signal *signal)
{
    tape_block *block = &signal->open;
    if (!block->pulses.count)
        return;
    if (decode_rom_block(block)) {
        LIST_FREE(block->pulses);
    } else {
        buffer_free(&block->bytes);
        block->pause = 0;
    }
    *LIST_PUSH(*signal->reel) = *block;
    *block = (tape_block){};
    signal->past_leader = false;
}

void signal_begin_leader(tape_signal *signal)
{
    if (signal->past_leader)
        end_block(signal);
}

/* A last pulse that is not silence counts only once an edge ends it. */
void signal_finish(tape_signal *signal)
{
    const size_t count = signal->open.pulses.count;
    if (count && (signal->open.pulses.items[count - 1] & TAPE_PULSE_LENGTH) < TAPE_TSTATES_PER_MS)
        signal_edge(signal, TAPE_TSTATES_PER_MS);
    end_block(signal);
}

bool signal_bytes(tape_signal *signal, const uint8_t *data, size_t size, uint32_t pause, diag *err)
{
    if (size == 0)
        return true;
    const uint8_t wanted = tape_file_checksum(data, size - 1);
    if (data[size - 1] != wanted && (data[0] == TAPE_FLAG_HEADER || data[0] == TAPE_FLAG_DATA))
        return diag_fail(err, "bad checksum: it is $%02X, but the bytes give $%02X", data[size - 1],
                         wanted);
    signal_finish(signal);
    signal->bytes += size + sizeof(tape_block) * 4; /* what a block costs in memory */
    if (!signal_is_full(signal)) {
        tape_block *block = LIST_PUSH(*signal->reel);
        buffer_append(&block->bytes, data, size);
        block->pause = pause;
    }
    return true;
}
