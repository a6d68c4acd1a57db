/* RZX input recordings, as Fuse and other emulators make them. */
#ifndef ZXGOLD_FORMAT_RZX_H
#define ZXGOLD_FORMAT_RZX_H

#include "machine/machine.h"
#include "machine/playback.h"

/* Sets `out`, which is left empty on failure. Free it with playback_free. */
bool rzx_read(playback *out, const buffer *bytes, diag *err);

/* Checks the whole file, and gives the machine of its snapshot; or `wanted`, if that is not nullptr
   and can load the snapshot. */
const machine_model *rzx_model(const buffer *bytes, const machine_model *wanted, diag *err);

/* Loads its snapshot onto a new machine and attaches it; it must outlive the machine's runs. */
bool rzx_start(machine *m, const playback *recording, diag *err);

#endif
