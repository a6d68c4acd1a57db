/* An instruction taken apart, for the disassembler, the diffs and the debugger. */
#ifndef ZXGOLD_Z80_DECODE_H
#define ZXGOLD_Z80_DECODE_H

#include <stddef.h>

#include "z80/regs.h"

enum { Z80_LONGEST = 4 }; /* bytes in an instruction */

/* Groups that an opcode's bit field selects from are in the field's order. */
// clang-format off
#define Z80_MNEMONICS(X)                                                                           \
    X(add) X(adc) X(sub) X(sbc) X(and) X(xor) X(or) X(cp)                                          \
    X(rlc) X(rrc) X(rl) X(rr) X(sla) X(sra) X(sll) X(srl)                                          \
    X(rlca) X(rrca) X(rla) X(rra) X(daa) X(cpl) X(scf) X(ccf)                                      \
    X(ldi) X(cpi) X(ini) X(outi) X(ldd) X(cpd) X(ind) X(outd)                                      \
    X(ldir) X(cpir) X(inir) X(otir) X(lddr) X(cpdr) X(indr) X(otdr)                                \
    X(bit) X(res) X(set) X(inc) X(dec) X(neg) X(rrd) X(rld)                                        \
    X(ld) X(push) X(pop) X(ex) X(exx) X(in) X(out)                                                 \
    X(jp) X(jr) X(djnz) X(call) X(rst) X(ret) X(reti) X(retn)                                      \
    X(nop) X(halt) X(di) X(ei) X(im) X(defb)
// clang-format on

#define Z80_MNEMONIC_ID(name) OP_##name,
typedef enum { Z80_MNEMONICS(Z80_MNEMONIC_ID) OP_COUNT } z80_mnemonic;

/* The bytes of the register pairs: twice the z80_pair, plus one for the high half. */
typedef enum {
    HALF_F,
    HALF_A,
    HALF_C,
    HALF_B,
    HALF_E,
    HALF_D,
    HALF_L,
    HALF_H,
    HALF_R = 2 * Z80_IR,
    HALF_I,
    HALF_COUNT = 2 * Z80_PC,
} z80_half;

typedef enum {
    OPERAND_NONE,
    OPERAND_HALF,      /* b: `which` is a z80_half */
    OPERAND_PAIR,      /* bc: `which` is a z80_pair */
    OPERAND_BYTE,      /* $12 */
    OPERAND_WORD,      /* $1234 */
    OPERAND_TARGET,    /* where a jump or call goes, also for a relative one */
    OPERAND_DIGIT,     /* a bit number or an interrupt mode */
    OPERAND_CONDITION, /* `which` is 0 to 7: nz, z, nc, c, po, pe, p, m */
    OPERAND_PORT,      /* ($FE) */
    OPERAND_PORT_C,    /* (c) */
    OPERAND_AT_PAIR,   /* (hl) */
    OPERAND_AT_INDEX,  /* (ix+5): `value` is the displacement, sign-extended */
    OPERAND_AT_WORD,   /* ($1234) */
} z80_operand_kind;

typedef struct {
    uint8_t kind; /* a z80_operand_kind */
    uint8_t which;
    uint8_t at, size; /* the bytes of the instruction that hold `value`, if any do */
    uint16_t value;
} z80_operand;

typedef enum {
    FLOW_NEXT,
    FLOW_JUMP,
    FLOW_CALL, /* or RST */
    FLOW_RETURN,
    FLOW_REPEAT, /* LDIR and its kin */
    FLOW_HALT,
} z80_flow;

typedef struct {
    uint8_t mnemonic; /* a z80_mnemonic; OP_defb for bytes that do nothing */
    uint8_t length;
    uint8_t flow; /* a z80_flow */
    bool conditional;
    z80_operand operand[3];
} z80_instruction;

/* The instruction at `pc`, of which `size` bytes are at hand. A DD or FD prefix stands alone if
   another prefix, or nothing, follows it. */
z80_instruction z80_decode(const uint8_t *bytes, size_t size, uint16_t pc);

static inline bool z80_operand_is_memory(const z80_operand *operand)
{
    return operand->kind >= OPERAND_AT_PAIR;
}

#endif
