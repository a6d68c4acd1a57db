#include "format/snapshot_guard.h"

#include <string.h>

#include "format/blocks.h"

enum {
    RAM_48K = 3 * SPECTRUM_BANK_SIZE,
    SNA_48K_SIZE = 27 + RAM_48K,
    SNA_128K_SIZE = SNA_48K_SIZE + 4 + 5 * SPECTRUM_BANK_SIZE,

    Z80_HEADER_SIZE = 30,
    Z80_PC_AT = 6,
    Z80_FLAGS_AT = 12,
    Z80_COMPRESSED = 0x20,
    Z80_RAW_PAGE = 0xFFFF,
    Z80_RUN_MARK = 0xED,

    SZX_HEADER_SIZE = 8,
    SZX_TAG_SIZE = 4,
    SZX_COMPRESSED = 1,
};

static bool guard_sna(buffer *safe, const buffer *bytes, diag *err)
{
    /* The bank that is paged in is stored twice if it is 2 or 5. */
    enum { PAGING_AT = SNA_48K_SIZE + 2 };
    size_t wanted = SNA_48K_SIZE;
    if (bytes->size >= SNA_128K_SIZE) {
        const unsigned bank = bytes->data[PAGING_AT] & PAGING_BANK;
        wanted = SNA_128K_SIZE + (bank == 2 || bank == 5 ? SPECTRUM_BANK_SIZE : 0);
    }
    if (bytes->size != wanted)
        return diag_fail(err, "it has %zu bytes, but such a .sna has %zu", bytes->size, wanted);
    buffer_append(safe, bytes->data, bytes->size);
    return true;
}

/* Appends up to `size` bytes of run-length coded memory, and says whether there were just so many.
   libspectrum is only ever given memory that is not coded. */
static bool expand_runs(buffer *out, reader *in, size_t size)
{
    const size_t end = out->size + size;
    while (out->size < end && reader_left(in)) {
        const uint8_t *next = in->data + in->offset;
        if (reader_left(in) >= 4 && next[0] == Z80_RUN_MARK && next[1] == Z80_RUN_MARK)
            memset(buffer_extend(out, next[2]), reader_bytes(in, 4)[3], next[2]);
        else
            buffer_append(out, reader_bytes(in, 1), 1);
    }
    return out->size == end;
}

static bool guard_z80_page(buffer *safe, reader *file, diag *err)
{
    const uint64_t size = reader_number(file, 2);
    const uint64_t page = reader_number(file, 1);
    reader body;
    if (!blocks_take_body(file, size == Z80_RAW_PAGE ? SPECTRUM_BANK_SIZE : size, &body, err))
        return false;
    if (page < 3 || page > 10) /* a ROM, or an interface's memory */
        return true;
    buffer_number(safe, Z80_RAW_PAGE, 2);
    buffer_number(safe, page, 1);
    if (size == Z80_RAW_PAGE)
        buffer_append(safe, body.data, body.size);
    else if (!expand_runs(safe, &body, SPECTRUM_BANK_SIZE) || reader_left(&body))
        return diag_fail(err, "it does not hold 16 KB of memory");
    return true;
}

static bool guard_z80_version_1(buffer *safe, reader *file, diag *err)
{
    uint8_t *flags = &safe->data[Z80_FLAGS_AT];
    if (*flags == 0xFF) /* as the format demands, for very old files */
        *flags = 1;
    const bool compressed = *flags & Z80_COMPRESSED;
    *flags &= (uint8_t)~Z80_COMPRESSED;
    if (compressed ? !expand_runs(safe, file, RAM_48K) : reader_left(file) < RAM_48K)
        return diag_fail(err, "offset %zu: the file is cut off or damaged: it does not hold 48 KB",
                         compressed ? file->offset : file->size);
    if (!compressed)
        buffer_append(safe, reader_bytes(file, RAM_48K), RAM_48K);
    return true;
}

static bool guard_z80(buffer *safe, const buffer *bytes, diag *err)
{
    reader file = reader_over(bytes->data, bytes->size);
    const uint8_t *header = reader_bytes(&file, Z80_HEADER_SIZE);
    const bool extended = header && !header[Z80_PC_AT] && !header[Z80_PC_AT + 1];
    const size_t extension = extended ? reader_number(&file, 2) : 0;
    if (!reader_bytes(&file, extension))
        return diag_fail(err, "the file is cut off: its %zu bytes do not hold a .z80 header",
                         bytes->size);
    buffer_append(safe, bytes->data, file.offset);
    if (!extended)
        return guard_z80_version_1(safe, &file, err);
    if (extension != 23 && extension != 54 && extension != 55)
        return diag_fail(err, "offset 30: no version of .z80 has %zu more header bytes", extension);

    const size_t header_size = safe->size;
    const size_t end = blocks_padding_start(bytes);
    for (size_t index = 0; file.offset < end; index++) {
        const size_t offset = file.offset;
        if (index > 2 * SPECTRUM_BANKS)
            diag_set(err, "more pages than a 128K has");
        else if (guard_z80_page(safe, &file, err))
            continue;
        return blocks_blame(err, index, offset);
    }
    return safe->size > header_size || diag_fail(err, "the snapshot holds no RAM; is it cut off?");
}

