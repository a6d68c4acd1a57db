/* TZX tapes. Blocks are measured and jumps are followed here, so that damage has a place and no
   tape is endless; libspectrum then plays each block of signal by itself. */
#include "format/tape_signal.h"

#include <string.h>

#include "format/library.h"

#define SIGNATURE "ZXTape!\x1A"

enum {
    HEADER_SIZE = 10,
    MOST_BLOCKS = 1 << 20, /* in the file, or played with loops unrolled */

    BLOCK_STANDARD = 0x10,
    BLOCK_TURBO = 0x11,
    BLOCK_TONE = 0x12,
    BLOCK_PULSES = 0x13,
    BLOCK_PURE_DATA = 0x14,
    BLOCK_SAMPLES = 0x15,
    BLOCK_GENERALISED = 0x19,
    BLOCK_PAUSE = 0x20,
    BLOCK_JUMP = 0x23,
    BLOCK_LOOP = 0x24,
    BLOCK_LOOP_END = 0x25,
    BLOCK_CALL = 0x26,
    BLOCK_RETURN = 0x27,
    BLOCK_LEVEL = 0x2B,
};

/* After its id a block has `fixed` bytes, then a count of `count_size` bytes, then that many
   items of `item_size` bytes. */
typedef struct {
    uint8_t id, fixed, count_size, item_size;
} block_shape;

static const block_shape shapes[] = {
    {BLOCK_STANDARD, 2, 2, 1},
    {BLOCK_TURBO, 15, 3, 1},
    {BLOCK_TONE, 2, 2, 0},
    {BLOCK_PULSES, 0, 1, 2},
    {BLOCK_PURE_DATA, 7, 3, 1},
    {BLOCK_SAMPLES, 5, 3, 1},
    {BLOCK_GENERALISED, 0, 4, 1},
    {BLOCK_PAUSE, 0, 2, 0},
    {BLOCK_JUMP, 0, 2, 0},
    {BLOCK_LOOP, 0, 2, 0},
    {BLOCK_LOOP_END, 0, 0, 0},
    {BLOCK_CALL, 0, 2, 2},
    {BLOCK_RETURN, 0, 0, 0},
    {BLOCK_LEVEL, 0, 4, 1},
    {0x21, 0, 1, 1},  /* group start */
    {0x22, 0, 0, 0},  /* group end */
    {0x28, 0, 2, 1},  /* menu */
    {0x2A, 0, 4, 1},  /* stop on a 48K: the deck stops by itself */
    {0x30, 0, 1, 1},  /* text */
    {0x31, 1, 1, 1},  /* message */
    {0x32, 0, 2, 1},  /* archive information */
    {0x33, 0, 1, 3},  /* hardware */
    {0x34, 8, 0, 0},  /* emulation hints */
    {0x35, 16, 4, 1}, /* custom information */
    {'Z', 9, 0, 0},   /* the header of a second file, joined on */
};

typedef struct {
    uint8_t id;
    uint32_t count;
    size_t offset;
    reader items;
    size_t jumped_in; /* the latest round in which it jumped, or 0 */
} tzx_block;

typedef struct {
    tape_signal *signal;
    const buffer *file;
    LIST(tzx_block) blocks;
    size_t next;
    size_t round; /* grows whenever a loop or a call gives cause to pass a block again */
    size_t loop_start, loops_left;
    size_t call_block;
    reader calls; /* the offsets that are left; no data outside a call */
} tzx_player;

static bool measure_block(tzx_block *block, reader *file, diag *err)
{
    block->offset = file->offset;
    block->id = (uint8_t)reader_number(file, 1);
    for (const block_shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        if (shape->id == block->id) {
            reader_bytes(file, shape->fixed);
            block->count = (uint32_t)reader_number(file, shape->count_size);
            return blocks_take_body(file, (uint64_t)block->count * shape->item_size, &block->items,
                                    err);
        }
    }
    return diag_fail(err, "blocks of type $%02X are not supported", block->id);
}

/* The byte or word that ends `back` bytes before the block's items. */
static uint32_t field_before_items(const tzx_block *block, size_t back, size_t size)
{
    reader field = reader_over(block->items.data - back - size, size);
    return (uint32_t)reader_number(&field, size);
}

