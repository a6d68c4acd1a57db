#include "base/pack.h"

#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

uint64_t pack_hash(const void *data, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(data, size, seed);
}

void pack_compress(buffer *out, const void *data, size_t size, int level)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        abort();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const size_t start = out->size;
    const size_t room = ZSTD_compressBound(size);
    size_t used = ZSTD_compress2(context, buffer_extend(out, room), room, data, size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(used))
        abort(); /* with room for the worst case, only memory can have run out */
    buffer_truncate(out, start + used);
}

bool pack_expand(buffer *out, const void *data, size_t size, size_t limit)
{
    unsigned long long whole = ZSTD_getFrameContentSize(data, size);
    buffer_truncate(out, 0);
    if (whole > limit) /* so are the values for "unknown" and "error" */
        return false;
    return ZSTD_decompress(buffer_extend(out, whole), whole, data, size) == whole;
}
