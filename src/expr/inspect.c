/* What a compiled expression is made of, and what it reads. */
#include <inttypes.h>
#include <string.h>

#include "expr/tree.h"

const char *expr_text(const expr *compiled)
{
    return compiled->text;
}

const char *expr_canonical(const expr *compiled)
{
    return compiled->canonical;
}

static bool written_earlier(const expr *compiled, const expr_node *node)
{
    for (const expr_node *other = compiled->nodes.items; other < node; other++)
        if (other->op == node->op && other->span.length == node->span.length &&
            memcmp(compiled->text + other->span.start, compiled->text + node->span.start,
                   node->span.length) == 0)
            return true;
    return false;
}

/* Starts an item of a list that began at offset `list_start`. */
static void name_node(buffer *out, size_t list_start, const expr *compiled, const expr_node *node)
{
    if (out->size > list_start)
        buffer_puts(out, ", ");
    buffer_append(out, compiled->text + node->span.start, node->span.length);
}

void expr_explain(buffer *out, const expr *compiled, const machine *m, uint32_t frame)
{
    const expr_run fresh = {.compiled = compiled, .m = m, .frame = frame};
    const size_t list_start = out->size;
    for (size_t i = 0; i < compiled->nodes.count; i++) {
        const expr_node *node = &compiled->nodes.items[i];
        if (!expr_op_reads(node->op) || written_earlier(compiled, node))
            continue;
        expr_run part = fresh;
        const int64_t value = expr_run_node(&part, node);
        if (!part.fault) {
            name_node(out, list_start, compiled, node);
            buffer_printf(out, " is %" PRId64, value);
        }
    }
    expr_run whole = fresh;
    expr_run_node(&whole, expr_root(compiled));
    if (whole.fault) {
        name_node(out, list_start, compiled, whole.fault);
        buffer_printf(out, " %s", whole.cause);
    }
}

void expr_reads(place_list *out, const expr *compiled, const machine *m, uint32_t frame)
{
    expr_run run = {.compiled = compiled, .m = m, .frame = frame, .reads = out};
    expr_run_node(&run, expr_root(compiled));
}

unsigned expr_events(const expr *compiled)
{
    unsigned events = 0;
    for (size_t i = 0; i < compiled->nodes.count; i++)
        if (compiled->nodes.items[i].op == OP_EVENT)
            events |= (unsigned)compiled->nodes.items[i].value;
    return events;
}

static bool may_be_address(const expr *compiled, const expr_node *node)
{
    bool operand[COUNT_OF(node->operand)] = {false};
    for (size_t i = 0; i < node->operand_count; i++)
        operand[i] = may_be_address(compiled, expr_operand(compiled, node, i));
    switch (node->op) {
    case OP_CONSTANT: return node->has_label;
    case OP_WORD: return true;
    case OP_REGISTER: return z80_register_most((int)node->value) == UINT16_MAX;
    case OP_IDENTITY: return operand[0];
    case OP_ADD: return operand[0] || operand[1];
    case OP_SUBTRACT: return operand[0] && !operand[1];
    case OP_CHOOSE: return operand[1] || operand[2];
    default: return false;
    }
}

bool expr_may_be_address(const expr *compiled)
{
    return may_be_address(compiled, expr_root(compiled));
}
