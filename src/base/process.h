/* Runs another program, with no shell, and keeps what it prints. */
#ifndef ZXGOLD_BASE_PROCESS_H
#define ZXGOLD_BASE_PROCESS_H

#include "base/buffer.h"
#include "base/diag.h"

typedef struct {
    const char *const *arguments; /* ends with nullptr; the first is looked for in PATH */
    const char *folder;           /* where it runs; nullptr for here */
    const char *package;          /* the Debian package to suggest if it is missing */
    unsigned most_seconds;
    size_t most_output; /* on each stream */
} process_request;

typedef struct {
    bool succeeded; /* it ended with status 0 */
    buffer output, errors;
} process_result;

/* False if it could not start, crashed or passed a limit. Free the result either way. */
bool process_run(process_result *result, const process_request *request, diag *err);
void process_result_free(process_result *result);

#endif