static void copy_szx_chunk(buffer *safe, const uint8_t *tag, const uint8_t *data, size_t size)
{
    buffer_append(safe, tag, SZX_TAG_SIZE);
    buffer_number(safe, size, 4);
    buffer_append(safe, data, size);
}

/* `seen` has a bit for each bank. */
static bool guard_szx_page(buffer *safe, const uint8_t *tag, reader *body, unsigned *seen,
                           diag *err)
{
    const bool compressed = reader_number(body, 2) & SZX_COMPRESSED;
    const uint64_t bank = reader_number(body, 1);
    if (bank >= SPECTRUM_BANKS)
        return true;
    if (*seen >> bank & 1)
        return diag_fail(err, "bank %d comes twice", (int)bank);
    *seen |= 1U << bank;
    const uint8_t *data = body->data + body->offset;
    buffer memory = {};
    bool ok = true;
    if (compressed)
        ok = library_inflate(&memory, data, reader_left(body), SPECTRUM_BANK_SIZE, err);
    else
        buffer_append(&memory, data, reader_left(body));
    if (ok && memory.size != SPECTRUM_BANK_SIZE)
        ok = diag_fail(err, "it does not hold 16 KB of memory");
    buffer_append(safe, tag, SZX_TAG_SIZE);
    buffer_number(safe, 3 + memory.size, 4);
    buffer_number(safe, bank << 16, 3);
    buffer_append(safe, memory.data, memory.size);
    buffer_free(&memory);
    return ok;
}

/* Keeps only the chunks that describe hardware which we have. */
static bool guard_szx(buffer *safe, const buffer *bytes, diag *err)
{
    reader file = reader_over(bytes->data, bytes->size);
    const uint8_t *header = reader_bytes(&file, SZX_HEADER_SIZE);
    if (!header || memcmp(header, "ZXST", SZX_TAG_SIZE) != 0)
        return diag_fail(err, "not an .szx: it does not start with \"ZXST\" and a version");
    buffer_append(safe, header, SZX_HEADER_SIZE);
    bool has_registers = false;
    unsigned banks = 0;
    const size_t end = blocks_padding_start(bytes);
    for (size_t index = 0; file.offset < end; index++) {
        const size_t offset = file.offset;
        const uint8_t *tag = reader_bytes(&file, SZX_TAG_SIZE);
        reader body;
        if (!blocks_take_body(&file, reader_number(&file, 4), &body, err) ||
            (memcmp(tag, "RAMP", SZX_TAG_SIZE) == 0 &&
             !guard_szx_page(safe, tag, &body, &banks, err)))
            return blocks_blame(err, index, offset);
        const bool registers = memcmp(tag, "Z80R", SZX_TAG_SIZE) == 0;
        if (registers || memcmp(tag, "SPCR", SZX_TAG_SIZE) == 0 ||
            memcmp(tag, "AY\0", SZX_TAG_SIZE) == 0)
            copy_szx_chunk(safe, tag, body.data, body.size);
        has_registers |= registers;
    }
    return has_registers || diag_fail(err, "the snapshot holds no registers; is it cut off?");
}

/* libspectrum looks for the marks of gzip, bzip2 and zip even when it is told the format, so the
   register in the first byte of a .sna or .z80 is kept from it. */
static libspectrum_snap *read_safe(snapshot_format format, buffer *safe, diag *err)
{
    static const libspectrum_id_t ids[] = {[SNAPSHOT_SNA] = LIBSPECTRUM_ID_SNAPSHOT_SNA,
                                           [SNAPSHOT_Z80] = LIBSPECTRUM_ID_SNAPSHOT_Z80,
                                           [SNAPSHOT_SZX] = LIBSPECTRUM_ID_SNAPSHOT_SZX};
    const uint8_t first = safe->data[0];
    if (format != SNAPSHOT_SZX)
        safe->data[0] = 0;
    if (!library_begin(err))
        return nullptr;
    libspectrum_snap *snap = LIBSPECTRUM(snap_alloc)();
    if (!library_check(LIBSPECTRUM(snap_read)(snap, safe->data, safe->size, ids[format], nullptr),
                       err)) {
        LIBSPECTRUM(snap_free)(snap);
        return nullptr;
    }
    if (format == SNAPSHOT_SNA)
        LIBSPECTRUM(snap_set_i)(snap, first);
    if (format == SNAPSHOT_Z80)
        LIBSPECTRUM(snap_set_a)(snap, first);
    return snap;
}

libspectrum_snap *snapshot_parse(snapshot_format format, const buffer *bytes, diag *err)
{
    static bool (*const guards[])(buffer *, const buffer *, diag *) = {
        [SNAPSHOT_SNA] = guard_sna, [SNAPSHOT_Z80] = guard_z80, [SNAPSHOT_SZX] = guard_szx};
    buffer safe = {};
    libspectrum_snap *snap =
        guards[format](&safe, bytes, err) ? read_safe(format, &safe, err) : nullptr;
    buffer_free(&safe);
    return snap;
}
