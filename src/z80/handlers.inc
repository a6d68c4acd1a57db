/* A handler for every opcode, and the table of them. exec.inc includes this once for each tier:
   careful handlers serve any address, and clear ones only those where code_is_clear holds. */

/* clang-format off */
#define RUN_INSTRUCTION(group, opcode, ...) \
    begin_instruction(c, group, opcode); \
    __VA_ARGS__; \
    FINISH(c)

#undef HANDLER
#if TIER_IS_CLEAR
/* Most words need none of the care that a bus takes over a byte. The handler asks once, before it
   has changed anything, and if in doubt leaves the instruction to a twin. */
#define HANDLER(name, group, opcode, ...) \
    static NO_INLINE int bytewise_##name(CORE_PARAMETERS) \
    { \
        RESUME(c, true); \
        c->expects_waits = true; \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    } \
    static int clear_##name(CORE_PARAMETERS) \
    { \
        RESUME(c, true); \
        c->word_is_clear = MOVES_WORD(group, opcode); \
        if (MOVES_WORD(group, opcode) && \
            UNLIKELY(!bus_word_is_clear(c, address_of_word(c, group, opcode)))) \
            GO_TO(c, bytewise_##name); \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    }
#else
#define HANDLER(name, group, opcode, ...) \
    static int careful_##name(CORE_PARAMETERS) \
    { \
        RESUME(c, false); \
        c->expects_waits = CORE_CACHES; \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    }
#endif

#define MAIN_HANDLER(name, group, x, y_digit, z_digit, ...) \
    HANDLER(name, group, 0##x##y_digit##z_digit, \
            enum { y = (y_digit), z = (z_digit), indexed = (group) == GROUP_INDEXED }; __VA_ARGS__)

/* The compiler drops those that the table leaves out. */
#define OPCODE(x, y, z, ...) \
    MAIN_HANDLER(plain_##x##y##z, GROUP_PLAIN, x, y, z, __VA_ARGS__) \
    MAIN_HANDLER(indexed_##x##y##z, GROUP_INDEXED, x, y, z, __VA_ARGS__) \
    HANDLER(bits_##x##y##z, GROUP_BITS, 0##x##y##z, op_bits(c, 0##x##y##z)) \
    HANDLER(extended_##x##y##z, GROUP_EXTENDED, 0##x##y##z, op_extended(c, 0##x##y##z)) \
    HANDLER(indexed_bits_##x##y##z, GROUP_INDEXED_BITS, 0##x##y##z, op_bits_indexed(c, 0##x##y##z))
#include "z80/opcodes.inc"

/* Undocumented opcodes share a handler for each kind. */
#if !TIER_IS_CLEAR
HANDLER(unused_extended, GROUP_EXTENDED, bus_opcode(c, core_after_pc(c, 1)), (void)c)
HANDLER(copying_bits, GROUP_INDEXED_BITS, 0, op_bits_indexed(c, bus_peek(c, core_after_pc(c, 1))))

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

#define NAMES_HL(reg) ((reg) >= REG_H && (reg) <= REG_MEMORY)
#define USES_HL_0(y, z) ((z) == 1 ? (y) % 2 || (y) == 4 : (z) > 1 && (z) < 7 && NAMES_HL(y))
#define USES_HL_1(y, z) (NAMES_HL(y) || NAMES_HL(z))
#define USES_HL_2(y, z) NAMES_HL(z)
#define USES_HL_3(y, z) ((y) == 4 ? (z) % 2 : (z) == 1 && ((y) == 5 || (y) == 7))

static core_handler *const TIER(handlers)[GROUPS][256] = {
#define OPCODE(x, y, z, ...) \
    [GROUP_PLAIN][0##x##y##z] = IS_PREFIX(0##x##y##z) ? run_prefixed : TIER(plain_##x##y##z), \
    [GROUP_INDEXED][0##x##y##z] = IS_PREFIX(0##x##y##z) ? careful_lone_prefix : \
        USES_HL_##x(y, z) ? TIER(indexed_##x##y##z) : careful_indexed_##x##y##z, \
    [GROUP_BITS][0##x##y##z] = TIER(bits_##x##y##z), \
    [GROUP_EXTENDED][0##x##y##z] = \
        IS_EXTENDED(0##x##y##z) ? TIER(extended_##x##y##z) : careful_unused_extended, \
    [GROUP_INDEXED_BITS][0##x##y##z] = \
        (z) == REG_MEMORY ? TIER(indexed_bits_##x##y##z) : careful_copying_bits,
#include "z80/opcodes.inc"
};
/* clang-format on */

#undef TIER
#undef TIER_IS_CLEAR
