/* A trace of any kind, stored or text, as a user names it. */
#ifndef ZXGOLD_TRACE_OPEN_H
#define ZXGOLD_TRACE_OPEN_H

#include "trace/file.h"

typedef struct {
    char *name;
    step_source *steps;
    const symbol_table *symbols; /* never nullptr */
    const machine_model *model;  /* nullptr for another emulator's text, as is `file` */
    trace_file *file;
    symbol_table added;
} opened_trace;

/* It takes over the stream and points into itself. Close it even after an error. */
bool trace_open_any(opened_trace *out, FILE *in, const char *name, diag *err);
void trace_close_any(opened_trace *trace);

/* These name the addresses of a trace that has no symbols of its own. */
bool trace_add_symbols(opened_trace *trace, const char *path, diag *err);
void trace_borrow_symbols(opened_trace *trace, const opened_trace *lender);

/* Drops the steps before the first instruction at an address, given as a number or a label. */
bool trace_start_at(opened_trace *trace, const char *text, diag *err);

#endif
