#include "expr/parser.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/utf8.h"

enum { MOST_QUOTED = 120 }; /* bytes of the text that an error repeats */

const char *parser_skip_space(parser *in)
{
    return in->at += strspn(in->at, " \t\r\n");
}

bool parser_take(parser *in, const char *token)
{
    const char *before = in->at;
    if (strncmp(parser_skip_space(in), token, strlen(token)) != 0) {
        in->at = before;
        return false;
    }
    in->at += strlen(token);
    buffer_puts(&in->canonical, token);
    return true;
}

bool parser_expect(parser *in, const char *token)
{
    const char wanted[] = {'"', *token, '"', '\0'};
    return parser_take(in, token) || parser_unexpected(in, wanted);
}

/* What to write in place of an operator from another language, or nullptr. */
static const char *operator_in_c(const char *text)
{
    static const char *const spellings[][2] = {
        {"=<", "<="},   {"=>", ">="},  {"=", "=="},   {"<>", "!="},
        {"and ", "&&"}, {"or ", "||"}, {"mod ", "%"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strncasecmp(text, spellings[i][0], strlen(spellings[i][0])) == 0)
            return spellings[i][1];
    return nullptr;
}

bool parser_unexpected(parser *in, const char *wanted)
{
    const char *at = parser_skip_space(in);
    uint32_t character = 0;
    size_t length = utf8_decode(at, &character);
    if (!*at)
        return parser_fail(in, at, "it ends where %s should follow", wanted);
    if (!length)
        return parser_fail(in, at, "this is not UTF-8 text");
    if (utf8_is_curly_quote(character))
        return parser_fail(in, at, "a curly quote; use a straight one");
    if (strncmp(at, UTF8_NO_BREAK_SPACE, length) == 0)
        return parser_fail(in, at, UTF8_NO_BREAK_ADVICE);
    while (isalnum((unsigned char)*at) && isalnum((unsigned char)at[length]))
        length++;
    const char *instead = operator_in_c(at);
    if (instead)
        return parser_fail(in, at, "operators are those of C; did you mean \"%s\"?", instead);
    return parser_fail(in, at, "expected %s, not \"%.*s\"", wanted, (int)length, at);
}

void parser_locate(parser *in, const char *at)
{
    const char *text = in->tree->text;
    const int quoted = utf8_fit(text, MOST_QUOTED);
    diag_add_context(in->err, "in \"%.*s%s\", column %zu", quoted, text, text[quoted] ? "..." : "",
                     utf8_count(text, (size_t)(at - text)) + 1);
}

uint16_t parser_last(const parser *in)
{
    return (uint16_t)(in->tree->nodes.count - 1);
}

const char *parser_start_of(const parser *in, const expr_node *node)
{
    return in->tree->text + node->span.start;
}

static int8_t either_bank(int8_t left, int8_t right)
{
    if (left == BANK_ANY || left == right)
        return right;
    return (int8_t)(right == BANK_ANY ? left : BANK_MIXED);
}

/* An address keeps its bank when it is offset or aligned; the distance between two has none. */
static int8_t bank_of_result(expr_op op, const int8_t *banks)
{
    switch (op) {
    case OP_IDENTITY: return banks[0];
    case OP_ADD:
    case OP_BIT_AND:
    case OP_BIT_XOR:
    case OP_BIT_OR: return either_bank(banks[0], banks[1]);
    case OP_SUBTRACT: return (int8_t)(banks[1] == BANK_ANY ? banks[0] : BANK_ANY);
    case OP_CHOOSE: return (int8_t)(banks[1] == banks[2] ? banks[1] : BANK_MIXED);
    default: return BANK_ANY;
    }
}

static void inherit(const expr *tree, expr_node *node)
{
    int8_t banks[COUNT_OF(node->operand)] = {};
    for (size_t i = 0; i < node->operand_count; i++) {
        const expr_node *inner = expr_operand(tree, node, i);
        banks[i] = inner->bank;
        node->varies |= inner->varies;
        node->has_label |= inner->has_label;
        if (!node->first_symbol.length)
            node->first_symbol = inner->first_symbol;
    }
    node->bank = bank_of_result(node->op, banks);
}

/* Replaces a node and its operands, which are the last in the tree, by its value. */
static void fold(expr *tree, expr_node *node)
{
    for (size_t i = 0; i < node->operand_count; i++)
        if (expr_operand(tree, node, i)->op != OP_CONSTANT)
            return;
    expr_run run = {.compiled = tree};
    const int64_t value = expr_run_node(&run, node);
    if (run.fault)
        return;
    tree->nodes.count -= node->operand_count;
    node->op = OP_CONSTANT;
    node->operand_count = 0;
    node->value = value;
}

expr_node *parser_add(parser *in, const char *start, expr_node node)
{
    node.span = (expr_span){(uint16_t)(start - in->tree->text), (uint16_t)(in->at - start)};
    node.varies = expr_op_reads(node.op);
    node.bank = BANK_ANY;
    if (node.operand_count)
        inherit(in->tree, &node);
    if (node.operand_count && !node.varies)
        fold(in->tree, &node);
    expr_node *added = LIST_PUSH(in->tree->nodes);
    *added = node;
    return added;
}

bool parser_value(parser *in, const expr_node *node, int64_t *out)
{
    expr_run run = {.compiled = in->tree};
    *out = expr_run_node(&run, node);
    return !run.fault || parser_fail(in, parser_start_of(in, run.fault), "it %s", run.cause);
}

/* Banks 5 and 2 are always at $4000 and $8000 as well. */
static bool bank_can_be_at(int64_t bank, uint16_t address)
{
    const int slot = address / SPECTRUM_BANK_SIZE;
    return address >= PAGED_START || (slot == 1 && bank == 5) || (slot == 2 && bank == 2);
}

bool parser_place(parser *in, const expr_node *node, place *out)
{
    const char *start = parser_start_of(in, node);
    int64_t value = 0;
    if (!parser_value(in, node, &value))
        return false;
    *out = (place){.address = (uint16_t)value, .bank = node->bank};
    const int64_t bank = value / ADDRESS_SPACE;
    if (value < 0 || bank >= SPECTRUM_BANKS || (bank && !bank_can_be_at(bank, out->address)))
        return parser_fail(in, start, "%" PRId64 " is not an address; they run from 0 to $FFFF%s",
                           value, in->scope->model->paged ? ", or $03C000 for bank 3" : "");
    if (bank && !in->scope->model->paged)
        return parser_fail(in, start, "$%06" PRIX64 " is in a bank, and the %s has no banks", value,
                           in->scope->model->name);
    if (bank)
        out->bank = (int8_t)bank;
    if (out->address < PAGED_START)
        out->bank = BANK_ANY;
    return out->bank != BANK_MIXED ||
           parser_fail(in, start, "it mixes addresses of different banks");
}
