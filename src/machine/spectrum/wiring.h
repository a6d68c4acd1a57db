/* The tables that a Spectrum's run loops look things up in. None is part of its state. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_WIRING_H
#define ZXGOLD_MACHINE_SPECTRUM_WIRING_H

#include "machine/spectrum/state.h"
#include "z80/notes.h"

enum { MACHINE_MOST_TSTATES = 72000 }; /* the longest frame, and the instruction that overruns it */

/* A T-state's phase is its place in a picture line, from PHASE_LEAD before the ULA starts to fetch;
   it is 0 wherever no run of internal T-states can be held up. */
enum { LINE_FETCH_TSTATES = 128 }; /* of each picture line, in which the ULA reads the screen */
enum { LONGEST_IDLE = 7, PHASE_LEAD = 8, PHASES = PHASE_LEAD + LINE_FETCH_TSTATES };

/* What is special about a byte of machine_state.memory. */
typedef enum {
    TRAIT_CONTENDED = 1 << 0,
    TRAIT_READ_ONLY = 1 << 1,
    TRAIT_BANK_END = 1 << 2,  /* the last of its bank */
    TRAIT_DECODED = 1 << 3,   /* a handler in the code cache was chosen by its value */
    TRAIT_REWRITTEN = 1 << 4, /* it was so, and then the program wrote to it */

    /* Only the handler that starts at such a byte depends on it, and a write replaces that handler
       without ending the run. The next byte after a bank's end may be in any other bank. */
    TRAITS_FOLLOWED = TRAIT_REWRITTEN | TRAIT_BANK_END,
} memory_trait;

typedef struct {
    uint32_t int_ends;  /* INT is raised until this T-state */
    bool reads_are_fed; /* by a tape or a recording, as this run began */
    bool has_paged;     /* some address has not been its own offset, since frame 0 */
    bool is_128k;       /* model->paged, one load nearer */

    /* By quarter of the address space. A shift, plus an address there, is its offset in memory. */
    bool slot_is_contended[4];
    size_t slot_shift[4];
    size_t code_shift; /* of the slot where the running instruction began */

    /* Where a line's pixels and its attributes lie in the screen, by when their fetching starts. */
    uint16_t rows_fetched[MACHINE_MOST_TSTATES / LINE_FETCH_TSTATES][2];

    uint8_t port_delay[2][2][PHASES]; /* by whether its address is contended, and then its bit 0 */
    uint8_t idle_delay[LONGEST_IDLE + 1][PHASES]; /* contention, by length and phase */
    uint8_t delay[MACHINE_MOST_TSTATES];          /* and of a single cycle, by T-state */
    uint8_t phase[MACHINE_MOST_TSTATES];
    uint8_t traits[SPECTRUM_MOST_MEMORY + 1]; /* by offset; they may be read two at a time */
} spectrum_wiring;

enum { CACHE_PAGE_SIZE = 256 };

/* The handler for the instruction at each offset in memory, found when it first runs. */
typedef struct {
    core_handler *undecoded; /* the last loop's, which stands wherever none is known */
    bool stale;              /* memory or marks have changed unseen */
    bool refresh_is_clear; /* I does not point at contended memory; if it does, no code is clear */
    bool has_slow_code;    /* for a reason that may have passed */
    uint32_t emptied_in;   /* the frame */
    uint32_t rewritten;    /* the offset of a TRAIT_DECODED that was just written to, or 0 */
    core_handler *const *by_first_byte; /* for TRAITS_FOLLOWED: they are right at any address */
    bool page_used[SPECTRUM_MOST_MEMORY / CACHE_PAGE_SIZE];
    core_handler *handlers[SPECTRUM_MOST_MEMORY];
} code_cache;

#endif
