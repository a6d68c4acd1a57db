/* A handler for every opcode, and the table of them. exec.inc includes this once for each tier:
   careful handlers serve any address, and clear ones only those where code_is_clear holds. */

/* clang-format off */
#define RUN_INSTRUCTION(group, opcode, ...) \
    begin_instruction(c, group, opcode); \
    __VA_ARGS__; \
    FINISH(c)

#define FORECASTER(name, twin, port_kind, group, opcode, ...) \
    static int TIER(name)(CORE_PARAMETERS) \
    { \
        RESUME(c, TIER_IS_CLEAR); \
        if (HAS_TWIN(TIER_IS_CLEAR, group, opcode) && \
            UNLIKELY(!forecast(c, group, opcode, port_kind))) \
            GO_TO(c, TIER(twin)); \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    }

/* forecast.inc says what the twin is for. */
#define HANDLER(name, group, opcode, ...) \
    static NO_INLINE int TIER(twin_##name)(CORE_PARAMETERS) \
    { \
        RESUME(c, TIER_IS_CLEAR); \
        c->expects_waits = true; \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    } \
    FORECASTER(name, twin_##name, USUAL_PORT, group, opcode, __VA_ARGS__)

#define MAIN_HANDLER(name, group, x, y_digit, z_digit, ...) \
    HANDLER(name, group, 0##x##y_digit##z_digit, \
            enum { y = (y_digit), z = (z_digit), indexed = (group) == GROUP_INDEXED }; __VA_ARGS__)

/* The compiler drops those that the table leaves out. */
#define OPCODE(x, y, z, ...) \
    MAIN_HANDLER(plain_##x##y##z, GROUP_PLAIN, x, y, z, __VA_ARGS__) \
    MAIN_HANDLER(indexed_##x##y##z, GROUP_INDEXED, x, y, z, __VA_ARGS__) \
    HANDLER(bits_##x##y##z, GROUP_BITS, 0##x##y##z, op_bits(c, 0##x##y##z)) \
    HANDLER(extended_##x##y##z, GROUP_EXTENDED, 0##x##y##z, op_extended(c, 0##x##y##z)) \
    HANDLER(indexed_bits_##x##y##z, GROUP_INDEXED_BITS, 0##x##y##z, \
            op_bits_indexed(c, (z) == REG_MEMORY ? 0##x##y##z : 0##x##y##0 | copy_target(c)))
#include "z80/opcodes.inc"

#if !TIER_IS_CLEAR
static int careful_unused_extended(CORE_PARAMETERS)
{
    RESUME(c, false);
    RUN_INSTRUCTION(GROUP_EXTENDED, bus_opcode(c, core_after_pc(c, 1)), (void)c);
}

static int careful_lone_prefix(CORE_PARAMETERS)
{
    RESUME(c, false);
    observe_begin(c, STEP_INSTRUCTION);
    op_lone_prefix(c);
    FINISH(c);
}
#endif

#if CORE_CACHES
HANDLER(delay_loop, GROUP_PLAIN, OPCODE_DJNZ, op_djnz_repeatedly(c))
#endif

/* The opcodes that a DD or FD prefix changes. */
#define NAMES_HL(reg) ((reg) >= REG_H && (reg) <= REG_MEMORY)
#define USES_HL_0(y, z) ((z) == 1 ? (y) % 2 || (y) == 4 : (z) > 1 && (z) < 7 && NAMES_HL(y))
#define USES_HL_1(y, z) (NAMES_HL(y) || NAMES_HL(z))
#define USES_HL_2(y, z) NAMES_HL(z)
#define USES_HL_3(y, z) ((y) == 4 ? (z) % 2 : (z) == 1 && ((y) == 5 || (y) == 7))

/* NOLINTBEGIN(bugprone-branch-clone): the clear tier borrows some careful handlers */
static core_handler *const TIER(handlers)[GROUPS][256] = {
#define OPCODE(x, y, z, ...) \
    [GROUP_PLAIN][0##x##y##z] = IS_PREFIX(0##x##y##z) ? run_prefixed : TIER(plain_##x##y##z), \
    [GROUP_INDEXED][0##x##y##z] = IS_PREFIX(0##x##y##z) ? careful_lone_prefix : \
        USES_HL_##x(y, z) ? TIER(indexed_##x##y##z) : careful_indexed_##x##y##z, \
    [GROUP_BITS][0##x##y##z] = TIER(bits_##x##y##z), \
    [GROUP_EXTENDED][0##x##y##z] = \
        IS_EXTENDED(0##x##y##z) ? TIER(extended_##x##y##z) : careful_unused_extended, \
    [GROUP_INDEXED_BITS][0##x##y##z] = \
        (z) == REG_MEMORY ? TIER(indexed_bits_##x##y##z) : careful_indexed_bits_##x##y##0,
#include "z80/opcodes.inc"
};
/* NOLINTEND(bugprone-branch-clone) */

#if CORE_CACHES
#include "z80/port_handlers.inc"
#endif
/* clang-format on */

#undef TIER
#undef TIER_IS_CLEAR
