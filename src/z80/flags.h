/* The flags that follow from a result alone. */
#ifndef ZXGOLD_Z80_FLAGS_H
#define ZXGOLD_Z80_FLAGS_H

#include <stdint.h>

typedef struct {
    uint8_t sz53c[512]; /* by a 9-bit sum or difference */
    uint8_t sz53p[256];
    uint8_t inc[256], dec[256]; /* all but carry */
} z80_flag_tables;

extern const z80_flag_tables z80_flags;

#endif
