/* Joins the results of a suite's shards. */
#ifndef ZXGOLD_BATCH_MERGE_H
#define ZXGOLD_BATCH_MERGE_H

#include "report/outcome.h"

/* Each path is a shard's results, or a folder to search for them. The scenarios come in the order
   of an unsharded run. A shard that is missing, doubled, damaged or from another suite is among
   all->errors. */
void merge_shards(results *all, const string_list *paths);

#endif
