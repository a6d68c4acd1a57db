/* The running digest of a frame. Recordings store what it leads to, so its definition is part of
   their format: see docs/formats.md. */
#ifndef ZXGOLD_MACHINE_DIGEST_H
#define ZXGOLD_MACHINE_DIGEST_H

#include <stdint.h>

#include "base/compiler.h"

/* A polynomial modulo 2^64, with a multiplier that fits in an instruction. */
FORCE_INLINE uint64_t digest_fold(uint64_t digest, uint64_t value)
{
    return digest * 0x5851F42DU + value;
}

#endif
