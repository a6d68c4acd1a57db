/* Files for a test, in a folder that is removed when the test program ends. */
#ifndef ZXGOLD_TESTS_SUPPORT_SCRATCH_H
#define ZXGOLD_TESTS_SUPPORT_SCRATCH_H

#include "base/buffer.h"

/* Each gives the file's path, which stays valid. */
const char *scratch_bytes(const char *name, const void *data, size_t size);
const char *scratch_text(const char *name, const char *text);

/* Appends a string literal, zeros and all. */
#define PUT(out, literal) buffer_append(out, literal, sizeof(literal) - 1)

#endif
