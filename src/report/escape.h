/* Keeps users' text as text, wherever it is written. */
#ifndef ZXGOLD_REPORT_ESCAPE_H
#define ZXGOLD_REPORT_ESCAPE_H

#include "base/buffer.h"

typedef enum {
    ESCAPE_TERMINAL,       /* one line, which neither a terminal nor a CI runner will obey */
    ESCAPE_XML,            /* for content or a quoted attribute */
    ESCAPE_GITHUB_MESSAGE, /* the two parts of a workflow command */
    ESCAPE_GITHUB_PROPERTY,
    ESCAPE_JSON, /* text that is JSON already: makes it valid UTF-8, and safe in a <script> */
} escape_style;

/* Control characters and bytes that are not UTF-8 are spelt out, as in \x1B. */
void escape_text(buffer *out, const char *text, escape_style style);

/* A file's name as one word of a shell command. */
void escape_shell_path(buffer *out, const char *path);

#endif
