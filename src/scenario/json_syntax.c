#include "scenario/json_syntax.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, LONGEST_WORD = 40, ESCAPE_DIGITS = 4 };

static const char digits[] = "0123456789";

typedef struct {
    const json_file *file;
    offset_list *values;
    diag *err;
    const char *at;
    unsigned depth;
} scanner;

#define scan_fail(in, at, ...) json_fail((in)->file, at, (in)->err, __VA_ARGS__)

static char next(scanner *in)
{
    in->at += strspn(in->at, " \t\n");
    return *in->at;
}

static int word_length(const char *text)
{
    return utf8_fit(text, MIN(MAX(strcspn(text, " \t\n,:[]{}\""), 1), LONGEST_WORD));
}

/* The mistake that the text at `at` is wherever it stands outside a string, or nullptr. */
static const char *known_mistake(const char *at)
{
    uint32_t character = 0;
    if (!utf8_decode(at, &character))
        return "this is not UTF-8; save the file as UTF-8";
    if (strncmp(at, "//", 2) == 0 || strncmp(at, "/*", 2) == 0 ||
        (*at == '#' && !isxdigit((unsigned char)at[1])))
        return "a comment, which JSON does not allow; use \"description\", or \"note\" on a step";
    if (utf8_is_curly_quote(character))
        return "a curly quote; JSON needs straight double quotes (\")";
    if (character == '\'')
        return "a single quote; JSON needs double quotes (\")";
    if (strncmp(at, UTF8_NO_BREAK_SPACE, strlen(UTF8_NO_BREAK_SPACE)) == 0)
        return UTF8_NO_BREAK_ADVICE;
    if (character == BYTE_ORDER_MARK)
        return "a byte-order mark that is not at the start of the file; delete it";
    return character < ' ' ? "a control character; delete it" : nullptr;
}

static bool unexpected(scanner *in, const char *wanted)
{
    if (!*in->at)
        return scan_fail(in, in->at, "the file ends where %s should follow", wanted);
    const char *mistake = known_mistake(in->at);
    if (mistake)
        return scan_fail(in, in->at, "%s", mistake);
    return scan_fail(in, in->at, "expected %s, not %.*s", wanted, word_length(in->at), in->at);
}

static bool scan_escape(scanner *in)
{
    const char *start = in->at;
    if (strncmp(start, "\\u0000", 2 + ESCAPE_DIGITS) == 0)
        return scan_fail(in, start, "\\u0000, a zero character, cannot be part of any text");
    size_t hex = 0;
    while (start[1] == 'u' && hex < ESCAPE_DIGITS && isxdigit((unsigned char)start[2 + hex]))
        hex++;
    if (hex != ESCAPE_DIGITS && !(start[1] && strchr("\"\\/bfnrt", start[1])))
        return scan_fail(in, start, "an unescaped backslash; %s", JSON_BACKSLASH_ADVICE);
    in->at += 2;
    return true;
}

/* A string that runs on was most likely meant to end at a curly quote or after a backslash. */
static bool fail_unclosed(scanner *in, const char *start, const char *suspect)
{
    if (!suspect)
        return scan_fail(in, start, "this text has no closing quote on its line");
    if (*suspect == '\\')
        return scan_fail(in, suspect, "an unescaped backslash hides the closing quote; %s",
                         JSON_BACKSLASH_ADVICE);
    return scan_fail(in, suspect, "%s", known_mistake(suspect));
}

static bool scan_string(scanner *in)
{
    const char *start = in->at++;
    const char *suspect = nullptr;
    while (*in->at != '"') {
        uint32_t character = 0;
        const size_t length = utf8_decode(in->at, &character);
        if (!*in->at || character == '\n')
            return fail_unclosed(in, start, suspect);
        if (character == '\t')
            return scan_fail(in, in->at, "a tab inside text; write \\t or a space");
        if (!length || character < ' ')
            return unexpected(in, "text");
        if (utf8_is_curly_quote(character) || strncmp(in->at, "\\\"", 2) == 0)
            suspect = in->at;
        if (character != '\\')
            in->at += length;
        else if (!scan_escape(in))
            return false;
    }
    in->at++;
    /* A word straight after the end shows that this quote was meant to open the next string. */
    if (suspect && isalnum((unsigned char)*in->at))
        return fail_unclosed(in, start, suspect);
    return true;
}

