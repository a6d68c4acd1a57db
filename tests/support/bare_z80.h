/* The project's Z80 on a bus with 64K of RAM and no delays, which logs every cycle. */
#ifndef ZXGOLD_TESTS_SUPPORT_BARE_Z80_H
#define ZXGOLD_TESTS_SUPPORT_BARE_Z80_H

#include "base/mem.h"
#include "z80/notes.h"
#include "z80/regs.h"

typedef enum {
    CYCLE_FETCH,
    CYCLE_READ,
    CYCLE_WRITE,
    CYCLE_IDLE,
    CYCLE_IDLE_REFRESH,
    CYCLE_IN,
    CYCLE_OUT
} cycle_kind;

typedef struct {
    cycle_kind kind; /* an idle one is a single T-state */
    uint32_t start;
    uint16_t address, refresh; /* `refresh` is I and R as the cycle begins */
    uint8_t value;
} bus_cycle;

typedef struct {
    z80_regs cpu;
    core_notes notes;
    uint32_t tstate;
    uint16_t fetches;
    int port_value;               /* what every port reads as; -1 for its address's high byte */
    uint32_t int_from, int_until; /* INT is active in between */
    uint32_t nmi_at;              /* 0 for never */
    LIST(bus_cycle) cycles;
    uint8_t memory[0x10000];
} bare_z80;

/* Whole instructions, until that T-state is reached. */
void bare_z80_run(bare_z80 *z80, uint32_t until);

/* The path of a file of the public test data. If it is absent, the whole program ends as skipped.
 */
char *conformance_path(const char *name);

#endif
