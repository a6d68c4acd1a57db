/* A handler for every opcode, and the table of them. exec.inc includes this once for each tier:
   careful handlers serve any address, and clear ones only those where code_is_clear holds.

   A compiler copies all of an inlined function before it drops the branches that are not taken. So
   the large choices are made in macros, which shortens the build. */

/* clang-format off */
#define RUN_INSTRUCTION(group, opcode, ...) \
    BEGIN(c, group, opcode); \
    __VA_ARGS__; \
    FINISH(c)

#define FORECASTER(name, twin, port_kind, group, opcode, ...) \
    static CORE_HANDLER(TIER(name)) \
    { \
        RESUME(c, TIER_IS_CLEAR); \
        if (HAS_TWIN(TIER_IS_CLEAR, group, opcode) && \
            UNLIKELY(!FORECAST(c, group, opcode, port_kind))) { \
            if (USES_PORT(group, opcode)) \
                GO_TO(c, careful_##twin); \
            GO_TO(c, TIER(twin)); \
        } \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    }

/* forecast.inc says what the twin is for. */
#define HANDLER(name, group, opcode, ...) \
    [[gnu::noinline]] static CORE_HANDLER(TIER(twin_##name)) \
    { \
        RESUME(c, TIER_IS_CLEAR); \
        c->expects_waits = true; \
        RUN_INSTRUCTION(group, opcode, __VA_ARGS__); \
    } \
    FORECASTER(name, twin_##name, USUAL_PORT, group, opcode, __VA_ARGS__)

/* The names that opcodes.inc uses. */
#define FIELDS(y_digit, z_digit, is_indexed) \
    [[maybe_unused]] constexpr unsigned y = (y_digit); \
    [[maybe_unused]] constexpr unsigned z = (z_digit); \
    [[maybe_unused]] constexpr bool indexed = (is_indexed)

#define MAIN_HANDLER(name, group, x, y, z, ...) \
    HANDLER(name, group, 0##x##y##z, FIELDS(y, z, (group) == GROUP_INDEXED); __VA_ARGS__)

/* The compiler drops those that the table leaves out. */
#define OPCODE(x, y, z, ...) \
    MAIN_HANDLER(plain_##x##y##z, GROUP_PLAIN, x, y, z, __VA_ARGS__) \
    MAIN_HANDLER(indexed_##x##y##z, GROUP_INDEXED, x, y, z, __VA_ARGS__) \
    HANDLER(bits_##x##y##z, GROUP_BITS, 0##x##y##z, OP_BITS(c, 0##x##y##z, z)) \
    HANDLER(extended_##x##y##z, GROUP_EXTENDED, 0##x##y##z, OP_EXTENDED(c, x, y, z)) \
    HANDLER(indexed_bits_##x##y##z, GROUP_INDEXED_BITS, 0##x##y##z, op_bits_indexed(c, 0##x##y##z))
#include "z80/opcodes.inc"

#if !TIER_IS_CLEAR
#include "z80/shared_handlers.inc"
#endif

#if CORE_CACHES
HANDLER(delay_loop, GROUP_PLAIN, OPCODE_DJNZ, op_djnz_repeatedly(c))
HANDLER(endless_loop, GROUP_PLAIN, OPCODE_JR, op_jr_repeatedly(c))
#endif

/* NOLINTBEGIN(bugprone-branch-clone): the clear tier borrows some careful handlers */
static core_handler *const TIER(handlers)[GROUPS][256] = {
#define OPCODE(x, y, z, ...) \
    [GROUP_PLAIN][0##x##y##z] = IS_PREFIX(0##x##y##z) ? run_prefixed : TIER(plain_##x##y##z), \
    [GROUP_INDEXED][0##x##y##z] = IS_PREFIX(0##x##y##z) ? careful_lone_prefix : \
        USES_HL_##x(y, z) ? TIER(indexed_##x##y##z) : careful_needless_prefix, \
    [GROUP_BITS][0##x##y##z] = \
        TIER_IS_CLEAR || (x) == 0 ? TIER(bits_##x##y##z) : careful_any_bit_##z, \
    [GROUP_EXTENDED][0##x##y##z] = \
        IS_EXTENDED(0##x##y##z) ? TIER(extended_##x##y##z) : careful_unused_extended, \
    [GROUP_INDEXED_BITS][0##x##y##z] = \
        (z) == REG_MEMORY ? TIER(indexed_bits_##x##y##z) : careful_indexed_bits_copied,
#include "z80/opcodes.inc"
};
/* NOLINTEND(bugprone-branch-clone) */

#if CORE_CACHES
#include "z80/port_handlers.inc"
#endif
/* clang-format on */

#undef TIER
#undef TIER_IS_CLEAR
