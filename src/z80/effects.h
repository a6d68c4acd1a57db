/* What an instruction takes its data from and leaves it in, for following a value through a run. */
#ifndef ZXGOLD_Z80_EFFECTS_H
#define ZXGOLD_Z80_EFFECTS_H

#include "z80/decode.h"

/* A set of registers has one bit for each z80_half. The carry flag has a bit of its own, and
   HALF_F then stands for the sign, zero and parity flags. */
enum { HALF_CARRY = HALF_COUNT };
#define HALF_BIT(half) (1U << (half))
#define PAIR_BITS(pair) (3U << 2 * (pair))

enum { NO_BASE = 0xFF };

/* A memory operand: a register pair as it was before the instruction, if any, plus `offset`. */
typedef struct {
    uint8_t size; /* 0 where there is none */
    uint8_t base; /* a z80_pair or NO_BASE */
    uint16_t offset;
} z80_access;

typedef enum {
    ACTION_COMPUTE, /* each result depends on all that is read */
    ACTION_COPY,    /* low byte to low byte, high to high */
    ACTION_SWAP,    /* the lower half of the registers in `writes` with the upper half */
} z80_action;

typedef struct {
    uint32_t reads, writes; /* less the registers that only give, or step on, an address */
    uint32_t steps;         /* those that it counts up or down on the side: SP, or HL in LDIR */
    z80_access load, store;
    uint8_t action; /* a z80_action */
} z80_effects;

z80_effects z80_effects_of(const z80_instruction *decoded);

static inline uint16_t z80_access_address(z80_access access, const uint16_t *pairs_before)
{
    return (uint16_t)(access.offset + (access.base == NO_BASE ? 0 : pairs_before[access.base]));
}

#endif
