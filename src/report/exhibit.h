/* What the page shows of a failed run, as a JSON object: its screens, the rows of the two traces,
   and a film of the frames around the failure. web/types.js describes the fields. */
#ifndef ZXGOLD_REPORT_EXHIBIT_H
#define ZXGOLD_REPORT_EXHIBIT_H

#include "explain/explain.h"

/* For a trial with findings. The film also covers explained->frame. The caller frees the text. */
char *exhibit_make(trial *t, const explanation *explained, bool with_film);

/* Replaces the text by what it would have been without a film. */
void exhibit_drop_film(char **exhibit);

#endif
