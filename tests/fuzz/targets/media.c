/* Tapes, snapshots, RZX recordings and PNG pictures: all that stands in front of libspectrum and
   libpng. The first byte is the kind of file, and the second the machine, or 0 for the file's own.
   Checksums are put right here, and a .sna is padded to one of its sizes. */
#include <string.h>
#include <zlib.h>

#include "format/png_file.h"
#include "format/snapshot.h"
#include "format/tape_file.h"
#include "fuzz/fuzz.h"
#include "support/scratch.h"

typedef enum { TAP, TZX, PZX, SNA, Z80, SZX, RZX, PNG, KINDS } file_kind;

enum { PNG_SIGNATURE_SIZE = 8, BANK = SPECTRUM_BANK_SIZE, SNA_HEADER_SIZE = 27 };

#define HEADER_BLOCK "\x13\0\0\0game      \6\0\1\0\6\0\x2F"
#define BASIC_BLOCK "\x08\0\xFF\0\1\2\0\xE2\x0D\x13"
#define CODE_BLOCKS "\x13\0\0\3game      \2\0\0\x80\0\0\xAF\4\0\xFF\x18\xFE\x19"
#define TZX_HEADER "ZXTape!\x1A\1\x14"
#define Z80_REGISTERS "\0\x7F\x3F\0\2\0\0\0\0\0\0\0\0\0\0\x3A\x5C\0\0\1\1\1"

static buffer *start(seed_list *seeds, file_kind kind)
{
    return fuzz_add(seeds, (uint8_t[]){(uint8_t)kind, 0}, 2);
}

static void add_tapes(seed_list *seeds)
{
    PUT(start(seeds, TAP), HEADER_BLOCK BASIC_BLOCK CODE_BLOCKS);
    PUT(start(seeds, TAP), CODE_BLOCKS);
    PUT(start(seeds, TZX), TZX_HEADER "\x30\2hi\x24\2\0\x12\xF4\1\4\0\x25\x13\2\x9B\2\xDF\2"
                                      "\x14\x57\3\xAE\6\x08\1\0\2\0\0\xFF\xFF\x20\1\0"
                                      "\x15\x4F\0\1\0\x08\2\0\0\xF0\x33\x2B\1\0\0\0\1");
    PUT(start(seeds, TZX), TZX_HEADER "\x26\1\0\2\0\x23\3\0"
                                      "\x11\xE8\3\x2C\1\x2C\1\x90\1\x20\3\x0A\0\x08\5\0\1\0\0\xA5"
                                      "\x27\x19\x1F\0\0\0\1\0\1\0\0\0\1\1\x08\0\0\0\2\2"
                                      "\0\xE8\3\0\5\0\0\x64\0\x64\0\0\xC8\0\0\0\xA5"
                                      "\x10\1\0\2\0\xFF\xFF");
    const buffer *mixed = &seeds->items[seeds->count - 1];
    tape reel;
    diag err;
    PROMISE(tape_file_read(&reel, TAPE_TZX, &(buffer){mixed->data + 2, mixed->size - 2, 0}, &err));
    PROMISE(tape_file_write(start(seeds, PZX), &reel) == TAPE_PZX);
    tape_free(&reel);
}

static void put_empty_page(buffer *file)
{
    for (int run = 0; run < BANK / 0x80; run++)
        PUT(file, "\xED\xED\x80\0");
}

/* Version 3, of a 48K or a 128K. */
static void put_z80(buffer *file, bool paged)
{
    enum { MORE_HEADER = 54, PAGE_SIZE = BANK / 0x80 * 4 };
    PUT(file, "\0\0\0\0\0\0\0\0" Z80_REGISTERS);
    buffer_number(file, MORE_HEADER, 2);
    memset(buffer_extend(file, MORE_HEADER), 0, MORE_HEADER);
    file->data[file->size - MORE_HEADER + 2] = paged ? 4 : 0;
    for (unsigned page = 3; page <= 10; page++) {
        if (paged || page == 4 || page == 5 || page == 8) {
            buffer_number(file, page << 16 | PAGE_SIZE, 3);
            put_empty_page(file);
        }
    }
}

static void put_deflated(buffer *out, const void *data, size_t size)
{
    uLongf room = compressBound(size);
    const size_t before = out->size;
    PROMISE(compress(buffer_extend(out, room), &room, data, size) == Z_OK);
    buffer_truncate(out, before + room);
}

static void add_recording(seed_list *seeds, bool compressed)
{
    static const char frames[] = "\x08\0\0\0\x07\0\1\0\x10\x07\0\xFF\xFF";
    void (*const put)(buffer *, const void *, size_t) = compressed ? put_deflated : buffer_append;
    buffer snapshot = {};
    buffer body = {};
    buffer *file = start(seeds, RZX);
    put_z80(&snapshot, false);
    PUT(file, "RZX!\0\x0C\0\0\0\0\x10\x09\0\0\0Fuse\x30");
    buffer_number(&body, compressed ? 2 : 0, 4);
    PUT(&body, "z80\0\0\0\0\0");
    put(&body, snapshot.data, snapshot.size);
    buffer_number(file, 5 + body.size, 4);
    buffer_append(file, body.data, body.size);

    buffer_truncate(&body, 0);
    PUT(&body, "\3\0\0\0\0\0\0\0\0");
    buffer_number(&body, compressed ? 2 : 0, 4);
    put(&body, frames, sizeof frames - 1);
    PUT(file, "\x80");
    buffer_number(file, 5 + body.size, 4);
    buffer_append(file, body.data, body.size);
    buffer_free(&body);
    buffer_free(&snapshot);
}

