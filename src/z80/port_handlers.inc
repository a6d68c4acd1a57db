/* An opcode that uses a port has a handler for each of the other kinds of port too, with the same
   twin. handlers.inc includes this for each tier. */

/* clang-format off */
#define PORT_HANDLERS(kind, digits, ...) \
    FORECASTER(plain_##digits##_##kind, twin_plain_##digits, kind, GROUP_PLAIN, 0##digits, \
               enum { y = 0##digits >> 3 & 7, z = 0##digits & 7, indexed = false }; __VA_ARGS__) \
    FORECASTER(extended_##digits##_##kind, twin_extended_##digits, kind, GROUP_EXTENDED, \
               0##digits, op_extended(c, 0##digits))
#define OPCODE(x, y, z, ...) \
    PORT_HANDLERS(SECOND_PORT, x##y##z, __VA_ARGS__) PORT_HANDLERS(THIRD_PORT, x##y##z, __VA_ARGS__)
#include "z80/opcodes.inc"

/* By kind, from SECOND_PORT, and by opcode: none uses a port both with ED and without. */
static core_handler *const TIER(port_handlers)[2][256] = {
#define PORT_ENTRY(kind, digits) \
    [(kind) - SECOND_PORT][0##digits] = \
        USES_PORT(GROUP_PLAIN, 0##digits) ? TIER(plain_##digits##_##kind) : \
        USES_PORT(GROUP_EXTENDED, 0##digits) ? TIER(extended_##digits##_##kind) : NULL,
#define OPCODE(x, y, z, ...) PORT_ENTRY(SECOND_PORT, x##y##z) PORT_ENTRY(THIRD_PORT, x##y##z)
#include "z80/opcodes.inc"
};
/* clang-format on */
