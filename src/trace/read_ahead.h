/* Decodes or replays a source on another thread while its steps are being used. */
#ifndef ZXGOLD_TRACE_READ_AHEAD_H
#define ZXGOLD_TRACE_READ_AHEAD_H

#include "trace/source.h"

/* The same steps, in batches that do not depend on timing. It borrows `inner` until it is closed.
   A short source, or one for which no thread can be had, is read on the caller's thread. */
step_source *read_ahead(step_source *inner);

#endif
