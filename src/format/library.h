/* What every use of libspectrum needs. Nothing outside src/format needs this. */
#ifndef ZXGOLD_FORMAT_LIBRARY_H
#define ZXGOLD_FORMAT_LIBRARY_H

#include <libspectrum.h>

#include "base/buffer.h"
#include "base/diag.h"

/* Call before using libspectrum: sets it up once, and forgets this thread's last complaint. */
void library_begin(void);

/* True for success; otherwise the error is libspectrum's complaint. */
bool library_check(libspectrum_error outcome, diag *err);

/* Replaces `out` with a zlib stream's contents. libspectrum would inflate without any bound. */
bool library_inflate(buffer *out, const uint8_t *data, size_t size, size_t limit, diag *err);

#endif
