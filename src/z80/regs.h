/* The state of a Z80 between instructions. */
#ifndef ZXGOLD_Z80_REGS_H
#define ZXGOLD_Z80_REGS_H

#include <stdint.h>

enum {
    Z80_FLAG_C = 0x01,
    Z80_FLAG_N = 0x02,
    Z80_FLAG_PV = 0x04,
    Z80_FLAG_3 = 0x08,
    Z80_FLAG_H = 0x10,
    Z80_FLAG_5 = 0x20,
    Z80_FLAG_Z = 0x40,
    Z80_FLAG_S = 0x80,
};

typedef enum {
    Z80_AF,
    Z80_BC,
    Z80_DE,
    Z80_HL,
    Z80_IX,
    Z80_IY,
    Z80_SP,
    Z80_IR,
    Z80_AF_ALT,
    Z80_BC_ALT,
    Z80_DE_ALT,
    Z80_HL_ALT,
    Z80_PC,
    Z80_MEMPTR,
    Z80_PAIRS,
} z80_pair;

typedef struct {
    uint16_t pair[Z80_PAIRS];
    uint8_t im;
    bool iff1, iff2;
    bool halted;      /* PC is past the HALT */
    bool flags_fresh; /* the last instruction set the flags, so Q is F and not 0 */
    bool after_ei;    /* or after a lone DD or FD prefix: INT waits for one more instruction */
    bool after_ld_ir; /* after LD A,I or LD A,R: accepting INT now clears P/V */
} z80_regs;

/* The registers that users name: A, F, BC, IXH, HL', PC, MEMPTR, IM, IFF1 and so on, numbered
   from 0. The numbers are stored in recordings. */
int z80_register_count(void);
int z80_register_find(const char *name); /* ignoring case; -1 if there is none */
const char *z80_register_name(int id);
unsigned z80_register_most(int id); /* the largest value that it holds */
unsigned z80_register_get(const z80_regs *cpu, int id);
void z80_register_set(z80_regs *cpu, int id, unsigned value);

#endif
