/* The built-in functions, and what can be known of their arguments before the run. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/suggest.h"
#include "base/utf8.h"
#include "expr/parser.h"

enum { MOST_ARGUMENTS = 2 };

typedef struct {
    const char *name, *usage;
    expr_op op;                    /* OP_CONSTANT for sym() */
    uint8_t fewest;                /* 0 for one that takes text */
    int64_t bound[MOST_ARGUMENTS]; /* each argument is below this; 0 for an address */
} function;

static const function functions[] = {
    {"peek", "peek(address) or peek(address, bank)", OP_PEEK, 1, {0, SPECTRUM_BANKS}},
    {"word", "word(address) or word(address, bank)", OP_WORD, 1, {0, SPECTRUM_BANKS}},
    {"attr", "attr(row, column)", OP_ATTR, 2, {TEXT_ROWS, TEXT_COLUMNS}},
    {"pixel", "pixel(x, y)", OP_PIXEL, 2, {PAPER_WIDTH, PAPER_HEIGHT}},
    {.name = "shows", .op = OP_SHOWS},
    {.name = "sym", .op = OP_CONSTANT},
};

static const function *find_function(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcasecmp(name, functions[i].name) == 0)
            return &functions[i];
    return nullptr;
}

bool parser_is_function(const char *name)
{
    return find_function(name) != nullptr;
}

static bool add_shows(parser *in, const char *start, const char *text)
{
    const size_t count = utf8_count(text, strlen(text));
    if (count == 0 || count > TEXT_COLUMNS)
        return parser_fail(in, start, "shows() looks within one row, for 1 to %d characters",
                           TEXT_COLUMNS);
    const size_t first = in->tree->characters.count;
    while (*text) {
        uint32_t character = 0;
        text += utf8_decode(text, &character);
        if (character < ' ' || utf8_is_curly_quote(character))
            return parser_fail(in, start, "no screen shows %s",
                               character < ' ' ? "a line break or a tab" : "a curly quote");
        if (in->scope->model->is_zx81 && character >= 'a' && character <= 'z')
            character = (uint32_t)toupper((int)character);
        *LIST_PUSH(in->tree->characters) = character;
    }
    *LIST_PUSH(in->tree->characters) = 0;
    parser_add(in, start, (expr_node){.op = OP_SHOWS, .value = (int64_t)first});
    return true;
}

static bool parse_text_argument(parser *in, const char *start, const function *called)
{
    char *text = parser_read_quoted(in);
    if (!text)
        return false;
    buffer_puts(&in->canonical, "\"");
    for (const char *at = text; *at; at++)
        buffer_printf(&in->canonical, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    buffer_puts(&in->canonical, "\"");
    const bool ok =
        parser_expect(in, ")") &&
        (called->op == OP_SHOWS ? add_shows(in, start, text) : parser_add_symbol(in, start, text));
    free(text);
    return ok;
}

/* Sets call->value to the bank that the address implies. */
static bool check_address(parser *in, expr_node *call)
{
    const expr_node *address = expr_operand(in->tree, call, 0);
    const char *start = parser_start_of(in, address);
    place where = {.bank = address->bank};
    if (!address->varies && !parser_place(in, address, &where))
        return false;
    if ((where.bank != BANK_ANY || call->operand_count == 2) && !in->scope->model->paged)
        return parser_fail(in, start, "the %s has no banks", in->scope->model->name);
    if (where.bank == BANK_MIXED && call->operand_count == 1)
        return parser_fail(in, start,
                           "it mixes addresses of different banks; give the bank as a second "
                           "argument");
    call->value = (int64_t)where.bank;
    return true;
}

static bool check_bound(parser *in, const function *called, const expr_node *argument,
                        int64_t bound)
{
    if (argument->op != OP_CONSTANT || (argument->value >= 0 && argument->value < bound))
        return true;
    return parser_fail(in, parser_start_of(in, argument),
                       "%" PRId64 " is outside 0 to %" PRId64 " in %s", argument->value, bound - 1,
                       called->usage);
}

static bool parse_arguments(parser *in, const char *start, const function *called)
{
    expr_node call = {.op = called->op};
    const bool was_in_address = in->in_address;
    do {
        if (call.operand_count == MOST_ARGUMENTS)
            return parser_fail(in, start, "too many arguments; write %s", called->usage);
        in->in_address = called->bound[call.operand_count] == 0;
        if (!parse_expression(in))
            return false;
        call.operand[call.operand_count++] = parser_last(in);
    } while (parser_take(in, ","));
    in->in_address = was_in_address;
    if (!parser_expect(in, ")"))
        return false;
    if (call.operand_count < called->fewest)
        return parser_fail(in, start, "too few arguments; write %s", called->usage);
    for (size_t i = 0; i < call.operand_count; i++) {
        const int64_t bound = called->bound[i];
        if (bound && !check_bound(in, called, expr_operand(in->tree, &call, i), bound))
            return false;
    }
    if (!called->bound[0] && !check_address(in, &call))
        return false;
    parser_add(in, start, call);
    return true;
}

bool parse_call(parser *in, const char *start, const char *name)
{
    const function *called = find_function(name);
    if (!called) {
        suggestion nearest = suggest_for(name);
        for (size_t i = 0; i < COUNT_OF(functions); i++)
            suggest_offer(&nearest, functions[i].name);
        return parser_fail(in, start, "unknown function \"%s\"%s", name,
                           nearest.best ? suggest_phrase(&nearest).text
                                        : "; there are peek, word, attr, pixel, shows and sym");
    }
    if (in->before_run && expr_op_reads(called->op))
        return parser_fail(in, start,
                           "%s() reads the machine, and this value must be known before the run",
                           called->name);
    if (called->op == OP_ATTR && in->scope->model->is_zx81)
        return parser_fail(in, start, "the %s has no attributes, so attr() has nothing to read",
                           in->scope->model->name);
    buffer_puts(&in->canonical, called->name);
    parser_take(in, "(");
    return called->fewest ? parse_arguments(in, start, called)
                          : parse_text_argument(in, start, called);
}
