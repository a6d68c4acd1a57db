#define LOOP_LEVEL LOOP_TRACE
#include "machine/zx81/bus.h"

#include "machine/observe.h"
#include "z80/exec.inc"

void zx81_loop_trace(machine *m, uint32_t until)
{
    core_run(m, until);
}
