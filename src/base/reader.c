#include "base/reader.h"

#include "base/mem.h"

reader reader_over(const void *data, size_t size)
{
    return (reader){.data = data ? data : (const void *)"", .size = size};
}

size_t reader_left(const reader *in)
{
    return in->failed ? 0 : in->size - in->offset;
}

const uint8_t *reader_bytes(reader *in, size_t size)
{
    if (in->failed || size > reader_left(in)) {
        in->failed = true;
        return nullptr;
    }
    in->offset += size;
    return in->data + in->offset - size;
}

uint64_t reader_number(reader *in, size_t bytes)
{
    const uint8_t *data = reader_bytes(in, bytes);
    uint64_t value = 0;
    for (size_t i = 0; data && i < bytes; i++)
        value |= (uint64_t)data[i] << (8 * i);
    return value;
}

uint64_t reader_varint(reader *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = reader_number(in, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return in->failed ? 0 : value;
    }
    in->failed = true;
    return 0;
}

int64_t reader_signed(reader *in)
{
    uint64_t coded = reader_varint(in);
    return (int64_t)(coded & 1 ? ~(coded >> 1) : coded >> 1);
}

uint64_t reader_bounded(reader *in, uint64_t most)
{
    uint64_t value = reader_varint(in);
    in->failed |= value > most;
    return in->failed ? 0 : value;
}

reader reader_blob(reader *in)
{
    size_t size = reader_bounded(in, reader_left(in));
    const uint8_t *data = reader_bytes(in, size);
    reader blob = reader_over(data, data ? size : 0);
    blob.failed = in->failed;
    return blob;
}

char *reader_string(reader *in)
{
    reader blob = reader_blob(in);
    return mem_copy(blob.data, blob.size);
}
