/* Spectrum snapshots: .sna, .z80 and .szx. */
#ifndef ZXGOLD_FORMAT_SNAPSHOT_H
#define ZXGOLD_FORMAT_SNAPSHOT_H

#include "machine/machine.h"

typedef enum { SNAPSHOT_SNA, SNAPSHOT_Z80, SNAPSHOT_SZX } snapshot_format;

/* `wanted`, or if that is nullptr the machine that it was taken on. nullptr if it is damaged or
   would not load there. A snapshot of a machine without paging suits any Spectrum that has room for
   it. */
const machine_model *snapshot_choose_model(snapshot_format format, const buffer *bytes,
                                           const machine_model *wanted, diag *err);

/* Sets the registers, RAM, ports and state.now.tstate of a new machine. */
bool snapshot_load(machine *m, snapshot_format format, const buffer *bytes, diag *err);

/* Appends an .szx. Unless it is NTSC it carries the firmware, so that Fuse goes on just as this
 * machine would. */
bool snapshot_save(const machine *m, buffer *szx, diag *err);
bool snapshot_save_file(const machine *m, const char *path, diag *err);

#endif