static bool drain_edges(tape_signal *signal, libspectrum_tape *one_block, diag *err)
{
    auto const next_edge = LIBSPECTRUM(tape_get_next_edge);
    const int block_ends = LIBSPECTRUM_VALUE(TAPE_FLAGS_BLOCK);
    const int low = LIBSPECTRUM_VALUE(TAPE_FLAGS_LEVEL_LOW);
    const int high = LIBSPECTRUM_VALUE(TAPE_FLAGS_LEVEL_HIGH);
    for (int flags = 0; !(flags & block_ends) && !signal_is_full(signal);) {
        libspectrum_dword length = 0;
        if (!library_check(next_edge(&length, &flags, one_block), err))
            return false;
        if (flags & (low | high))
            signal_pulse(signal, length, flags & high);
        else if (length || !(flags & block_ends))
            signal_edge(signal, length);
    }
    return true;
}

/* libspectrum runs off the end of a block with no items, or with a wrong count of last bits. */
static bool play_signal(tzx_player *player, const tzx_block *block, diag *err)
{
    const bool has_bits = block->id != BLOCK_TONE && block->id != BLOCK_PULSES;
    if (block->count == 0)
        return true;
    if (has_bits) {
        const uint32_t bits = field_before_items(block, block->id == BLOCK_SAMPLES ? 3 : 5, 1);
        if (bits < 1 || bits > 8)
            return diag_fail(err, "its last byte claims %u bits", bits);
    }
    if (!library_begin(err))
        return false;
    if (block->id == BLOCK_TURBO || block->id == BLOCK_TONE)
        signal_begin_leader(player->signal);

    const uint8_t *start = player->file->data + block->offset;
    buffer file = {};
    buffer_append(&file, SIGNATURE "\x01\x14", HEADER_SIZE);
    buffer_append(&file, start, (size_t)(block->items.data - start) + block->items.size);
    libspectrum_tape *one_block = LIBSPECTRUM(tape_alloc)();
    const libspectrum_error outcome =
        LIBSPECTRUM(tape_read)(one_block, file.data, file.size, LIBSPECTRUM_ID_TAPE_TZX, nullptr);
    const bool ok = library_check(outcome, err) && drain_edges(player->signal, one_block, err);
    LIBSPECTRUM(tape_free)(one_block);
    buffer_free(&file);
    player->signal->past_leader |= has_bits;
    return ok;
}

/* A generalised block spells its leader and its data with symbols: a level rule, then pulses. */
typedef struct {
    size_t uses, pulses, symbols;
    const uint8_t *table;
} alphabet;

static alphabet read_alphabet(reader *body)
{
    alphabet letters = {.uses = reader_number(body, 4)};
    letters.pulses = reader_number(body, 1);
    letters.symbols = (uint8_t)(reader_number(body, 1) - 1) + 1U;
    return letters;
}

static void read_symbol_table(alphabet *letters, reader *body)
{
    if (letters->uses)
        letters->table = reader_bytes(body, letters->symbols * (1 + 2 * letters->pulses));
}

static void play_symbol(tape_signal *signal, const alphabet *letters, size_t index, reader *body)
{
    body->failed |= index >= letters->symbols || letters->pulses == 0;
    if (body->failed)
        return;
    const size_t size = 1 + 2 * letters->pulses;
    reader shape = reader_over(letters->table + index * size, size);
    const bool first_level[] = {!signal->level, signal->level, false, true};
    const bool level = first_level[reader_number(&shape, 1) & 3];
    uint32_t length = (uint32_t)reader_number(&shape, 2);
    signal_pulse(signal, length, level);
    while ((length = (uint32_t)reader_number(&shape, 2)) != 0)
        signal_edge(signal, length);
}

/* Played here, as libspectrum trusts every index in such a block. */
static bool play_generalised(tape_signal *signal, reader body, diag *err)
{
    const uint32_t pause = (uint32_t)reader_number(&body, 2) * TAPE_TSTATES_PER_MS;
    alphabet leader = read_alphabet(&body);
    alphabet data = read_alphabet(&body);
    signal_begin_leader(signal);
    read_symbol_table(&leader, &body);
    for (size_t i = 0; i < leader.uses && !body.failed && !signal_is_full(signal); i++) {
        const size_t index = reader_number(&body, 1);
        for (uint64_t left = reader_number(&body, 2); left; left--)
            play_symbol(signal, &leader, index, &body);
    }

    read_symbol_table(&data, &body);
    unsigned bits = 0;
    while (1U << bits < data.symbols)
        bits++;
    uint64_t held = 0;
    unsigned held_bits = 0;
    for (size_t i = 0; i < data.uses && !body.failed && !signal_is_full(signal); i++) {
        if (held_bits < bits) {
            held = held << 8 | reader_number(&body, 1);
            held_bits += 8;
        }
        held_bits -= bits;
        play_symbol(signal, &data, held >> held_bits & ((1U << bits) - 1), &body);
    }
    if (pause)
        signal_pause(signal, pause, !signal->level);
    signal->past_leader = true;
    return !body.failed || diag_fail(err, "its symbols do not match its tables or its length");
}

