/* libspectrum reads past the end of short snapshots, accepts short pages and inflates without
   bound. This stands in front of it. */
#ifndef ZXGOLD_FORMAT_SNAPSHOT_GUARD_H
#define ZXGOLD_FORMAT_SNAPSHOT_GUARD_H

#include "format/library.h"
#include "format/snapshot.h"

/* Each page of the result is whole or nullptr. Free it with libspectrum_snap_free; nullptr on
   failure. */
libspectrum_snap *snapshot_parse(snapshot_format format, const buffer *bytes, diag *err);

#endif
