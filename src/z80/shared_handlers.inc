/* Careful handlers that each serve many seldom used opcodes, which keeps the build short. */

/* clang-format off */
/* The opcodes that a DD or FD prefix changes. */
#define NAMES_HL(reg) ((reg) >= REG_H && (reg) <= REG_MEMORY)
#define USES_HL_0(y, z) ((z) == 1 ? (y) % 2 || (y) == 4 : (z) > 1 && (z) < 7 && NAMES_HL(y))
#define USES_HL_1(y, z) (NAMES_HL(y) || NAMES_HL(z))
#define USES_HL_2(y, z) NAMES_HL(z)
#define USES_HL_3(y, z) ((y) == 4 ? (z) % 2 : (z) == 1 && ((y) == 5 || (y) == 7))

/* DD or FD, and any other opcode. */
/* NOLINTNEXTLINE(readability-function-size) */
static CORE_HANDLER(careful_needless_prefix)
{
    RESUME(c, false);
    const unsigned opcode = bus_opcode(c, core_after_pc(c, 1));
    BEGIN(c, GROUP_INDEXED, opcode);
    switch (opcode) {
#define OPCODE(x, y, z, ...) \
    case 0##x##y##z: if (!USES_HL_##x(y, z)) { FIELDS(y, z, false); __VA_ARGS__; } break;
#include "z80/opcodes.inc"
    default: unreachable();
    }
    FINISH(c);
}

static CORE_HANDLER(careful_lone_prefix)
{
    RESUME(c, false);
    observe_begin(c, STEP_INSTRUCTION);
    op_lone_prefix(c);
    FINISH(c);
}

static CORE_HANDLER(careful_unused_extended)
{
    RESUME(c, false);
    RUN_INSTRUCTION(GROUP_EXTENDED, bus_opcode(c, core_after_pc(c, 1)), (void)c);
}

/* DD CB or FD CB, and an opcode that names a register. */
static CORE_HANDLER(careful_indexed_bits_copied)
{
    RESUME(c, false);
    const unsigned opcode = bus_peek(c, core_after_pc(c, 3));
    RUN_INSTRUCTION(GROUP_INDEXED_BITS, opcode, op_bits_indexed(c, opcode));
}

/* BIT, RES and SET on that register. */
#define ANY_BIT(z) \
    static CORE_HANDLER(careful_any_bit_##z) \
    { \
        RESUME(c, false); \
        const unsigned opcode = bus_opcode(c, core_after_pc(c, 1)); \
        ASSUME(opcode >= 0x40); \
        RUN_INSTRUCTION(GROUP_BITS, opcode, OP_BITS(c, opcode, z)); \
    }
ANY_BIT(0) ANY_BIT(1) ANY_BIT(2) ANY_BIT(3) ANY_BIT(4) ANY_BIT(5) ANY_BIT(6) ANY_BIT(7)
    /* clang-format on */