/* The end of the JSON number at `at`, or nullptr if there is none. */
static const char *number_end(const char *at)
{
    at += *at == '-';
    size_t count = strspn(at, digits);
    if (!count || (count > 1 && *at == '0'))
        return nullptr;
    at += count;
    if (*at == '.') {
        count = strspn(++at, digits);
        at += count;
    }
    if (count && (*at == 'e' || *at == 'E')) {
        at += 1 + (at[1] == '+' || at[1] == '-');
        count = strspn(at, digits);
        at += count;
    }
    return count && !isalnum((unsigned char)*at) ? at : nullptr;
}

static bool scan_word(scanner *in)
{
    static const char *const literals[] = {"true", "false", "null"};
    const char *start = in->at;
    const char *end = number_end(start);
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        const size_t length = strlen(literals[i]);
        if (strncasecmp(start, literals[i], length) != 0 || isalnum((unsigned char)start[length]))
            continue;
        if (strncmp(start, literals[i], length) != 0)
            return scan_fail(in, start, "JSON writes %s in lower case", literals[i]);
        end = start + length;
    }
    if (end) {
        in->at = end;
        return true;
    }
    if (!isalnum((unsigned char)*start) && *start != '$' && *start != '%' && *start != '_')
        return unexpected(in, "a value");
    return scan_fail(in, start, "JSON needs double quotes around this: \"%.*s\"",
                     word_length(start), start);
}

static bool scan_key(scanner *in)
{
    if (isalpha((unsigned char)*in->at))
        return scan_fail(in, in->at, "a key needs double quotes: \"%.*s\"", word_length(in->at),
                         in->at);
    if (*in->at != '"')
        return unexpected(in, "a key in double quotes");
    if (!scan_string(in))
        return false;
    if (next(in) != ':')
        return unexpected(in, "a colon");
    in->at++;
    return true;
}

static bool scan_item(scanner *in, bool keyed);

static bool fail_after_item(scanner *in, const char *start, const char *item_end, char closer)
{
    if (*in->at && strchr("\"{[", *in->at))
        return scan_fail(in, item_end, "a comma is missing here");
    if (in->at == item_end && item_end[-1] == '"' && isalnum((unsigned char)*in->at))
        return scan_fail(in, item_end - 1,
                         "this quote ends the text; inside text write \\\" or, in an "
                         "expression, shows('text')");
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a comma or the %c that closes line %u's %c", closer,
             json_line(in->file, start), *start);
    return unexpected(in, wanted);
}

static bool scan_container(scanner *in, char closer)
{
    const char *start = in->at++;
    if (++in->depth > LIMIT_JSON_DEPTH)
        return scan_fail(in, start, "nested deeper than the limit of %d levels", LIMIT_JSON_DEPTH);
    while (next(in) != closer) {
        if (!scan_item(in, closer == '}'))
            return false;
        const char *item_end = in->at;
        if (next(in) == closer)
            break;
        if (*in->at != ',')
            return fail_after_item(in, start, item_end, closer);
        const char *comma = in->at++;
        if (next(in) == closer)
            return scan_fail(in, comma, "a trailing comma, which JSON does not allow; delete it");
    }
    in->depth--;
    in->at++;
    return true;
}

static bool scan_item(scanner *in, bool keyed)
{
    if (in->values->count == LIMIT_JSON_VALUES)
        return scan_fail(in, in->at, "more than the limit of %d values", LIMIT_JSON_VALUES);
    *LIST_PUSH(*in->values) = (uint32_t)(in->at - buffer_text(&in->file->text));
    if (keyed && !scan_key(in))
        return false;
    switch (next(in)) {
    case '{': return scan_container(in, '}');
    case '[': return scan_container(in, ']');
    case '"': return scan_string(in);
    default: return scan_word(in);
    }
}

bool json_check_syntax(const json_file *file, offset_list *values, diag *err)
{
    scanner in = {.file = file, .values = values, .err = err, .at = buffer_text(&file->text)};
    if (!next(&in))
        return scan_fail(&in, in.at, "the file is empty");
    if (*in.at != '{')
        return unexpected(&in, "the { that begins a scenario");
    return scan_item(&in, false) && (!next(&in) || unexpected(&in, "the end of the file"));
}
