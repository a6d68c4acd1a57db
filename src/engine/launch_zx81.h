/* Starting a program on a ZX81. */
#ifndef ZXGOLD_ENGINE_LAUNCH_ZX81_H
#define ZXGOLD_ENGINE_LAUNCH_ZX81_H

#include "machine/machine.h"
#include "program/program.h"

/* Takes a machine fresh from machine_new to frame 0, where LOAD has just put in a PROGRAM_P and
   is about to run it. One that does not start by itself is run as if RUN were typed. */
bool launch_zx81(machine *m, const program *loaded, diag *err);

#endif
