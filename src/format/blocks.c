#include "format/blocks.h"

size_t blocks_padding_start(const buffer *file)
{
    size_t size = file->size;
    while (size && (file->data[size - 1] == 0 || file->data[size - 1] == 0x1A))
        size--;
    return size;
}

bool blocks_take_body(reader *file, uint64_t size, reader *body, diag *err)
{
    if (file->failed)
        return diag_fail(err, "the file is cut off in the block's first bytes");
    if (size > reader_left(file))
        return diag_fail(err, "the file is cut off: the block claims %llu bytes, and %zu remain",
                         (unsigned long long)size, reader_left(file));
    *body = reader_over(reader_bytes(file, size), size);
    return true;
}

bool blocks_blame(diag *err, size_t index, size_t offset)
{
    return diag_prefix(err, "block %zu at offset %zu", index + 1, offset);
}
