/* The one expression language: of scenarios, --print, the debugger and the explorer. */
#ifndef ZXGOLD_EXPR_EXPR_H
#define ZXGOLD_EXPR_EXPR_H

#include "machine/machine.h"
#include "symbols/symbols.h"

typedef struct expr expr;

/* What names mean. A compiled expression keeps no pointer into the symbols. */
typedef struct {
    const machine_model *model;
    const symbol_table *symbols;
} expr_scope;

/* nullptr on an error, which quotes the text and gives the column. */
expr *expr_compile(const char *text, const expr_scope *scope, diag *err);

/* The same, but one that reads nothing from the machine is an error that suggests peek(). */
expr *expr_compile_check(const char *text, const expr_scope *scope, diag *err);

/* An address that is known before the run: numbers, symbols and operators. It has the bank of the
   symbol in it, or of a number such as $03C000. */
bool expr_place(const char *text, const expr_scope *scope, place *out, diag *err);

/* For a text that expr_place takes, what expr_canonical would give. The caller frees it. */
char *expr_place_canonical(const char *text, const expr_scope *scope);

/* Any other value that is known before the run. */
bool expr_constant(const char *text, const expr_scope *scope, int64_t *out, diag *err);

void expr_free(expr *compiled);

const char *expr_text(const expr *compiled);

/* The text without spacing or differences in the spelling of numbers and built-in names. It
   identifies a watch between runs, and compiles to the same thing. */
const char *expr_canonical(const expr *compiled);

/* False, with *value 0, if it has none, as after a division by zero; expr_explain says why.
   `frame` is the frame that the caller is in or, at the end of a frame, has just finished. */
bool expr_eval(const expr *compiled, const machine *m, uint32_t frame, int64_t *value);

/* The value of each operand that reads the machine: "peek(lives) is 0, word(score) is 120". */
void expr_explain(buffer *out, const expr *compiled, const machine *m, uint32_t frame);

/* The memory that it reads as things stand, to lead from a wrong value to the write behind it. */
typedef LIST(place) place_list;
void expr_reads(place_list *out, const expr *compiled, const machine *m, uint32_t frame);

/* The STOP_EVENTS that it names: `locked`, `reset`, `basic_error`, `returned`. */
unsigned expr_events(const expr *compiled);

/* Whether its value may be an address that moves with the program: a word or a register pair. */
bool expr_may_be_address(const expr *compiled);

#endif
