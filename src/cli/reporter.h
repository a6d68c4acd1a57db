/* What test, accept and merge share: printing results as they come, and writing the reports. */
#ifndef ZXGOLD_CLI_REPORTER_H
#define ZXGOLD_CLI_REPORTER_H

#include "cli/command.h"
#include "report/terminal.h"

// clang-format off
#define REPORTER_OPTIONS                                                                           \
    {"junit", "FILE", "Also write the results as JUnit XML"},                                      \
    {"json", nullptr, "Print the results as JSON instead of text"},                                   \
    {"out", "DIR", "Where the report and the pictures go (default: zxgold-out)"},                  \
    {"report", nullptr, "Write report.html even if everything passes"},                               \
    {"github", nullptr, "Print GitHub annotations (default: under GitHub Actions)"}
// clang-format on

typedef struct {
    const arguments *given;
    results all;
    char *outbox, *page;
    bool has_outbox, has_junit; /* they can be written to, as far as is known */
    terminal_style style;
    bool shows_progress, progress_is_up;
    int64_t progress_time;
} reporter;

/* Clears the output folder of the last run's files. `shard` has no count unless there is one.
   If it gives false, there is an error in the results; call reporter_finish either way. */
bool reporter_start(reporter *r, const arguments *given, shard_label shard);

void reporter_add_error(reporter *r, const diag *err);

/* These two are hooks for batch_run, with the reporter as their context. */
void reporter_show_outcome(void *context, const outcome *one);
void reporter_show_progress(void *context, size_t done, size_t failed, size_t count);

/* Prints the text as a result, unless JSON was asked for, and frees it. */
void reporter_print(reporter *r, buffer *text);

void reporter_write_page(reporter *r);

/* Prints the summary, writes the reports, frees the reporter and gives the exit status. */
int reporter_finish(reporter *r);

/* The command's operands, or `otherwise` if it has none. */
void reporter_list_operands(const arguments *given, const char *otherwise, string_list *paths);

#endif
