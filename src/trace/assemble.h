/* From one instruction as another emulator's disassembler wrote it, back to its bytes. */
#ifndef ZXGOLD_TRACE_ASSEMBLE_H
#define ZXGOLD_TRACE_ASSEMBLE_H

#include "z80/step.h"

typedef struct assembler assembler;

assembler *assembler_new(void);
void assembler_free(assembler *self);

/* Sets the bytes and length of a step that has its address. Text that is not understood leaves the
   length 0. Of several encodings that read alike, it gives the shortest. */
void assembler_fill(assembler *self, const char *text, z80_step *step);

#endif
