/* The calls and interrupts that have not returned yet. It follows SP, so a routine that drops its
   return address or resets the stack leaves nothing stale for long. */
#ifndef ZXGOLD_Z80_CALL_STACK_H
#define ZXGOLD_Z80_CALL_STACK_H

#include <stdint.h>
#include <string.h>

enum { CALL_STACK_DEPTH = 32 }; /* the innermost are kept */

typedef struct {
    uint16_t site;   /* the CALL or RST, or the instruction that an interrupt put off */
    uint16_t target; /* the routine */
    uint16_t sp;     /* where the return address is */
    bool interrupt;
} call_frame;

typedef struct {
    uint32_t depth;
    call_frame frames[CALL_STACK_DEPTH]; /* outermost first */
} call_stack;

/* After a return: drops the calls whose return addresses now lie below SP. */
static inline void call_stack_unwind(call_stack *calls, uint16_t sp)
{
    while (calls->depth && (int16_t)(sp - calls->frames[calls->depth - 1].sp) > 0)
        calls->depth--;
}

static inline void call_stack_enter(call_stack *calls, call_frame frame)
{
    call_stack_unwind(calls, (uint16_t)(frame.sp + 2));
    if (calls->depth == CALL_STACK_DEPTH)
        memmove(calls->frames, calls->frames + 1, --calls->depth * sizeof frame);
    calls->frames[calls->depth++] = frame;
}

#endif
