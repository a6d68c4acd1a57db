#include "report/page.h"

#include <string.h>

#include "report/json.h"

/* Each ends with a NUL. */
static const unsigned char html[] = {
#embed "web/report.html" suffix(, 0)
};
static const unsigned char styles[] = {
#embed "web/report.css" suffix(, 0)
};
static const unsigned char scripts[] = {
#embed "web/dom.js" suffix(, )
#embed "web/screens.js" suffix(, )
#embed "web/film.js" suffix(, )
#embed "web/run.js" suffix(, )
#embed "web/report.js" suffix(, 0)
};

/* Copies the template up to a marker, and gives what follows that. */
static const char *copy_until(buffer *out, const char *rest, const char *marker)
{
    const char *found = strstr(rest, marker);
    buffer_append(out, rest, (size_t)(found - rest));
    return found + strlen(marker);
}

void page_write(buffer *out, const results *all)
{
    const char *rest = copy_until(out, (const char *)html, "/* report.css */");
    buffer_puts(out, (const char *)styles);
    rest = copy_until(out, rest, "/* results */");
    json_write_results(out, all, true);
    rest = copy_until(out, rest, "/* scripts */");
    buffer_puts(out, (const char *)scripts);
    buffer_puts(out, rest);
}
