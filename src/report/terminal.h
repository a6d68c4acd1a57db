/* Results as people read them. */
#ifndef ZXGOLD_REPORT_TERMINAL_H
#define ZXGOLD_REPORT_TERMINAL_H

#include "base/buffer.h"
#include "report/outcome.h"

typedef struct {
    bool colour;
    bool accepting;
    bool proposing;   /* the changes are not written yet */
    const char *page; /* the path of report.html; nullptr to leave out the `look:` line */
} terminal_style;

/* Each line of `text`, indented and made safe to print. */
void terminal_lines(buffer *out, const char *indent, const char *text);

/* Why a run failed and what to do next, with no heading. */
void terminal_failure(buffer *out, const outcome *one, const outcome_run *run,
                      const terminal_style *style);

/* A scenario's failures, changes and notes: nothing for a plain pass. */
void terminal_outcome(buffer *out, const outcome *one, const terminal_style *style);

/* Its errors, each once however many machines had it. */
void terminal_errors(buffer *out, const outcome *one, const terminal_style *style);

/* The table of scenario by machine, the unused goldens and the totals. */
void terminal_summary(buffer *out, const results *all, const terminal_style *style);

#endif
