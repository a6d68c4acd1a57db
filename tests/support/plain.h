/* Parts of the product as they are without their short cuts. */
#ifndef ZXGOLD_TESTS_SUPPORT_PLAIN_H
#define ZXGOLD_TESTS_SUPPORT_PLAIN_H

#include "profile/profile.h"
#include "trace/codec.h"

/* One whole chunk. */
void plain_encode(const z80_step *steps, size_t count, trace_misses *out);
bool plain_decode(const trace_misses *in, z80_step *steps, size_t count);

bool plain_profile_measure(profile *out, take *run, diag *err);

#endif
