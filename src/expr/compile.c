/* The ways in to the parser: any expression, a check, an address, a constant. */
#include <string.h>

#include "base/limits.h"
#include "expr/parser.h"

void expr_free(expr *compiled)
{
    if (!compiled)
        return;
    free(compiled->text);
    free(compiled->canonical);
    LIST_FREE(compiled->nodes);
    LIST_FREE(compiled->characters);
    free(compiled);
}

static bool fits(parser *in, const char *text)
{
    return strlen(text) <= LIMIT_EXPRESSION_LENGTH ||
           parser_fail(in, in->tree->text, "longer than the limit of %d bytes for an expression",
                       LIMIT_EXPRESSION_LENGTH);
}

/* Leaves in->tree for the caller to free, whatever the result. */
static bool parse_whole(parser *in, const char *text)
{
    in->tree = mem_alloc(sizeof *in->tree);
    in->at = in->tree->text = mem_string(text);
    const bool ok = fits(in, text) && parse_expression(in) &&
                    (!*parser_skip_space(in) || parser_unexpected(in, "an operator"));
    in->tree->canonical = buffer_take_text(&in->canonical);
    return ok && fits(in, in->tree->canonical); /* which must compile too */
}

static expr *tree_or_null(parser *in, bool ok)
{
    if (ok)
        return in->tree;
    expr_free(in->tree);
    return nullptr;
}

expr *expr_compile(const char *text, const expr_scope *scope, diag *err)
{
    parser in = {.scope = scope, .err = err};
    return tree_or_null(&in, parse_whole(&in, text));
}

static bool fail_constant(parser *in, const expr_node *node)
{
    const char *start = parser_start_of(in, node);
    const expr_span name = node->first_symbol.length ? node->first_symbol : node->span;
    const char *text = in->tree->text + name.start;
    if (!node->first_symbol.length)
        return parser_fail(in, start,
                           "this reads nothing from the machine, so it never changes; "
                           "peek(address) reads memory");
    return parser_fail(in, start,
                       "this reads nothing from the machine: a bare symbol is its address; "
                       "did you mean peek(%.*s) or word(%.*s)?",
                       name.length, text, name.length, text);
}

/* `lives > 0` is as much a slip beside && or || as it is alone. Constants are let through there,
   since they can switch part of a check off. */
static bool check_reads_machine(parser *in)
{
    const expr *tree = in->tree;
    if (!expr_root(tree)->varies)
        return fail_constant(in, expr_root(tree));
    for (const expr_node *node = tree->nodes.items; node <= expr_root(tree); node++) {
        if (node->op != OP_AND && node->op != OP_OR)
            continue;
        for (size_t i = 0; i < node->operand_count; i++) {
            const expr_node *side = expr_operand(tree, node, i);
            if (!side->varies && side->has_label)
                return fail_constant(in, side);
        }
    }
    return true;
}

expr *expr_compile_check(const char *text, const expr_scope *scope, diag *err)
{
    parser in = {.scope = scope, .err = err};
    return tree_or_null(&in, parse_whole(&in, text) && check_reads_machine(&in));
}

bool expr_place(const char *text, const expr_scope *scope, place *out, diag *err)
{
    parser in = {.scope = scope, .err = err, .before_run = true};
    const bool ok = parse_whole(&in, text) && parser_place(&in, expr_root(in.tree), out);
    expr_free(in.tree);
    return ok;
}

char *expr_place_canonical(const char *text, const expr_scope *scope)
{
    diag unused;
    parser in = {.scope = scope, .err = &unused, .before_run = true};
    char *canonical = mem_string(parse_whole(&in, text) ? in.tree->canonical : text);
    expr_free(in.tree);
    return canonical;
}

bool expr_constant(const char *text, const expr_scope *scope, int64_t *out, diag *err)
{
    parser in = {.scope = scope, .err = err, .before_run = true};
    const bool ok = parse_whole(&in, text) && parser_value(&in, expr_root(in.tree), out);
    expr_free(in.tree);
    return ok;
}
