/* What the parts of the expression parser share. Nothing outside src/expr needs this.

   Each parse_ function that gives true has read one operand and left its node last in the tree. */
#ifndef ZXGOLD_EXPR_PARSER_H
#define ZXGOLD_EXPR_PARSER_H

#include "expr/tree.h"

typedef struct {
    expr *tree;
    const expr_scope *scope;
    diag *err;
    const char *at; /* in tree->text */
    buffer canonical;
    unsigned depth;
    bool before_run; /* the value must be known before the run, so a name can only be a symbol */
    bool in_address; /* inside the first argument of peek() or word() */
} parser;

/* parser.c: reading text, reporting errors and adding nodes. */

const char *parser_skip_space(parser *in); /* gives the new `at` */
bool parser_take(parser *in, const char *token);
bool parser_expect(parser *in, const char *token);
bool parser_unexpected(parser *in, const char *wanted);

/* Puts the text and the column of `at` in front of the error. */
void parser_locate(parser *in, const char *at);
#define parser_fail(in, at, ...) (diag_set((in)->err, __VA_ARGS__), parser_locate(in, at), false)

uint16_t parser_last(const parser *in);
const char *parser_start_of(const parser *in, const expr_node *node);

/* Adds a node for the text from `start` to here. One with operands takes its bank, symbols and
   `varies` from them, and is worked out at once if it can be. */
expr_node *parser_add(parser *in, const char *start, expr_node node);

/* The address that a node which does not vary stands for. */
bool parser_place(parser *in, const expr_node *node, place *out);
bool parser_value(parser *in, const expr_node *node, int64_t *out);

/* grammar.c */
bool parse_expression(parser *in);

/* literals.c */
bool parse_number(parser *in);
bool parse_character(parser *in);
char *parser_read_quoted(parser *in); /* the caller frees it; nullptr on an error */

/* names.c */
bool parser_starts_name(char first);
bool parse_name(parser *in);
bool parser_add_symbol(parser *in, const char *start, const char *name);

/* calls.c: `in->at` is after the name. */
bool parser_is_function(const char *name);
bool parse_call(parser *in, const char *start, const char *name);

#endif
