/* Tells the steps of interrupt handlers from those of the program that they interrupt. On a ZX81
   the handlers are the display driver. */
#ifndef ZXGOLD_TRACE_SERVICE_H
#define ZXGOLD_TRACE_SERVICE_H

#include "base/compiler.h"
#include "z80/step.h"

typedef struct {
    bool is_zx81;
    bool settled; /* false while a ZX81's trace may have begun inside the driver */
    bool serving;
    uint16_t sp; /* as the interrupt found it */
    uint32_t frame;
} service_tracker;

static inline service_tracker service_start(bool is_zx81)
{
    return (service_tracker){.is_zx81 = is_zx81, .settled = !is_zx81};
}

bool service_follow_slowly(service_tracker *tracker, const z80_step *step);

/* Takes every step in turn, and says whether it is part of a handler. */
static inline bool service_follow(service_tracker *tracker, const z80_step *step)
{
    if (LIKELY(!(tracker->serving | tracker->is_zx81 | step->kind)))
        return false;
    return service_follow_slowly(tracker, step);
}

#endif
