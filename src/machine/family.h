/* What a kind of machine supplies to machine.c. Nothing outside src/machine needs this. */
#ifndef ZXGOLD_MACHINE_FAMILY_H
#define ZXGOLD_MACHINE_FAMILY_H

#include "machine/machine.h"

enum { NOWHERE = -1 };

struct machine_family {
    /* Fills model->rom_size bytes. */
    void (*built_in_rom)(const machine_model *model, uint8_t *image);

    /* On a zeroed machine: sets up memory, the family's marks and tables. */
    void (*power_on)(machine *m, const firmware *rom);

    /* Rebuilds what is derived from the state. May be nullptr. */
    void (*state_changed)(machine *m);

    /* Runs m->loop until T-state `until`, or until it sets bits in m->stop. It also returns, with
       STOP_ARRIVAL, when PC is on one of MARK_ARRIVALS and state.arrived is not set. */
    void (*run)(machine *m, uint32_t until);

    /* PC has arrived on a MARK_TRAP. Gives machine_stop bits. If it moves PC it must also let
       some time pass, and nothing is then taken to have arrived. */
    unsigned (*trap)(machine *m);

    /* After a loop returned with STOP_ATTENTION, for work that cannot be done inside an
       instruction. Gives machine_stop bits. May be nullptr. */
    unsigned (*attend)(machine *m);

    /* state.now.tstate has reached the frame's length and is about to be wound back by it.
       Gives machine_stop bits, such as STOP_LOCKED. */
    unsigned (*end_frame)(machine *m);

    /* state.now is about to jump to `tstate` of frame 0. May be nullptr. */
    void (*restart_clock)(machine *m, uint32_t tstate);

    /* The offset in state.memory; for writing, NOWHERE if there is no RAM there. */
    int32_t (*locate)(const machine *m, place where, bool writing);

    /* That byte of state.memory is about to be changed from outside. May be nullptr. */
    void (*before_poke)(machine *m, uint32_t offset);

    /* Those addresses are about to get one of MARK_ARRIVALS. May be nullptr. */
    void (*before_marking)(machine *m, uint16_t first, uint32_t count);

    void (*draw_memory)(const machine *m, picture *out);
    void (*read_text)(const machine *m, screen_text *out);
    bool (*pixel)(const machine *m, unsigned x, unsigned y);
    bool (*cell_place)(const machine *m, unsigned row, unsigned column,
                       place *out); /* or nullptr */

    /* For STOP_BASIC_ERROR, STOP_UNSUPPORTED and STOP_DESYNC. */
    void (*describe_fault)(const machine *m, machine_stop fault, buffer *out);

    /* For every part but PART_CPU. */
    uint64_t (*digest_part)(const machine *m, machine_part part);
};

/* While this holds, playback_run stands in for the Spectrum's loops. */
static inline bool playback_is_running(const machine *m)
{
    return m->recording && !m->state.played.lost &&
           m->state.played.frame < m->recording->frames.count;
}

void playback_run(machine *m, uint32_t until);

/* Between the loops and machine_run only. */
enum { STOP_ARRIVAL = 1 << 16, STOP_ATTENTION = 1 << 17, STOP_CACHE = 1 << 18 };

#endif
