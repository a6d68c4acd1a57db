/* The run loop, made from the opcode map for the bus and observers included before it (see
   z80/core.h). Each opcode's code ends in its own jump to the next, which hosts predict far better
   than one shared jump. */
#include "z80/flags.h"

#include "z80/cycles.inc"

#include "z80/alu.inc"

#include "z80/ops_main.inc"

#include "z80/ops_bits.inc"
#include "z80/ops_extended.inc"

/* The opcodes that a DD or FD prefix changes. Only these get a second, indexed copy. */
#define NAMES_HL(reg) ((reg) >= REG_H && (reg) <= REG_MEMORY)
#define USES_HL_0(y, z) ((z) == 1 ? (y) % 2 || (y) == 4 : (z) > 1 && (z) < 7 && NAMES_HL(y))
#define USES_HL_1(y, z) (NAMES_HL(y) || NAMES_HL(z))
#define USES_HL_2(y, z) NAMES_HL(z)
#define USES_HL_3(y, z)                                                                            \
    ((y) == 4 ? (z) % 2 : (z) == 1 ? (y) == 5 || (y) == 7 : 8 * (y) + (z) == 013)

#define INDEX_PREFIX(index)                                                                        \
    if (op_index_prefix(c, index))                                                                 \
    goto *indexed_code[cycle_fetch_in_place(c)]

#define RUN_AND_GO_ON(y_digit, z_digit, is_indexed, ...)                                           \
    {                                                                                              \
        enum { y = (y_digit), z = (z_digit), indexed = (is_indexed) };                             \
        c->pc++;                                                                                   \
        __VA_ARGS__;                                                                               \
        observe_end(c);                                                                            \
        if (UNLIKELY(c->clock >= c->notes->limit))                                                 \
            goto boundary;                                                                         \
        if (UNLIKELY(bus_is_marked(c)))                                                            \
            goto carefully;                                                                        \
        observe_begin(c, STEP_INSTRUCTION);                                                        \
        goto *plain_code[observed(c, bus_fetch_unmarked(c, core_pc(c)))];                          \
    }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" /* labels as values */

/* Runs whole instructions until T-state `until` is reached or the bus stops it. The 16-bit M1
   count must not overflow on the way. */
/* NOLINTNEXTLINE(readability-function-size) */
static void core_run(void *owner, uint32_t until)
{
    /* clang-format off */
    static const void *const plain_code[256] = {
#define OPCODE(x, y, z, ...) [0##x##y##z] = &&plain_##x##y##z,
#include "z80/opcodes.inc"
    };
    static const void *const indexed_code[256] = {
#define OPCODE(x, y, z, ...) \
    [0##x##y##z] = USES_HL_##x(y, z) ? &&indexed_##x##y##z : &&plain_##x##y##z,
#include "z80/opcodes.inc"
    };
    /* clang-format on */
    core state = {0};
    core *const c = &state;
    host_enter(c, owner);

boundary:
    while (c->clock < until && !bus_stopped(c)) {
        const bool nmi = bus_nmi(c);
        if (nmi || (c->cpu->iff1 && c->notes->ei != core_fetches(c) && bus_int(c))) {
            op_interrupt(c, nmi);
            continue;
        }
        const size_t event = bus_next_event(c);
        c->notes->limit = MIN(until, event);
        if (!c->cpu->halted)
            goto carefully;
        bus_halt(c);
    }
    host_leave(c);
    return;

carefully:
    if (!bus_may_start(c))
        goto boundary;
    observe_begin(c, STEP_INSTRUCTION);
    goto *plain_code[cycle_fetch_in_place(c)];

    /* clang-format off */
#define OPCODE(x, y, z, ...) \
    indexed_##x##y##z: if (USES_HL_##x(y, z)) RUN_AND_GO_ON(y, z, true, __VA_ARGS__) \
    plain_##x##y##z: RUN_AND_GO_ON(y, z, false, __VA_ARGS__)
#include "z80/opcodes.inc"
    /* clang-format on */
}

#pragma GCC diagnostic pop
