/* report.html: one file that needs no network. Its parts are in web/. */
#ifndef ZXGOLD_REPORT_PAGE_H
#define ZXGOLD_REPORT_PAGE_H

#include "base/buffer.h"
#include "report/outcome.h"

void page_write(buffer *out, const results *all);

#endif
