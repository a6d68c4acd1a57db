#include "z80/regs.h"

#include <strings.h>

#include "base/compiler.h"

enum { FIELD_IM = Z80_PAIRS, FIELD_IFF1, FIELD_IFF2 };

typedef struct {
    const char *name;
    uint8_t field, shift;
    uint16_t most;
} named_register;

/* Add only at the end: recordings store a register's place in this table. */
static const named_register registers[] = {
    {"A", Z80_AF, 8, 0xFF},
    {"F", Z80_AF, 0, 0xFF},
    {"B", Z80_BC, 8, 0xFF},
    {"C", Z80_BC, 0, 0xFF},
    {"D", Z80_DE, 8, 0xFF},
    {"E", Z80_DE, 0, 0xFF},
    {"H", Z80_HL, 8, 0xFF},
    {"L", Z80_HL, 0, 0xFF},
    {"I", Z80_IR, 8, 0xFF},
    {"R", Z80_IR, 0, 0xFF},
    {"IXH", Z80_IX, 8, 0xFF},
    {"IXL", Z80_IX, 0, 0xFF},
    {"IYH", Z80_IY, 8, 0xFF},
    {"IYL", Z80_IY, 0, 0xFF},
    {"AF", Z80_AF, 0, 0xFFFF},
    {"BC", Z80_BC, 0, 0xFFFF},
    {"DE", Z80_DE, 0, 0xFFFF},
    {"HL", Z80_HL, 0, 0xFFFF},
    {"IX", Z80_IX, 0, 0xFFFF},
    {"IY", Z80_IY, 0, 0xFFFF},
    {"SP", Z80_SP, 0, 0xFFFF},
    {"PC", Z80_PC, 0, 0xFFFF},
    {"AF'", Z80_AF_ALT, 0, 0xFFFF},
    {"BC'", Z80_BC_ALT, 0, 0xFFFF},
    {"DE'", Z80_DE_ALT, 0, 0xFFFF},
    {"HL'", Z80_HL_ALT, 0, 0xFFFF},
    {"MEMPTR", Z80_MEMPTR, 0, 0xFFFF},
    {"IM", FIELD_IM, 0, 2},
    {"IFF1", FIELD_IFF1, 0, 1},
    {"IFF2", FIELD_IFF2, 0, 1},
};

int z80_register_count(void)
{
    return (int)COUNT_OF(registers);
}

int z80_register_find(const char *name)
{
    for (int id = 0; id < z80_register_count(); id++)
        if (strcasecmp(name, registers[id].name) == 0)
            return id;
    return -1;
}

const char *z80_register_name(int id)
{
    return registers[id].name;
}

unsigned z80_register_most(int id)
{
    return registers[id].most;
}

unsigned z80_register_get(const z80_regs *cpu, int id)
{
    const named_register *named = &registers[id];
    switch (named->field) {
    case FIELD_IM: return cpu->im;
    case FIELD_IFF1: return cpu->iff1;
    case FIELD_IFF2: return cpu->iff2;
    default: return (unsigned)(cpu->pair[named->field] >> named->shift) & named->most;
    }
}

void z80_register_set(z80_regs *cpu, int id, unsigned value)
{
    const named_register *named = &registers[id];
    const unsigned mask = (unsigned)named->most << named->shift;
    switch (named->field) {
    case FIELD_IM: cpu->im = (uint8_t)MIN(value, 2); break;
    case FIELD_IFF1: cpu->iff1 = value; break;
    case FIELD_IFF2: cpu->iff2 = value; break;
    default:
        cpu->pair[named->field] =
            (uint16_t)((cpu->pair[named->field] & ~mask) | ((value << named->shift) & mask));
    }
    if (named->field == Z80_PC)
        cpu->halted = false;
}
