#define LOOP_LEVEL LOOP_DIGEST
#include "machine/zx81/bus.h"

#include "machine/observe.h"
#include "z80/exec.inc"

void zx81_loop_digest(machine *m, uint32_t until)
{
    core_run(m, until);
}
