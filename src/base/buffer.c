#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/mem.h"

uint8_t *buffer_extend(buffer *out, size_t size)
{
    size_t needed = out->size + size + 1;
    if (!out->data || needed > out->capacity) {
        out->capacity = MAX(needed, MAX(64, out->capacity * 2));
        out->data = mem_resize(out->data, out->capacity);
    }
    out->size += size;
    out->data[out->size] = '\0';
    return out->data + out->size - size;
}

void buffer_truncate(buffer *out, size_t size)
{
    if (size < out->size) {
        out->size = size;
        out->data[size] = '\0';
    }
}

void buffer_append(buffer *out, const void *data, size_t size)
{
    uint8_t *room = buffer_extend(out, size);
    if (size)
        memcpy(room, data, size);
}

void buffer_puts(buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
}

void buffer_printf(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(out, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void buffer_number(buffer *out, uint64_t value, size_t bytes)
{
    uint8_t *room = buffer_extend(out, bytes);
    for (size_t i = 0; i < bytes; i++)
        room[i] = (uint8_t)(value >> (8 * i));
}

void buffer_varint(buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buffer_number(out, value | 0x80, 1);
    buffer_number(out, value, 1);
}

void buffer_signed(buffer *out, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    buffer_varint(out, value < 0 ? ~doubled : doubled);
}

void buffer_blob(buffer *out, const void *data, size_t size)
{
    buffer_varint(out, size);
    buffer_append(out, data, size);
}

void buffer_string(buffer *out, const char *text)
{
    buffer_blob(out, text, text ? strlen(text) : 0);
}

const char *buffer_text(const buffer *in)
{
    return in->data ? (const char *)in->data : "";
}

char *buffer_take_text(buffer *in)
{
    char *text = in->data ? (char *)in->data : mem_string("");
    *in = (buffer){};
    return text;
}

bool buffer_equal(const buffer *left, const buffer *right)
{
    return left->size == right->size &&
           (left->size == 0 || memcmp(left->data, right->data, left->size) == 0);
}

void buffer_free(buffer *in)
{
    free(in->data);
    *in = (buffer){};
}
