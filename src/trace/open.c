#include "trace/open.h"

#include "base/number.h"
#include "trace/cursor.h"
#include "trace/import.h"

bool trace_open_any(opened_trace *out, FILE *in, const char *name, diag *err)
{
    *out = (opened_trace){.name = mem_string(name), .symbols = &out->added};
    const int first = fgetc(in);
    ungetc(first, in);
    if (!trace_starts_with(first)) {
        out->steps = trace_import(in, name, err);
        return out->steps;
    }
    out->file = trace_open_stream(in, name, err);
    if (!out->file)
        return false;
    out->steps = trace_steps(out->file);
    out->model = trace_model(out->file);
    if (trace_symbols(out->file)->symbols.count)
        out->symbols = trace_symbols(out->file);
    return true;
}

void trace_close_any(opened_trace *trace)
{
    if (trace->steps)
        trace->steps->close(trace->steps);
    symbols_free(&trace->added);
    free(trace->name);
}

bool trace_add_symbols(opened_trace *trace, const char *path, diag *err)
{
    return symbols_read_file(&trace->added, path, err);
}

void trace_borrow_symbols(opened_trace *trace, const opened_trace *lender)
{
    if (!trace->symbols->symbols.count)
        trace->symbols = lender->symbols;
}

/* What is left of a source that has been read part of the way into a batch. */
typedef struct {
    step_source source;
    step_cursor cursor;
} remainder_source;

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    step_cursor *cursor = &((remainder_source *)self)->cursor;
    cursor->err = err;
    *steps = cursor_peek(cursor);
    *count = cursor->count;
    cursor->count = 0;
    return !cursor->failed;
}

static void close_remainder(step_source *self)
{
    step_source *whole = ((remainder_source *)self)->cursor.source;
    whole->close(whole);
    free(self);
}

bool trace_start_at(opened_trace *trace, const char *text, diag *err)
{
    int64_t address;
    if (!number_parse(text, &address)) {
        const symbol *label = symbols_find(trace->symbols, text, err);
        if (!label)
            return false;
        address = label->where.address;
    }
    step_cursor cursor = {.source = trace->steps, .err = err};
    const z80_step *step;
    while ((step = cursor_peek(&cursor)) &&
           (step->pc != address || step->kind || imported_lacks(step, IMPORTED_ADDRESS)))
        cursor_skip(&cursor, 1);
    if (!step)
        return !cursor.failed && diag_fail(err, "%s never reaches %s", trace->name, text);
    const remainder_source rest = {
        {.next = next_steps, .close = close_remainder, .fields = trace->steps->fields}, cursor};
    trace->steps = mem_copy(&rest, sizeof rest);
    return true;
}
