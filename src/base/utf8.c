#include "base/utf8.h"

#include <string.h>

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF, LAST_CHARACTER = 0x10FFFF };

static bool continues(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

size_t utf8_decode(const char *text, uint32_t *character)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t first = (uint8_t)*text;
    *character = first;
    if (first < 0x80)
        return first != 0;
    if (first < 0xC0 || first >= 0xF8)
        return 0;
    const size_t length = 2U + (first >= 0xE0) + (first >= 0xF0);
    uint32_t value = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues(text[i]))
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    if (value < least[length] || value > LAST_CHARACTER ||
        (value >= FIRST_SURROGATE && value <= LAST_SURROGATE))
        return 0;
    *character = value;
    return length;
}

size_t utf8_count(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += !continues(text[i]);
    return count;
}

int utf8_fit(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    while (length && continues(text[length]))
        length--;
    return (int)length;
}

bool utf8_is_curly_quote(uint32_t character)
{
    return character >= 0x2018 && character <= 0x201F;
}

void utf8_append(buffer *out, uint16_t character)
{
    if (character >= 0x800) {
        buffer_number(out, 0xE0U | character >> 12, 1);
        buffer_number(out, 0x80U | (character >> 6 & 0x3F), 1);
    } else if (character >= 0x80) {
        buffer_number(out, 0xC0U | character >> 6, 1);
    }
    buffer_number(out, character < 0x80 ? character : 0x80U | (character & 0x3F), 1);
}
