#include "report/page.h"

#include <string.h>

#include "report/json.h"

extern const unsigned char web_report_html[], web_report_css[];
extern const unsigned char web_dom_js[], web_screens_js[], web_film_js[], web_run_js[],
    web_report_js[];

static const unsigned char *const scripts[] = {web_dom_js, web_screens_js, web_film_js, web_run_js,
                                               web_report_js};

/* Copies the template up to a marker, and gives what follows that. */
static const char *copy_until(buffer *out, const char *rest, const char *marker)
{
    const char *found = strstr(rest, marker);
    buffer_append(out, rest, (size_t)(found - rest));
    return found + strlen(marker);
}

void page_write(buffer *out, const results *all)
{
    const char *rest = copy_until(out, (const char *)web_report_html, "/* report.css */");
    buffer_puts(out, (const char *)web_report_css);
    rest = copy_until(out, rest, "/* results */");
    json_write_results(out, all, true);
    rest = copy_until(out, rest, "/* scripts */");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        buffer_puts(out, (const char *)scripts[i]);
    buffer_puts(out, rest);
}
