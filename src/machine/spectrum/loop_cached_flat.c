#define LOOP_LEVEL LOOP_DIGEST
#define CORE_CACHES 1
#define SPECTRUM_FLAT
#include "machine/spectrum/bus.h"

#include "machine/observe.h"
#include "z80/exec.inc"

#include "machine/spectrum/decode.inc"

void spectrum_loop_cached_flat(machine *m, uint32_t until)
{
    run_cached(m, until);
}
