#define LOOP_LEVEL LOOP_DIGEST
#define SPECTRUM_FLAT
#include "machine/spectrum/bus.h"

#include "machine/observe.h"
#include "z80/exec.inc"

void spectrum_loop_flat_digest(machine *m, uint32_t until)
{
    core_run(m, until);
}
