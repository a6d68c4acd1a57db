/* Where and when: an address that may name its bank, and a moment of a run. */
#ifndef ZXGOLD_MACHINE_PLACE_H
#define ZXGOLD_MACHINE_PLACE_H

#include <stdint.h>

enum { BANK_ANY = -1 }; /* whatever is paged in */

typedef struct {
    uint16_t address;
    int8_t bank; /* 0 to 7 for a RAM bank at $C000 of a 128K, or BANK_ANY */
} place;

static inline place place_at(uint16_t address)
{
    return (place){.address = address, .bank = BANK_ANY};
}

static inline bool place_equal(place left, place right)
{
    return left.address == right.address && left.bank == right.bank;
}

typedef struct {
    uint32_t frame, tstate;
} moment;

static inline bool moment_equal(moment left, moment right)
{
    return left.frame == right.frame && left.tstate == right.tstate;
}

static inline bool moment_before(moment left, moment right)
{
    return left.frame != right.frame ? left.frame < right.frame : left.tstate < right.tstate;
}

#endif
