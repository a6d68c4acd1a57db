#include "trace/service.h"

#include "z80/decode.h"

enum {
    ZX81_DISPLAY_ECHO = 0x8000, /* only the display file is executed from here up */
    ZX81_DRIVER_END = 0x0300,   /* the ROM's display and keyboard routines lie below */
    ZX81_ROM_ECHO = 0x2000,     /* where the built-in firmware runs most of them */
    LONGEST_SERVICE = 3,        /* frames; a handler that takes longer has become the program */
    MOST_DROPPED = 16,          /* bytes that a handler may leave the stack shorter by */
};

static bool ends_service(const service_tracker *tracker, const z80_step *step)
{
    if (step->frame - tracker->frame > LONGEST_SERVICE)
        return true;
    if ((uint16_t)(step->pair[Z80_SP] - tracker->sp) > MOST_DROPPED)
        return false;
    const z80_instruction decoded = z80_decode(step->bytes, step->length, step->pc);
    return decoded.flow == FLOW_RETURN || decoded.operand[0].kind == OPERAND_AT_PAIR;
}

bool service_follow_slowly(service_tracker *tracker, const z80_step *step)
{
    if (tracker->serving) {
        tracker->serving = !ends_service(tracker, step);
        return true;
    }
    if (step->kind != STEP_INSTRUCTION) {
        tracker->serving = true;
        tracker->sp = (uint16_t)(step->pair[Z80_SP] + 2);
        tracker->frame = step->frame;
        return true;
    }
    if (step->pc >= ZX81_DISPLAY_ECHO)
        return true;
    tracker->settled |= (step->pc & ~ZX81_ROM_ECHO) >= ZX81_DRIVER_END;
    return !tracker->settled;
}
