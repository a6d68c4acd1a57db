/* What a ZX81 has besides its CPU and memory. Times are T-states of the current frame. */
#ifndef ZXGOLD_MACHINE_ZX81_STATE_H
#define ZXGOLD_MACHINE_ZX81_STATE_H

#include <stdint.h>

/* The television that the ULA's signal feeds. */
typedef struct {
    int32_t line_began; /* at the last line sync */
    uint32_t line;      /* since this picture began */
    int32_t began_at;   /* when that was */
    uint32_t began_in;  /* and in which frame */
    bool locked;        /* this picture began with a VSYNC */
    bool custom;        /* some of it came from outside the display file, as hi-res does */
    bool shown_synced;  /* the same two for the last whole picture */
    bool shown_custom;
} zx81_television;

typedef struct {
    uint16_t address_mask[4]; /* by A15 and A14: from an address to its place in memory */

    int32_t next_hsync; /* the first that has not been acted on */
    int32_t hsync_ends; /* the one before it */
    int32_t vsync_began;
    uint8_t line_counter;
    bool vsync, nmi_on, nmi_pending;

    /* LD R,A leaves the old R on the bus: its value, and the M1 count at which that happened. */
    bool r_loaded;
    uint8_t old_r;
    uint16_t r_loaded_at;

    uint16_t usr_sp; /* SP once the running USR has returned; 0 if none is running */
    zx81_television tv;
} zx81_state;

#endif
