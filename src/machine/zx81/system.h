/* What the ZX81's software agrees on: system variables, characters and places in the ROM. */
#ifndef ZXGOLD_MACHINE_ZX81_SYSTEM_H
#define ZXGOLD_MACHINE_ZX81_SYSTEM_H

enum {
    ZX81_RAM = 0x4000,
    ZX81_ERR_NR = 0x4000,
    ZX81_FLAGS = 0x4001,
    ZX81_ERR_SP = 0x4002,
    ZX81_RAMTOP = 0x4004,
    ZX81_PPC = 0x4007,
    ZX81_SAVED = 0x4009, /* the first byte of a .p file */
    ZX81_D_FILE = 0x400C,
    ZX81_DF_CC = 0x400E,
    ZX81_VARS = 0x4010,
    ZX81_E_LINE = 0x4014,
    ZX81_STKBOT = 0x401A,
    ZX81_STKEND = 0x401C,
    ZX81_DF_SZ = 0x4022,
    ZX81_LAST_K = 0x4025,
    ZX81_DEBOUNCE = 0x4027,
    ZX81_NXTLIN = 0x4029,
    ZX81_FLAGX = 0x402D,
    ZX81_FRAMES = 0x4034,
    ZX81_S_POSN = 0x4039,
    ZX81_CDFLAG = 0x403B,
    ZX81_PROGRAM = 0x407D,
};

enum { ZX81_NEWLINE = 0x76, ZX81_INVERSE = 0x80, ZX81_GLYPHS = 64, ZX81_FONT = 0x1E00 };

enum {
    ZX81_ROM_AFTER_LOAD = 0x0207,
    ZX81_ROM_PICTURE = 0x0281,   /* in IX while the top margin runs */
    ZX81_ROM_NEXT_LINE = 0x0676, /* where each line of BASIC returns to */
    ZX81_ROM_REPORT = 0x06AE,    /* the program has stopped, and ERR_NR says why */
    ZX81_ROM_USR_RETURN = 0x1520,
    ZX81_ROM_USR_JUMP = 0x1ACD, /* the RET that enters a USR routine */
};

#endif
