/* An opcode that uses a port has a handler for each of the other kinds of port too, with the same
   twin. handlers.inc includes this for each tier. */

/* clang-format off */
#define IN_AND_OUT(EACH, x, y, z_in, z_out) \
    EACH(extended, GROUP_EXTENDED, x, y, z_in, OP_EXTENDED(c, x, y, z_in)) \
    EACH(extended, GROUP_EXTENDED, x, y, z_out, OP_EXTENDED(c, x, y, z_out))
#define PORT_OPCODES(EACH) \
    EACH(plain, GROUP_PLAIN, 3, 2, 3, op_out_a(c)) EACH(plain, GROUP_PLAIN, 3, 3, 3, op_in_a(c)) \
    IN_AND_OUT(EACH, 1, 0, 0, 1) IN_AND_OUT(EACH, 1, 1, 0, 1) IN_AND_OUT(EACH, 1, 2, 0, 1) \
    IN_AND_OUT(EACH, 1, 3, 0, 1) IN_AND_OUT(EACH, 1, 4, 0, 1) IN_AND_OUT(EACH, 1, 5, 0, 1) \
    IN_AND_OUT(EACH, 1, 6, 0, 1) IN_AND_OUT(EACH, 1, 7, 0, 1) IN_AND_OUT(EACH, 2, 4, 2, 3) \
    IN_AND_OUT(EACH, 2, 5, 2, 3) IN_AND_OUT(EACH, 2, 6, 2, 3) IN_AND_OUT(EACH, 2, 7, 2, 3)

#define PORT_HANDLERS(name, group, x, y, z, ...) \
    FORECASTER(second_##x##y##z, twin_##name##_##x##y##z, SECOND_PORT, group, 0##x##y##z, \
               __VA_ARGS__) \
    FORECASTER(third_##x##y##z, twin_##name##_##x##y##z, THIRD_PORT, group, 0##x##y##z, \
               __VA_ARGS__)
PORT_OPCODES(PORT_HANDLERS)

/* By opcode, as none uses a port both with ED and without; and by kind, from SECOND_PORT. */
#define PORT_ENTRY(name, group, x, y, z, ...) \
    [0##x##y##z] = {TIER(second_##x##y##z), TIER(third_##x##y##z)},
static core_handler *const TIER(port_handlers)[256][2] = {PORT_OPCODES(PORT_ENTRY)};
/* clang-format on */
