/* Printing a trace, or a part of one. */
#ifndef ZXGOLD_TRACE_SHOW_H
#define ZXGOLD_TRACE_SHOW_H

#include "trace/open.h"

typedef struct {
    uint32_t first_frame, last_frame;
    uint16_t first_address, last_address;
    const symbol *routine; /* if set, only the instructions that belong to this label */
    bool with_display;     /* a ZX81's display driver too */
    bool json;
} show_options;

/* False if the trace cannot be read. A write error ends it early, and shows in the stream. */
bool trace_show(FILE *out, opened_trace *trace, const show_options *chosen, diag *err);

#endif
