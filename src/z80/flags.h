/* The flags that follow from a result alone. */
#ifndef ZXGOLD_Z80_FLAGS_H
#define ZXGOLD_Z80_FLAGS_H

#include <stdint.h>

typedef struct {
    uint8_t sz53c[512];  /* by a 9-bit sum or difference */
    uint8_t c53h[512];   /* the same, where H is its bit 4 */
    uint8_t hvn[2][512]; /* of a sum or difference, by the carries into each bit */
    uint8_t sz53p[256], sz53ph[256];
    uint8_t inc[256], dec[256]; /* all but carry */
} z80_flag_tables;

extern const z80_flag_tables z80_flags;

#endif
