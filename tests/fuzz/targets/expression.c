/* An expression: compiled in every way, and evaluated on a paged Spectrum and on a ZX81. */
#include <string.h>

#include "expr/expr.h"
#include "fuzz/fuzz.h"

static bool compiles(const char *text, const machine_model *model)
{
    diag err;
    expr *compiled = expr_compile(text, &(expr_scope){model, fuzz_symbols()}, &err);
    expr_free(compiled);
    return compiled != nullptr;
}

/* Every quoted text in a scenario or a page of the manual that is an expression. */
static void add_quoted(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    for (const char *at = buffer_text(bytes); (at = strpbrk(at, "\"`")) != nullptr;) {
        const char *end = strchr(at + 1, *at);
        if (!end)
            return;
        char *text = mem_copy(at + 1, (size_t)(end - at - 1));
        if (compiles(text, &model_128k))
            fuzz_add_text(seeds, text);
        free(text);
        at = end + 1;
    }
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_each_file(seeds, "{docs/scenarios.md,scenarios/*/*.json,tests/unit/expr.c}", add_quoted);
}

static void evaluate(const expr *compiled, const expr_scope *scope, const machine *m)
{
    int64_t value;
    const bool has_value = expr_eval(compiled, m, 1, &value);
    buffer explanation = {};
    place_list reads = {};
    expr_explain(&explanation, compiled, m, 1);
    expr_reads(&reads, compiled, m, 1);
    expr_events(compiled);
    expr_may_be_address(compiled);
    buffer_free(&explanation);
    LIST_FREE(reads);

    diag err;
    int64_t again;
    expr *canonical = expr_compile(expr_canonical(compiled), scope, &err);
    PROMISE(canonical && strcmp(expr_canonical(canonical), expr_canonical(compiled)) == 0);
    PROMISE(expr_eval(canonical, m, 1, &again) == has_value && again == value);
    expr_free(canonical);
}

static bool try_on(const machine *m, const char *text)
{
    const expr_scope scope = {m->model, fuzz_symbols()};
    diag err = {{0}};
    expr *compiled = expr_compile(text, &scope, &err);
    if (!fuzz_outcome(compiled, &err))
        return false;
    evaluate(compiled, &scope, m);
    expr_free(compiled);
    expr_free(expr_compile_check(text, &scope, &err));
    expr_place(text, &scope, &(place){}, &err);
    expr_constant(text, &scope, &(int64_t){}, &err);
    return true;
}

bool fuzz_one(const buffer *bytes)
{
    static machine *spectrum;
    static machine *zx81;
    if (!spectrum) {
        spectrum = machine_new(&model_128k, fuzz_firmware(&model_128k));
        zx81 = machine_new(&model_zx81_1k, fuzz_firmware(&model_zx81_1k));
    }
    try_on(zx81, buffer_text(bytes));
    return try_on(spectrum, buffer_text(bytes));
}
