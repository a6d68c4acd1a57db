/* The run loop, for the bus and observers included before it (see z80/core.h). Each opcode has a
   function of its own, its handler, which ends by jumping to the next one's. Hosts predict these
   jumps far better than one shared jump, and compilers do their best on small functions. */
#include "z80/flags.h"

#include "z80/cycles.inc"

#include "z80/alu.inc"

#include "z80/ops_main.inc"

#include "z80/ops_bits.inc"
#include "z80/ops_extended.inc"

#include "z80/dispatch.inc"
#include "z80/forecast.inc"

#define TIER(name) careful_##name
#define TIER_IS_CLEAR 0
#include "z80/handlers.inc"

#if CORE_CACHES
#define TIER(name) clear_##name
#define TIER_IS_CLEAR 1
#include "z80/handlers.inc"
#endif

static CORE_HANDLER(run_prefixed)
{
    RESUME(c, false);
    const opcode_key key = opcode_key_at_pc(c);
    GO_TO(c, careful_handlers[key.group][key.opcode]);
}

static CORE_HANDLER(run_marked)
{
    RESUME(c, false);
    if (!bus_may_start(c))
        GO_TO(c, park);
    GO_TO(c, careful_handlers[GROUP_PLAIN][bus_opcode(c, c->pc)]);
}

FORCE_INLINE void run_to_limit(core *c, void *owner)
{
#if CORE_CACHES
    bus_handler(c)(ARGUMENTS_OF(c));
#else
    run_marked(ARGUMENTS_OF(c));
#endif
    core_unpark(c);
}

/* Runs whole instructions until T-state `until` is reached or the bus stops it. The 16-bit M1
   count must not overflow on the way. */
static void core_run(void *owner, uint32_t until)
{
    core state = {.home = SIZE_MAX};
    core *const c = &state;
    host_bind(c, owner);
    host_enter(c);
    while (c->clock < until && !bus_stopped(c)) {
        const bool nmi = bus_nmi(c);
        if (nmi || (c->cpu->iff1 && c->notes->ei != c->clock && bus_int(c))) {
            op_interrupt(c, nmi);
            continue;
        }
        const size_t event = bus_next_event(c);
        c->notes->limit = MIN(until, event);
        if (c->cpu->halted)
            bus_halt(c);
        else
            run_to_limit(c, owner);
    }
    host_leave(c);
}
