/* Finds the scenarios that a command names. */
#ifndef ZXGOLD_BATCH_SUITE_H
#define ZXGOLD_BATCH_SUITE_H

#include "base/diag.h"
#include "report/outcome.h"

typedef struct {
    char *path;
    char *name;  /* as reports show it; a relative path with no ".." in it */
    char *rival; /* the path of another scenario that would have the same goldens, or nullptr */
} suite_entry;

/* All zeros is an empty one. */
typedef struct {
    LIST(suite_entry) entries; /* sorted by name */
    string_list folders;       /* all that were searched */
} suite;

/* Each path is a scenario or a folder to search. Finding none is an error. Free it either way. */
bool suite_find(suite *found, const string_list *paths, diag *err);

/* Keeps those whose name, file name or path matches a pattern. Keeping none is an error. */
bool suite_filter(suite *found, const string_list *patterns, diag *err);

/* Keeps those of shard->number, and fills in the rest of the label. `run_id` may be nullptr. */
void suite_keep_shard(suite *found, shard_label *shard, const char *run_id);

void suite_free(suite *found);

#endif
