/* Writes goldens. Nothing else does. */
#ifndef ZXGOLD_GOLDEN_ACCEPT_H
#define ZXGOLD_GOLDEN_ACCEPT_H

#include "base/file.h"
#include "golden/trial.h"

/* The files that accepting would change, written under hidden names. All zeros is an empty one. */
typedef struct {
    LIST(file_draft) drafts;
    string_list changes; /* a line for each, such as `screen "title": 46 pixels changed` */
} acceptance;

/* Adds a played trial's goldens, apart from those that are the same already. Its own checks must
   have passed. A damaged golden is simply replaced. */
bool accept_prepare(acceptance *plan, trial *t, diag *err);

/* Gives them all their real names, with signals held off meanwhile. */
bool accept_commit(acceptance *plan, diag *err);

/* Removes whatever has not been committed. */
void accept_free(acceptance *plan);

#endif
