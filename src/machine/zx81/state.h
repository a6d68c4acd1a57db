/* What a ZX81 has besides its CPU and memory. */
#ifndef ZXGOLD_MACHINE_ZX81_STATE_H
#define ZXGOLD_MACHINE_ZX81_STATE_H

#include <stdbool.h>

typedef struct {
    bool nmi_on;
} zx81_state;

#endif