static bool go_to(tzx_player *player, size_t from, uint64_t distance, diag *err)
{
    player->next = from + (size_t)(int16_t)distance;
    return player->next <= player->blocks.count || diag_fail(err, "it jumps off the tape");
}

static bool call_next(tzx_player *player, diag *err)
{
    player->round++;
    if (reader_left(&player->calls))
        return go_to(player, player->call_block, reader_number(&player->calls, 2), err);
    player->calls.data = nullptr;
    player->next = player->call_block + 1;
    return true;
}

static bool play_block(tzx_player *player, size_t index, diag *err)
{
    tzx_block *block = &player->blocks.items[index];
    tape_signal *signal = player->signal;
    switch (block->id) {
    case BLOCK_STANDARD:
        return signal_bytes(signal, block->items.data, block->items.size,
                            field_before_items(block, 2, 2) * TAPE_TSTATES_PER_MS, err);
    case BLOCK_TURBO:
    case BLOCK_TONE:
    case BLOCK_PULSES:
    case BLOCK_PURE_DATA:
    case BLOCK_SAMPLES: return play_signal(player, block, err);
    case BLOCK_GENERALISED: return play_generalised(signal, block->items, err);
    case BLOCK_PAUSE: /* 0 means "stop the tape", which the deck does when nothing listens */
        signal_pause(signal, block->count ? block->count * TAPE_TSTATES_PER_MS : TAPE_USUAL_PAUSE,
                     !signal->level);
        return true;
    case BLOCK_LEVEL: /* that of the next pulse */
        signal->level = !(block->count && block->items.data[0]);
        return true;
    case BLOCK_JUMP:
        if (block->jumped_in == player->round)
            return diag_fail(err, "it jumps %s, so the tape never ends",
                             block->count ? "round in a circle" : "to itself");
        block->jumped_in = player->round;
        return go_to(player, index, block->count, err);
    case BLOCK_LOOP:
        player->loop_start = player->next;
        player->loops_left = block->count;
        return true;
    case BLOCK_LOOP_END:
        player->loops_left -= player->loops_left > 0;
        if (player->loops_left) {
            player->next = player->loop_start;
            player->round++;
        }
        return true;
    case BLOCK_CALL:
        player->call_block = index;
        player->calls = block->items;
        return call_next(player, err);
    case BLOCK_RETURN: return !player->calls.data || call_next(player, err);
    default: return true;
    }
}

static bool within_block_limit(size_t count, diag *err)
{
    return count < MOST_BLOCKS ||
           diag_fail(err, "the tape is longer than the limit of %d blocks", MOST_BLOCKS);
}

static bool measure_all(tzx_player *player, diag *err)
{
    reader file = reader_over(player->file->data, player->file->size);
    reader_bytes(&file, HEADER_SIZE);
    const size_t end = blocks_padding_start(player->file);
    for (size_t index = 0; file.offset < end; index++) {
        tzx_block *block = LIST_PUSH(player->blocks);
        if (!measure_block(block, &file, err) || !within_block_limit(index, err))
            return blocks_blame(err, index, block->offset);
    }
    return true;
}

static bool play_all(tzx_player *player, diag *err)
{
    for (size_t played = 0; player->next < player->blocks.count && !signal_is_full(player->signal);
         played++) {
        const size_t index = player->next++;
        const tzx_block *block = &player->blocks.items[index];
        player->signal->bytes += block->id == BLOCK_STANDARD ? 0 : block->items.size;
        if (!play_block(player, index, err) || !within_block_limit(played, err))
            return blocks_blame(err, index, block->offset);
    }
    return true;
}

bool tzx_read(tape_signal *signal, const buffer *bytes, diag *err)
{
    if (bytes->size < HEADER_SIZE || memcmp(bytes->data, SIGNATURE, strlen(SIGNATURE)) != 0)
        return diag_fail(err, "not a TZX tape: it does not start with \"ZXTape!\" and a version");
    tzx_player player = {.signal = signal, .file = bytes, .round = 1};
    const bool ok = measure_all(&player, err) && play_all(&player, err);
    LIST_FREE(player.blocks);
    return ok;
}
