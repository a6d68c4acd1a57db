#include "report/escape.h"

#include <string.h>

#include "base/utf8.h"

/* Control characters, those that reorder text, and the two that XML forbids. */
static bool is_unprintable(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE ||
           character == 0xFFFF;
}

/* The length of the character at the front of `text`, or 0 if it must be spelt out. */
static size_t printable_length(const char *text)
{
    uint32_t character = 0;
    const size_t length = utf8_decode(text, &character);
    return is_unprintable(character) ? 0 : length;
}

static void spell_byte(buffer *out, const char *at)
{
    buffer_printf(out, "\\x%02X", (unsigned char)*at);
}

/* GitHub's runner obeys a line that starts with "::" or has "##[" in it. */
static bool starts_runner_command(const char *text, const char *at)
{
    return (strncmp(at, "::", 2) == 0 && at == text + strspn(text, " \t")) ||
           strncmp(at, "##[", 3) == 0;
}

/* Writes the character at `at` if the style has its own way to. */
static bool put_special(buffer *out, const char *text, const char *at, escape_style style)
{
    const size_t before = out->size;
    if (style == ESCAPE_TERMINAL && starts_runner_command(text, at))
        spell_byte(out, at);
    else if (style == ESCAPE_XML && strchr("<>&\"'", *at))
        buffer_printf(out, "&#%d;", *at);
    else if ((style == ESCAPE_GITHUB_MESSAGE && strchr("%\n", *at)) ||
             (style == ESCAPE_GITHUB_PROPERTY && strchr("%\n:,", *at)))
        buffer_printf(out, "%%%02X", (unsigned)*at);
    else if (*at == '\t' || (style == ESCAPE_XML && *at == '\n'))
        buffer_append(out, at, 1);
    return out->size > before;
}

static void escape_json(buffer *out, const char *text)
{
    while (*text) {
        uint32_t character = 0;
        const size_t length = utf8_decode(text, &character);
        if (!length)
            buffer_puts(out, "\\uFFFD");
        else if (character == '<' || (character > ' ' && is_unprintable(character)))
            buffer_printf(out, "\\u%04X", character);
        else
            buffer_append(out, text, length);
        text += MAX(length, 1);
    }
}

void escape_text(buffer *out, const char *text, escape_style style)
{
    if (style == ESCAPE_JSON) {
        escape_json(out, text);
        return;
    }
    for (const char *at = text; *at;) {
        const size_t length = printable_length(at);
        if (put_special(out, text, at, style)) {
            at++;
        } else if (length) {
            buffer_append(out, at, length);
            at += length;
        } else {
            spell_byte(out, at++);
        }
    }
}

void escape_shell_path(buffer *out, const char *path)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./,:@";
    if (*path == '-')
        buffer_puts(out, "./");
    if (!path[strspn(path, plain)]) {
        buffer_puts(out, path);
        return;
    }
    buffer_puts(out, "'");
    for (const char *at = path; *at;) {
        const size_t length = printable_length(at);
        if (*at == '\'')
            buffer_puts(out, "'\\''");
        else if (!length || strncmp(at, "##[", 3) == 0)
            buffer_printf(out, "'$'\\x%02X''", (unsigned char)*at);
        else
            buffer_append(out, at, length);
        at += MAX(length, 1);
    }
    buffer_puts(out, "'");
}
