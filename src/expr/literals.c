/* Numbers, characters and quoted text. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "expr/parser.h"

enum { BANKED_DIGITS = 6 };

/* Bank 0 shows only in the spelling: $00C000. */
static int8_t bank_of_number(const parser *in, const char *text, size_t length, int64_t value)
{
    const int64_t bank = value / ADDRESS_SPACE;
    if (bank >= SPECTRUM_BANKS || (uint16_t)value < PAGED_START)
        return BANK_ANY;
    const bool six_digits = (*text == '$' && length == 1 + BANKED_DIGITS) ||
                            (strncasecmp(text, "0x", 2) == 0 && length == 2 + BANKED_DIGITS);
    return (int8_t)(bank || (six_digits && in->scope->model->paged) ? bank : BANK_ANY);
}

static void add_number(parser *in, const char *start, int64_t value, int8_t bank)
{
    parser_add(in, start, (expr_node){.op = OP_CONSTANT, .value = value})->bank = bank;
    buffer_printf(&in->canonical, bank == BANK_ANY ? "%" PRId64 : "$%06" PRIX64, value);
}

bool parse_number(parser *in)
{
    const char *start = in->at;
    int64_t value = 0;
    const size_t length = number_scan(start, &value);
    if (!length || start[length] == '.')
        return parser_fail(in, start,
                           "not a whole number of at most 63 bits; write 255, $FF, 0xFF, 0FFh "
                           "or %%11111111");
    in->at += length;
    add_number(in, start, value, bank_of_number(in, start, length, value));
    return true;
}

char *parser_read_quoted(parser *in)
{
    const char *start = parser_skip_space(in);
    if (*start != '"' && *start != '\'') {
        parser_unexpected(in, "text in quotes");
        return nullptr;
    }
    buffer text = {};
    for (in->at++; *in->at != *start;) {
        in->at += *in->at == '\\' && in->at[1] && strchr("\\\"'", in->at[1]);
        uint32_t character = 0;
        const size_t length = utf8_decode(in->at, &character);
        if (!length) {
            parser_unexpected(in, "a closing quote");
            buffer_free(&text);
            return nullptr;
        }
        buffer_append(&text, in->at, length);
        in->at += length;
    }
    in->at++;
    return buffer_take_text(&text);
}

bool parse_character(parser *in)
{
    const char *start = in->at;
    char *text = parser_read_quoted(in);
    if (!text)
        return false;
    const uint8_t code = (uint8_t)*text;
    const bool single = code && !text[1];
    free(text);
    if (!single)
        return parser_fail(in, start,
                           "quotes here must hold one ASCII character; shows('text') looks for "
                           "text on the screen");
    add_number(in, start, code, BANK_ANY);
    return true;
}
