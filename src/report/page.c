#include "report/page.h"

#include <string.h>

#include "report/json.h"

extern const unsigned char report_html[], report_css[], report_js[];

/* Copies the template up to a marker, and gives what follows that. */
static const char *copy_until(buffer *out, const char *rest, const char *marker)
{
    const char *found = strstr(rest, marker);
    buffer_append(out, rest, (size_t)(found - rest));
    return found + strlen(marker);
}

void page_write(buffer *out, const results *all)
{
    const char *rest = copy_until(out, (const char *)report_html, "/* report.css */");
    buffer_puts(out, (const char *)report_css);
    rest = copy_until(out, rest, "/* results */");
    json_write_results(out, all, true);
    rest = copy_until(out, rest, "/* report.js */");
    buffer_puts(out, (const char *)report_js);
    buffer_puts(out, rest);
}
