/* Growing bytes or text. All zeros is an empty buffer. Numbers are stored low byte first. */
#ifndef ZXGOLD_BASE_BUFFER_H
#define ZXGOLD_BASE_BUFFER_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

typedef struct {
    uint8_t *data; /* followed by a NUL once anything has been added */
    size_t size, capacity;
} buffer;

/* Adds `size` bytes for the caller to fill. */
uint8_t *buffer_extend(buffer *out, size_t size);
void buffer_truncate(buffer *out, size_t size);

void buffer_append(buffer *out, const void *data, size_t size);
void buffer_puts(buffer *out, const char *text);
[[gnu::format(printf, 2, 3)]] void buffer_printf(buffer *out, const char *format, ...);

void buffer_number(buffer *out, uint64_t value, size_t bytes);
void buffer_varint(buffer *out, uint64_t value);
void buffer_signed(buffer *out, int64_t value);
void buffer_blob(buffer *out, const void *data, size_t size); /* a varint length, then the bytes */
void buffer_string(buffer *out, const char *text);            /* as a blob; nullptr is empty */

const char *buffer_text(const buffer *in);
char *buffer_take_text(buffer *in); /* the caller frees it; the buffer is left empty */
bool buffer_equal(const buffer *left, const buffer *right);
void buffer_free(buffer *in);

#endif
