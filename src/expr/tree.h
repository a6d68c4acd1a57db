/* A compiled expression. Nothing outside src/expr needs this. */
#ifndef ZXGOLD_EXPR_TREE_H
#define ZXGOLD_EXPR_TREE_H

#include "expr/expr.h"

typedef enum {
    OP_CONSTANT, /* value */

    /* These read the machine. */
    OP_REGISTER, /* value: its number */
    OP_FRAME,
    OP_TSTATE,
    OP_BORDER,
    OP_BANK,
    OP_EVENT, /* value: one of STOP_EVENTS */
    OP_PEEK,  /* the address, and perhaps the bank; value: the bank that the address implies */
    OP_WORD,
    OP_ATTR,
    OP_PIXEL,
    OP_SHOWS, /* value: the place of its text in expr.characters */

    OP_NEGATE,
    OP_IDENTITY,
    OP_NOT,
    OP_COMPLEMENT,

    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_AND,
    OP_OR,
    OP_CHOOSE,
} expr_op;

static inline bool expr_op_reads(expr_op op)
{
    return op >= OP_REGISTER && op <= OP_SHOWS;
}

/* Part of the expression's text, in bytes. */
typedef struct {
    uint16_t start, length;
} expr_span;

enum { BANK_MIXED = -2 }; /* the value comes from addresses in different banks */

typedef struct {
    int64_t value;
    expr_op op;
    uint16_t operand[3]; /* places in expr.nodes */
    uint8_t operand_count;
    int8_t bank; /* that of the value, taken as an address */
    bool varies; /* it or an operand reads the machine */
    bool has_label;
    expr_span span;
    expr_span first_symbol; /* empty if it has none */
} expr_node;

struct expr {
    char *text, *canonical;
    LIST(expr_node) nodes;     /* operands come before their operator, so the last is the whole */
    LIST(uint32_t) characters; /* the texts of shows(), each ended by 0 */
};

static inline const expr_node *expr_root(const expr *compiled)
{
    return &compiled->nodes.items[compiled->nodes.count - 1];
}

static inline const expr_node *expr_operand(const expr *compiled, const expr_node *node,
                                            size_t index)
{
    return &compiled->nodes.items[node->operand[index]];
}

enum { PAGED_START = 0xC000 }; /* where a 128K pages its banks in */

/* One evaluation. `m` may be nullptr for a node that does not vary. */
typedef struct {
    const expr *compiled;
    const machine *m;
    uint32_t frame;
    place_list *reads;      /* if set, it grows */
    const expr_node *fault; /* the first node that had no value */
    const char *cause;      /* why: "divides by zero" */
} expr_run;

int64_t expr_run_node(expr_run *run, const expr_node *node);

#endif