static void add_snapshots(seed_list *seeds)
{
    PUT(start(seeds, SNA), "\x3F\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3A\x5C\0\0\4\0\0\0\0\x40\1\7\0\x80");
    buffer *oldest = start(seeds, Z80);
    PUT(oldest, "\0\0\0\0\0\0\0\x80" Z80_REGISTERS);
    oldest->data[2 + 12] = 0x20; /* compressed */
    for (int page = 0; page < 3; page++)
        put_empty_page(oldest);
    for (int second = 0; second < 2; second++) {
        const machine_model *model = second ? &model_128k : &model_48k_ntsc;
        machine *m = machine_new(model, fuzz_firmware(model));
        diag err;
        memset(m->state.memory, 0, sizeof m->state.memory); /* the ROM too, for a small file */
        PROMISE(snapshot_save(m, start(seeds, SZX), &err));
        machine_free(m);
        put_z80(start(seeds, Z80), second);
        add_recording(seeds, second);
    }
}

static void put_high_first(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void add_picture(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    buffer_append(start(seeds, PNG), bytes->data, bytes->size);
}

/* Rows of zeros are sound for every depth and colour type, so the header can change alone. */
static void add_blank_picture(seed_list *seeds)
{
    enum { MOST_ROW_BYTES = 8 * PICTURE_WIDTH + 8 };
    buffer *file = start(seeds, PNG);
    PUT(file, "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\1\x40\0\0\0\xF0\x08\2\0\0\0....");
    PUT(file, "\0\0\0\3PLTE\0\0\0....\0\0\0\6tRNS\0\0\0\0\0\0....\0\0\0\0IDAT");
    const size_t body = file->size;
    uint8_t *rows = mem_alloc(MOST_ROW_BYTES * PICTURE_HEIGHT);
    put_deflated(file, rows, MOST_ROW_BYTES * PICTURE_HEIGHT);
    free(rows);
    put_high_first(file->data + body - 8, (uint32_t)(file->size - body));
    PUT(file, "....\0\0\0\0IEND....");
}

void fuzz_seeds(seed_list *seeds)
{
    add_tapes(seeds);
    add_snapshots(seeds);
    add_blank_picture(seeds);
    fuzz_each_file(seeds, "golden/pong/01-*/*.png", add_picture);
}

static void mend_tap(buffer *file)
{
    for (reader in = reader_over(file->data, file->size); !in.failed;) {
        const size_t size = reader_number(&in, 2);
        const uint8_t *block = reader_bytes(&in, size);
        if (block && size)
            file->data[in.offset - 1] ^= tape_file_checksum(block, size);
    }
}

static void mend_png(buffer *file)
{
    reader in = reader_over(file->data, file->size);
    reader_bytes(&in, PNG_SIGNATURE_SIZE);
    while (!in.failed) {
        const size_t size = 4 + (size_t)__builtin_bswap32((uint32_t)reader_number(&in, 4));
        const uint8_t *chunk = reader_bytes(&in, size + 4);
        if (chunk)
            put_high_first(file->data + in.offset - 4, (uint32_t)crc32(0, chunk, (uInt)size));
    }
}

/* By its size, a 48K or a 128K one. The 128K's last few bytes are its PC and ports. */
static void pad_sna(buffer *file)
{
    enum { LEAST_FOR_128K = 64, PORTS_SIZE = 4, SIZE_48K = SNA_HEADER_SIZE + 3 * BANK };
    if (file->size < SNA_HEADER_SIZE || file->size > BANK)
        return;
    const size_t given = file->size;
    const bool paged = given >= LEAST_FOR_128K;
    const size_t whole = SIZE_48K + (paged ? PORTS_SIZE + (5 + given % 2) * BANK : 0);
    memset(buffer_extend(file, whole - given), 0, whole - given);
    if (paged)
        memcpy(file->data + SIZE_48K, file->data + given - PORTS_SIZE, PORTS_SIZE);
}

static bool decode_picture(const buffer *file)
{
    picture *out = mem_alloc(sizeof *out);
    diag err = {{0}};
    const bool ok = png_decode(out, file, &err);
    free(out);
    return fuzz_outcome(ok, &err);
}

bool fuzz_one(const buffer *bytes)
{
    static const char *const extensions[] = {".tap", ".tzx", ".pzx", ".sna",
                                             ".z80", ".szx", ".rzx"};
    static void (*const menders[KINDS])(buffer *) = {
        [TAP] = mend_tap, [SNA] = pad_sna, [PNG] = mend_png};
    if (bytes->size < 2)
        return false;
    const file_kind kind = bytes->data[0] % KINDS;
    const machine_model *model = bytes->data[1] ? fuzz_model(bytes->data[1]) : nullptr;
    buffer file = {};
    buffer_append(&file, bytes->data + 2, bytes->size - 2);
    if (menders[kind])
        menders[kind](&file);
    const bool ok = kind == PNG ? decode_picture(&file) : fuzz_load(extensions[kind], &file, model);
    buffer_free(&file);
    return ok;
}
