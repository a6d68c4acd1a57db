/* One executed instruction or accepted interrupt: the unit of a trace. */
#ifndef ZXGOLD_Z80_STEP_H
#define ZXGOLD_Z80_STEP_H

#include "z80/regs.h"

typedef enum { STEP_INSTRUCTION, STEP_INT, STEP_NMI } step_kind;
typedef enum { STEP_NO_PORT, STEP_PORT_IN, STEP_PORT_OUT } step_port;

enum {
    STEP_PAIRS = Z80_PC, /* AF to HL' */
    STEP_IFF1 = 4,       /* in `mode`, above the interrupt mode */
    STEP_IFF2 = 8,
};

/* It has no padding and its unused fields are zero, so memcmp compares two. Time spent halted
   makes no steps. Each repeat of a block instruction is one. */
typedef struct {
    uint32_t frame, tstate;    /* when it began */
    uint16_t pc;               /* for an interrupt, the address that it will return to */
    uint8_t kind;              /* a step_kind */
    uint8_t length;            /* of `bytes`; 0 for an interrupt */
    uint8_t bytes[4];          /* as the CPU got them: a ZX81 display byte is a NOP */
    uint16_t pair[STEP_PAIRS]; /* by z80_pair, afterwards */
    uint16_t write_address[2];
    uint8_t write_value[2];
    uint8_t write_count;
    uint8_t mode; /* IM, STEP_IFF1 and STEP_IFF2, afterwards */
    uint16_t port;
    uint8_t port_access; /* a step_port */
    uint8_t port_value;
    uint8_t bank; /* the RAM bank at $C000 when it began; 0 where there is no paging */
    uint8_t spare[3];
} z80_step;

static_assert(sizeof(z80_step) == 56, "z80_step must have no padding");

#endif
