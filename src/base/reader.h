/* Reads what base/buffer.h writes, within bounds. A read past the end gives zeros and sets
   `failed`, which stays set, so that a caller can check once. */
#ifndef ZXGOLD_BASE_READER_H
#define ZXGOLD_BASE_READER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size, offset;
    bool failed;
} reader;

reader reader_over(const void *data, size_t size);
size_t reader_left(const reader *in);

const uint8_t *reader_bytes(reader *in, size_t size); /* nullptr if there are too few */
uint64_t reader_number(reader *in, size_t bytes);
uint64_t reader_varint(reader *in);
int64_t reader_signed(reader *in);

/* A varint that must not exceed `most`. With reader_left() as the bound, a safe item count. */
uint64_t reader_bounded(reader *in, uint64_t most);

reader reader_blob(reader *in);
char *reader_string(reader *in); /* the caller frees it */

#endif
