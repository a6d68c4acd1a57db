/* Instructions as text, in lower case: "ld a,(ix+5)", "call nz,show_points". */
#ifndef ZXGOLD_Z80_DISASM_H
#define ZXGOLD_Z80_DISASM_H

#include "base/buffer.h"
#include "z80/decode.h"

/* Gives addresses their names. `name` appends one, or appends nothing and gives false. `certain`
   is false for a 16-bit constant, which need not be an address at all. */
typedef struct {
    bool (*name)(const void *context, uint16_t address, bool certain, buffer *out);
    const void *context;
} z80_namer;

/* Appends the instruction that z80_decode finds, and gives its length. `namer` may be nullptr. */
unsigned z80_disassemble(buffer *out, const uint8_t *bytes, size_t size, uint16_t pc,
                         const z80_namer *namer);

const char *z80_pair_name(z80_pair pair); /* "hl", "af'"; up to Z80_HL_ALT */

#endif
