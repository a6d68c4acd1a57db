/* What a Spectrum has besides its CPU and memory. */
#ifndef ZXGOLD_MACHINE_SPECTRUM_STATE_H
#define ZXGOLD_MACHINE_SPECTRUM_STATE_H

#include <stdint.h>

enum { SPECTRUM_BANK_SIZE = 0x4000, SPECTRUM_BANKS = 8, AY_REGISTERS = 16 };

enum { ULA_BORDER = 0x07, ULA_MIC = 0x08, ULA_SPEAKER = 0x10 };
enum { PAGING_BANK = 0x07, PAGING_SCREEN = 0x08, PAGING_ROM = 0x10, PAGING_LOCK = 0x20 };

/* The place on the tape. The motor runs only while a program listens to the EAR bit. */
typedef struct {
    uint32_t block, pulse;   /* the pulse that is next to begin */
    uint32_t pulse_left;     /* T-states left of the one before it */
    uint64_t last_read;      /* when port FE was last read, in T-states since frame 0 */
    uint32_t reads;          /* of port FE in this frame */
    uint16_t reader;         /* the address after the instruction that is polling it */
    uint16_t deaf_reader;    /* one that proved to ignore the EAR bit */
    uint16_t hearing_reader; /* and one that proved to act on it */
    bool playing, level;
} tape_deck;

typedef struct {
    uint8_t ula_out;     /* last written to port FE */
    uint8_t paging;      /* last written to port 7FFD; 0 without one */
    uint8_t flash_phase; /* frames, modulo 32 */
    uint8_t ay_selected;
    uint8_t ay[AY_REGISTERS];
    tape_deck deck;
} spectrum_state;

/* Where a RAM bank lies in machine_state.memory. The BASIC ROM and banks 5, 2 and 0 come first,
   so that a machine without paging needs no map. The 128K's editor ROM comes last. */
static inline uint32_t spectrum_bank_offset(unsigned bank)
{
    static const uint8_t slot[SPECTRUM_BANKS] = {3, 4, 2, 5, 6, 1, 7, 8};
    return (uint32_t)slot[bank] * SPECTRUM_BANK_SIZE;
}

enum {
    SPECTRUM_EDITOR_ROM_OFFSET = 9 * SPECTRUM_BANK_SIZE,
    SPECTRUM_MOST_MEMORY = 10 * SPECTRUM_BANK_SIZE,
};

#endif
