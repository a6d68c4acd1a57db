/* What a name means: a symbol, a register or another built-in value. */
#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "expr/parser.h"

static const char built_in_prefix[] = "zx.";

typedef struct {
    const char *name; /* nullptr if there is no such built-in */
    expr_op op;
    int64_t value;
} built_in;

static const built_in built_ins[] = {
    {"frame", OP_FRAME, 0},
    {"tstate", OP_TSTATE, 0},
    {"border", OP_BORDER, 0},
    {"bank", OP_BANK, 0},
    {"locked", OP_EVENT, STOP_LOCKED},
    {"reset", OP_EVENT, STOP_RESET},
    {"basic_error", OP_EVENT, STOP_BASIC_ERROR},
    {"returned", OP_EVENT, STOP_RETURNED},
};

static built_in find_built_in(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(built_ins); i++)
        if (strcasecmp(name, built_ins[i].name) == 0)
            return built_ins[i];
    const int id = z80_register_find(name);
    return id < 0 ? (built_in){} : (built_in){z80_register_name(id), OP_REGISTER, id};
}

static const symbol_table *symbols_in_scope(const parser *in)
{
    static const symbol_table none = {};
    return in->scope->symbols ? in->scope->symbols : &none;
}

static const symbol *find_symbol(const parser *in, const char *name)
{
    return symbols_match(symbols_in_scope(in), name);
}

bool parser_starts_name(char first)
{
    return isalpha((unsigned char)first) || (first && strchr("_.@?", first));
}

/* A question mark belongs to the name only if that makes a symbol; else it begins a choice. */
static char *read_name(parser *in)
{
    size_t length = 1;
    while (parser_starts_name(in->at[length]) || isdigit((unsigned char)in->at[length]) ||
           in->at[length] == '$')
        length++;
    length += in->at[length] == '\''; /* as in HL' */
    char *name = mem_copy(in->at, length);
    for (char *mark = strrchr(name + 1, '?'); mark && !find_symbol(in, name);
         mark = strrchr(name + 1, '?'))
        *mark = '\0';
    in->at += strlen(name);
    return name;
}

/* Improves on the error from symbols_find where a built-in was likely meant. */
static bool fail_unknown(parser *in, const char *start, const char *name)
{
    suggestion nearest = suggest_for(name);
    for (size_t i = 0; !in->before_run && i < COUNT_OF(built_ins); i++)
        suggest_offer(&nearest, built_ins[i].name);
    if (parser_is_function(name))
        return parser_fail(in, start, "%s needs its arguments in brackets: %s(...)", name, name);
    if (nearest.best && nearest.distance <= 1)
        return parser_fail(in, start, "unknown name \"%s\"%s", name, suggest_phrase(&nearest).text);
    parser_locate(in, start);
    return false;
}

bool parser_add_symbol(parser *in, const char *start, const char *name)
{
    const symbol *found = symbols_find(symbols_in_scope(in), name, in->err);
    if (!found)
        return fail_unknown(in, start, name);
    expr_node *node =
        parser_add(in, start, (expr_node){.op = OP_CONSTANT, .value = found->where.address});
    if (in->scope->model->paged)
        node->bank = found->where.bank;
    node->first_symbol = node->span;
    node->has_label = found->kind == SYMBOL_LABEL;
    return true;
}

static bool add_built_in(parser *in, const char *start, built_in meant)
{
    const machine_model *model = in->scope->model;
    if (in->before_run)
        return parser_fail(in, start,
                           "%s reads the machine, and this value must be known before the run",
                           meant.name);
    if ((meant.op == OP_BORDER && model->is_zx81) || (meant.op == OP_BANK && !model->paged))
        return parser_fail(in, start, "the %s has no %s", model->name,
                           meant.op == OP_BANK ? "banks" : "border colour");
    parser_add(in, start, (expr_node){.op = meant.op, .value = meant.value});
    return true;
}

typedef enum { MEANS_SYMBOL, MEANS_BUILT_IN, MEANS_EITHER } meaning;

/* Where the two differ in case, the exact spelling decides, with two exceptions. Registers are
   written in either case. And peek(frame) beside a symbol FRAME surely means that symbol, so
   reading it as the built-in would give a wrong value in silence. */
static meaning meaning_of(const parser *in, const char *name, built_in meant)
{
    if (!meant.name)
        return MEANS_SYMBOL;
    const symbol *rival = find_symbol(in, name);
    if (!rival)
        return MEANS_BUILT_IN;
    if (in->before_run)
        return MEANS_SYMBOL;
    const bool as_built_in = strcmp(name, meant.name) == 0;
    if (strcmp(name, rival->name) == 0)
        return as_built_in || meant.op == OP_REGISTER ? MEANS_EITHER : MEANS_SYMBOL;
    return as_built_in && !in->in_address ? MEANS_BUILT_IN : MEANS_EITHER;
}

static bool add_name(parser *in, const char *start, const char *name)
{
    const size_t prefix = strlen(built_in_prefix);
    const bool prefixed =
        strncasecmp(name, built_in_prefix, prefix) == 0 && find_built_in(name + prefix).name;
    const built_in meant = find_built_in(prefixed ? name + prefix : name);
    const meaning means = prefixed ? MEANS_BUILT_IN : meaning_of(in, name, meant);
    if (means == MEANS_EITHER)
        return parser_fail(in, start,
                           "\"%s\" is both a symbol and a built-in; write sym('%s') for the symbol "
                           "or %s%s for the built-in",
                           name, find_symbol(in, name)->name, built_in_prefix, meant.name);
    if (means == MEANS_SYMBOL) {
        buffer_puts(&in->canonical, name);
        return parser_add_symbol(in, start, name);
    }
    const bool plain = meaning_of(in, meant.name, meant) == MEANS_BUILT_IN;
    buffer_printf(&in->canonical, "%s%s", plain ? "" : built_in_prefix, meant.name);
    return add_built_in(in, start, meant);
}

bool parse_name(parser *in)
{
    const char *start = in->at;
    char *name = read_name(in);
    parser ahead = *in;
    const bool ok =
        *parser_skip_space(&ahead) == '(' ? parse_call(in, start, name) : add_name(in, start, name);
    free(name);
    return ok;
}
