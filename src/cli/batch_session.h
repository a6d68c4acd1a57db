/* What test and accept share: choosing scenarios, and running them under a reporter. */
#ifndef ZXGOLD_CLI_BATCH_SESSION_H
#define ZXGOLD_CLI_BATCH_SESSION_H

#include "batch/batch.h"
#include "cli/reporter.h"

// clang-format off
#define BATCH_OPTIONS                                                                              \
    {"jobs", "N", "Run N scenarios at a time (default: one for each core)"},                       \
    {"filter", "GLOB", "Only the scenarios whose name matches; may be repeated"},                  \
    {"shard", "K/N", "Only part K of N equal parts, counting from 1"},                             \
    {"timeout", "SECONDS", "Give up on a scenario after this long (default: 300; 0: never)"}
// clang-format on

/* It points into itself, so it must stay where it is. */
typedef struct {
    reporter report;
    suite chosen;
    batch_request request; /* for all that were chosen */
    int interrupt;         /* a signal, or 0 */
} batch_session;

/* If it gives false, the results have an error. Call batch_session_finish either way. */
bool batch_session_start(batch_session *s, const arguments *given, job_kind kind);

/* Runs s->request. */
void batch_session_run(batch_session *s);

/* Reports, frees the session and gives the exit status; after an interrupt, it dies of that. */
int batch_session_finish(batch_session *s);

#endif
