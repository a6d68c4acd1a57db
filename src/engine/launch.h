/* From a machine just switched on to frame 0, for each family. */
#ifndef ZXGOLD_ENGINE_LAUNCH_H
#define ZXGOLD_ENGINE_LAUNCH_H

#include "engine/take.h"

/* With m->reel set if the program is a tape. */
bool launch_spectrum(machine *m, const program *image, diag *err);

/* Makes this moment frame 0, with the T-state, R and flash phase that every program gets. */
void launch_spectrum_pin_clock(machine *m);

/* Leaves it where LOAD has just put in a PROGRAM_P and is about to run it. One that does not start
   by itself is run as if RUN were typed. */
bool launch_zx81(machine *m, const program *image, diag *err);

#endif
