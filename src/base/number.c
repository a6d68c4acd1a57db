#include "base/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool digits_value(const char *digit, const char *end, int base, int64_t *value)
{
    static const char known[] = "0123456789abcdef";
    *value = 0;
    if (digit >= end)
        return false;
    for (; digit < end; digit++) {
        const char *found = memchr(known, tolower((unsigned char)*digit), (size_t)base);
        if (!found || *value > (INT64_MAX - (found - known)) / base)
            return false;
        *value = *value * base + (found - known);
    }
    return true;
}

size_t number_scan(const char *text, int64_t *value)
{
    const bool sigil = *text == '$' || *text == '%';
    if (!sigil && !isdigit((unsigned char)*text))
        return 0;
    const char *end = text + 1;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    bool ok;
    if (sigil)
        ok = digits_value(text + 1, end, *text == '$' ? 16 : 2, value);
    else if (tolower((unsigned char)end[-1]) == 'h')
        ok = digits_value(text, end - 1, 16, value);
    else if (strncasecmp(text, "0x", 2) == 0)
        ok = digits_value(text + 2, end, 16, value);
    else if (strncasecmp(text, "0b", 2) == 0)
        ok = digits_value(text + 2, end, 2, value);
    else
        ok = digits_value(text, end, 10, value);
    return ok ? (size_t)(end - text) : 0;
}

bool number_parse(const char *text, int64_t *value)
{
    text += strspn(text, " ");
    const bool negative = *text == '-';
    text += negative;
    size_t used = number_scan(text, value);
    if (used && negative)
        *value = -*value;
    return used && text[used + strspn(text + used, " ")] == '\0';
}
