#include "z80/flags.h"

#include "z80/regs.h"

#define SZ53(v) (((v) & (Z80_FLAG_S | Z80_FLAG_5 | Z80_FLAG_3)) | ((v) % 256 == 0) * Z80_FLAG_Z)
#define SZ53C(v) (SZ53(v) | (v) / 256)
#define SZ53P(v) (SZ53(v) | (0x9669 >> (((v) ^ (v) / 16) % 16) & 1) * Z80_FLAG_PV)
#define SZ53PH(v) (SZ53P(v) | Z80_FLAG_H)
#define C53H(v) (((v) & (Z80_FLAG_5 | Z80_FLAG_H | Z80_FLAG_3)) | (v) / 256)
#define HV(v) (((v) & Z80_FLAG_H) | ((v) / 128 % 2 != (v) / 256) * Z80_FLAG_PV)
#define HVN(v) (HV(v) | Z80_FLAG_N)
#define INC(v) (SZ53(v) | ((v) % 16 == 0) * Z80_FLAG_H | ((v) == 0x80) * Z80_FLAG_PV)
#define DEC(v) (SZ53(v) | ((v) % 16 == 15) * Z80_FLAG_H | ((v) == 0x7F) * Z80_FLAG_PV | Z80_FLAG_N)

#define FOUR(F, v) F(v), F((v) + 1), F((v) + 2), F((v) + 3)
#define SIXTEEN(F, v) FOUR(F, v), FOUR(F, (v) + 4), FOUR(F, (v) + 8), FOUR(F, (v) + 12)
#define QUARTER(F, v)                                                                              \
    SIXTEEN(F, v), SIXTEEN(F, (v) + 16), SIXTEEN(F, (v) + 32), SIXTEEN(F, (v) + 48)
#define EVERY_BYTE(F, v)                                                                           \
    QUARTER(F, v), QUARTER(F, (v) + 64), QUARTER(F, (v) + 128), QUARTER(F, (v) + 192)
#define EVERY_NINE_BITS(F) EVERY_BYTE(F, 0), EVERY_BYTE(F, 256)

const z80_flag_tables z80_flags = {
    .sz53c = {EVERY_NINE_BITS(SZ53C)},
    .c53h = {EVERY_NINE_BITS(C53H)},
    .hvn = {{EVERY_NINE_BITS(HV)}, {EVERY_NINE_BITS(HVN)}},
    .sz53ph = {EVERY_BYTE(SZ53PH, 0)},
    .sz53p = {EVERY_BYTE(SZ53P, 0)},
    .inc = {EVERY_BYTE(INC, 0)},
    .dec = {EVERY_BYTE(DEC, 0)},
};
