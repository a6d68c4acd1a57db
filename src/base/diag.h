/* An error message on its way up to the command line. */
#ifndef ZXGOLD_BASE_DIAG_H
#define ZXGOLD_BASE_DIAG_H

#include "base/compiler.h"

typedef struct {
    char text[2048];
} diag;

[[gnu::format(printf, 2, 3)]] void diag_set(diag *err, const char *format, ...);

/* Puts "CONTEXT: " in front of the message. */
[[gnu::format(printf, 2, 3)]] void diag_add_context(diag *err, const char *format, ...);

/* The same two as expressions that are false, for `return diag_fail(...)`. */
#define diag_fail(...) (diag_set(__VA_ARGS__), false)
#define diag_prefix(...) (diag_add_context(__VA_ARGS__), false)

#endif
