/* What a batch found, as plain text and numbers. Every report is made from this alone, so that it
   can come from a worker process or from another machine's shard. */
#ifndef ZXGOLD_REPORT_OUTCOME_H
#define ZXGOLD_REPORT_OUTCOME_H

#include <stdint.h>

#include "base/mem.h"

/* In order of severity; each is also its exit status. */
typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_ERROR, VERDICT_KINDS } verdict;

/* "pass", "fail" or "error". */
const char *verdict_name(verdict which);

typedef struct {
    char *kind, *message;
    char *file; /* the scenario, or the base that states the step */
    uint32_t line, step, frame;
} outcome_finding;

/* A scenario on one machine. Any of its strings may be nullptr. */
typedef struct {
    char *machine; /* nullptr if the scenario went wrong before one was chosen */
    verdict result;
    char *error; /* for VERDICT_ERROR */
    char *blame, *explanation;
    LIST(outcome_finding) findings;
    string_list notes;
    string_list changes; /* what accepting wrote, or would write */
    string_list files;   /* what it left in the output folder */
    char *replay;        /* a shell command */
    char *exhibit;       /* for the page: see report/exhibit.h */
} outcome_run;

/* One scenario. */
typedef struct {
    char *name, *path;
    char *description; /* or nullptr */
    char *accept;      /* the shell command that would accept its failure; nullptr if none would */
    char *seal;        /* when reviewing: a hash of what accepting would write */
    char *coverage;    /* lcov text, on its way from a worker; or nullptr */
    LIST(outcome_run) runs;
    string_list unused; /* goldens in its folders that it has no use for */
} outcome;

verdict outcome_verdict(const outcome *one);
bool outcome_has_changes(const outcome *one);

/* Its changes were only proposed in a review, and so are not written. */
bool outcome_is_declined(const outcome *one);

/* Adds a run. `machine_name` may be nullptr. The address holds until the next is added. */
outcome_run *outcome_add_run(outcome *one, const char *machine_name);
void outcome_set_error(outcome_run *run, const char *error);
void outcome_free(outcome *one);

/* Which part of which suite was run. */
typedef struct {
    uint32_t number, count; /* both 0 if the suite was not split */
    uint32_t suite_size;
    char suite[17]; /* a hash in hexadecimal, the same for all the shards of a run */
} shard_label;

/* A whole batch. All zeros is an empty one. */
typedef struct {
    bool accepting;
    shard_label shard;
    LIST(outcome) outcomes;
    string_list errors;             /* that belong to no one scenario */
    string_list unused;             /* goldens whose scenario is gone */
    string_list removed;            /* by pruning */
    size_t exhibits, exhibit_bytes; /* that were offered, kept or not */
} results;

/* However many scenarios fail, the page stays within these. */
enum { RESULTS_MOST_FILMS = 20, RESULTS_MOST_EXHIBIT_BYTES = 16 << 20 };

/* Takes the outcome over, and drops as much of its exhibits as there is no room for. */
const outcome *results_add(results *all, outcome *one);

size_t results_count(const results *all, verdict which);
verdict results_verdict(const results *all);

/* All the unused goldens, sorted. */
void results_list_unused(const results *all, string_list *paths);

void results_free(results *all);

#endif
