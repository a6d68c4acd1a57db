/* Results as CI systems read them. */
#ifndef ZXGOLD_REPORT_CI_H
#define ZXGOLD_REPORT_CI_H

#include "base/buffer.h"
#include "report/outcome.h"

/* JUnit XML, with a test case for each scenario on each machine. */
void ci_junit(buffer *out, const results *all);

/* GitHub Actions workflow commands that mark each failure and error at its line. `workspace` is
   the folder that paths are made relative to, or nullptr to leave them alone. */
void ci_annotations(buffer *out, const results *all, const char *workspace);

#endif
