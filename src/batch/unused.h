/* Goldens that no scenario uses. Only a file that zxgold could have written counts as a golden. */
#ifndef ZXGOLD_BATCH_UNUSED_H
#define ZXGOLD_BATCH_UNUSED_H

#include "batch/suite.h"
#include "golden/layout.h"

/* Adds the goldens in one scenario's folders that are not among the paths that it uses. */
void unused_beside(string_list *out, const golden_layout *layout, const string_list *used);

/* Adds the goldens of scenarios that were once in the suite's folders, and are gone. */
void unused_orphans(string_list *out, const suite *found);

/* Takes out of `paths` those that a link among the goldens leads to, as they may be in use by it.
 */
void unused_spare_linked(string_list *paths, const suite *found);

/* Removes a golden, and the folders that this leaves empty. */
bool unused_remove(const char *path, diag *err);

#endif
