/* Hashing and compression of whole blocks. */
#ifndef ZXGOLD_BASE_PACK_H
#define ZXGOLD_BASE_PACK_H

#include "base/buffer.h"

/* XXH3, 64 bits. */
uint64_t pack_hash(const void *data, size_t size, uint64_t seed);

enum { PACK_QUICK = 1, PACK_TIGHT = 9 };

/* Appends one Zstandard frame, with a checksum. */
void pack_compress(buffer *out, const void *data, size_t size, int level);

/* Replaces the contents of `out`. False if the frame is damaged or holds more than `limit`. */
bool pack_expand(buffer *out, const void *data, size_t size, size_t limit);

#endif
