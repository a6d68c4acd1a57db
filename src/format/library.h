/* What every use of libspectrum needs. Nothing outside src/format needs this. */
#ifndef ZXGOLD_FORMAT_LIBRARY_H
#define ZXGOLD_FORMAT_LIBRARY_H

#include <libspectrum.h>

#include "base/buffer.h"
#include "base/lazy.h"

/* libspectrum_`name`, once library_begin has succeeded. */
#define LIBSPECTRUM(name) LAZY(LIBSPECTRUM_SONAME, libspectrum_##name)

/* LIBSPECTRUM_`name`, for the few of its constants that are variables. */
#define LIBSPECTRUM_VALUE(name) LAZY(LIBSPECTRUM_SONAME, LIBSPECTRUM_##name)

/* Call before using libspectrum: loads it once, and forgets this thread's last complaint. */
bool library_begin(diag *err);

/* True for success; otherwise the error is libspectrum's complaint. */
bool library_check(libspectrum_error outcome, diag *err);

/* Replaces `out` with a zlib stream's contents. libspectrum would inflate without any bound. */
bool library_inflate(buffer *out, const uint8_t *data, size_t size, size_t limit, diag *err);

#endif
