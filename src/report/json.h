/* Results as JSON, and back. docs/ci.md lists the fields. */
#ifndef ZXGOLD_REPORT_JSON_H
#define ZXGOLD_REPORT_JSON_H

#include "base/buffer.h"
#include "base/diag.h"
#include "report/outcome.h"

/* One outcome with its bytes as they are, for another process of this program. */
void json_write_outcome(buffer *out, const outcome *one);
bool json_read_outcome(outcome *out, const char *text); /* free it either way */

/* A scenario to a line. The text is safe inside a <script> element. */
void json_write_results(buffer *out, const results *all, bool with_exhibits);
bool json_read_results(results *out, const char *text, diag *err); /* free it either way */

#endif
