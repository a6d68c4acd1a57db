/* Runs numbered tasks in worker processes, so that a crash or a runaway costs one task alone. */
#ifndef ZXGOLD_BATCH_POOL_H
#define ZXGOLD_BATCH_POOL_H

#include "base/buffer.h"
#include "base/diag.h"

typedef struct {
    size_t task_count;
    unsigned workers;
    unsigned most_seconds; /* for one task; 0 for no limit */
    void *context;

    /* Called as a task is handed out, in order; `work` gets the answer. */
    bool (*hint)(void *context, size_t task);

    /* Called in a worker, which lives on for later tasks. */
    void (*work)(void *context, size_t task, bool hint, buffer *reply);

    /* Called once for each task that was handed out, in any order. If the task gave no reply, it
       is nullptr, `why` says what happened, and its worker is gone. */
    void (*done)(void *context, size_t task, const char *reply, const char *why);
} pool_request;

/* If SIGINT, SIGTERM or SIGHUP arrives, it ends the workers, hands out no more, and sets
   *interrupt to that signal; else to 0. Workers are ended by SIGTERM, which they may hold off for
   a moment. False if no worker could be started, or one that had finished did not end well. */
bool pool_run(const pool_request *request, int *interrupt, diag *err);

/* How many processors this process may use. */
unsigned pool_processors(void);

#endif
