/* Operators, by precedence climbing. */
#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "expr/parser.h"

typedef struct {
    const char *token;
    expr_op op;
    int precedence;
} operator_spelling;

static const operator_spelling unary_operators[] = {
    {"-", OP_NEGATE, 0},
    {"+", OP_IDENTITY, 0},
    {"!", OP_NOT, 0},
    {"~", OP_COMPLEMENT, 0},
};

/* A token comes before any that it starts with. */
static const operator_spelling binary_operators[] = {
    {"||", OP_OR, 1},       {"&&", OP_AND, 2},        {"|", OP_BIT_OR, 3},
    {"^", OP_BIT_XOR, 4},   {"&", OP_BIT_AND, 5},     {"==", OP_EQUAL, 6},
    {"!=", OP_UNEQUAL, 6},  {"<<", OP_SHIFT_LEFT, 8}, {">>", OP_SHIFT_RIGHT, 8},
    {"<=", OP_AT_MOST, 7},  {">=", OP_AT_LEAST, 7},   {"<", OP_LESS, 7},
    {">", OP_GREATER, 7},   {"+", OP_ADD, 9},         {"-", OP_SUBTRACT, 9},
    {"*", OP_MULTIPLY, 10}, {"/", OP_DIVIDE, 10},     {"%", OP_MODULO, 10},
};

/* Parses something that can hold itself, within the limit on depth. */
static bool nested(parser *in, bool (*parse)(parser *))
{
    if (in->depth > LIMIT_EXPRESSION_DEPTH)
        return parser_fail(in, in->at, "nested deeper than the limit of %d levels",
                           LIMIT_EXPRESSION_DEPTH);
    in->depth++;
    const bool ok = parse(in);
    in->depth--;
    return ok;
}

static bool parse_operand(parser *in)
{
    const char *start = parser_skip_space(in);
    for (size_t i = 0; i < COUNT_OF(unary_operators); i++) {
        if (!parser_take(in, unary_operators[i].token))
            continue;
        if (!nested(in, parse_operand))
            return false;
        parser_add(in, start,
                   (expr_node){.op = unary_operators[i].op,
                               .operand = {parser_last(in)},
                               .operand_count = 1});
        return true;
    }
    if (parser_take(in, "("))
        return parse_expression(in) && parser_expect(in, ")");
    if (isdigit((unsigned char)*start) || *start == '$' || *start == '%')
        return parse_number(in);
    if (*start == '\'')
        return parse_character(in);
    if (*start == '"')
        return parser_fail(in, start,
                           "text is no value; shows(\"text\") looks for it on the screen");
    return parser_starts_name(*start) ? parse_name(in) : parser_unexpected(in, "a value");
}

static const operator_spelling *next_operator(const parser *in)
{
    parser ahead = *in;
    const char *next = parser_skip_space(&ahead);
    if (strncmp(next, "<>", 2) == 0) /* BASIC's, which parser_unexpected explains */
        return nullptr;
    for (size_t i = 0; i < COUNT_OF(binary_operators); i++)
        if (strncmp(next, binary_operators[i].token, strlen(binary_operators[i].token)) == 0)
            return &binary_operators[i];
    return nullptr;
}

static bool parse_binary(parser *in, int least_precedence)
{
    const char *start = parser_skip_space(in);
    if (!parse_operand(in))
        return false;
    for (;;) {
        const operator_spelling *next = next_operator(in);
        if (!next || next->precedence < least_precedence)
            return true;
        const uint16_t left = parser_last(in);
        parser_take(in, next->token);
        if (!parse_binary(in, next->precedence + 1))
            return false;
        parser_add(
            in, start,
            (expr_node){.op = next->op, .operand = {left, parser_last(in)}, .operand_count = 2});
    }
}

static bool parse_choice(parser *in)
{
    const char *start = parser_skip_space(in);
    if (!parse_binary(in, 0))
        return false;
    expr_node choice = {.op = OP_CHOOSE, .operand = {parser_last(in)}, .operand_count = 3};
    if (!parser_take(in, "?"))
        return true;
    /* The canonical text keeps a space before it, or it could read as part of a symbol. */
    buffer_truncate(&in->canonical, in->canonical.size - 1);
    buffer_puts(&in->canonical, " ?");
    if (!parse_expression(in))
        return false;
    choice.operand[1] = parser_last(in);
    if (!parser_expect(in, ":") || !parse_expression(in))
        return false;
    choice.operand[2] = parser_last(in);
    parser_add(in, start, choice);
    return true;
}

bool parse_expression(parser *in)
{
    return nested(in, parse_choice);
}
