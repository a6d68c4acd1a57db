/* The output folder. It keeps a list of the files that zxgold wrote there, so that the next run
   can remove those and no others. */
#ifndef ZXGOLD_REPORT_OUTBOX_H
#define ZXGOLD_REPORT_OUTBOX_H

#include "base/buffer.h"
#include "base/diag.h"

#define OUTBOX_DEFAULT "zxgold-out"
#define OUTBOX_PAGE "report.html"
#define OUTBOX_RESULTS "results.json" /* of a shard */

/* `name` is relative to the folder. Several processes may write at once. */
bool outbox_write(const char *folder, const char *name, const buffer *bytes, diag *err);

/* Removes what an earlier run wrote, and the folders inside that this leaves empty. */
bool outbox_clear(const char *folder, diag *err);

/* Each shard has an output folder of its own inside the common one. The caller frees it. */
char *outbox_of_shard(const char *folder, unsigned number, unsigned count);
bool outbox_is_results(const char *path); /* going by its name and its folder's */
bool outbox_clear_shards(const char *folder, diag *err);

#endif
