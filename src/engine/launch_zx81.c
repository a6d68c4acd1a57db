/* Starting a program on a ZX81: every ROM is put straight into the state that LOAD leaves. */
#include "engine/launch.h"
#include "machine/zx81/system.h"

enum {
    /* In SLOW mode this puts the ends of frames just after the first line of the picture. The
       program is not running then, so what is read there does not hang on a few T-states. */
    FIRST_TSTATE = 50000,
    MOST_BOOT_FRAMES = 150,
    STACK_BYTES = 4,
    FULL_DISPLAY_FROM = 0x4D00, /* the least RAMTOP for which CLS fills the rows with spaces */
    FULL_DISPLAY_ROOM = 900,    /* for such a display file, and the stacks above it */
};

static void poke(machine *m, unsigned address, unsigned value)
{
    machine_poke(m, place_at((uint16_t)address), (uint8_t)value);
}

static void poke_word(machine *m, unsigned address, unsigned value)
{
    poke(m, address, value);
    poke(m, address + 1, value >> 8);
}

static unsigned ramtop_of(const machine *m)
{
    return ZX81_RAM + m->model->ram_size;
}

/* Loading skips the ROM's own start, so first see that this ROM would have come to the same
   state. It leaves the machine as it found it. */
static bool boots_into_basic(machine *m)
{
    machine_state *fresh = machine_save(m);
    bool booted = false;
    while (!booted && m->state.now.frame < MOST_BOOT_FRAMES) {
        machine_run(m, MACHINE_FRAME_END);
        booted = machine_peek_word(m, ZX81_RAMTOP) == ramtop_of(m) &&
                 machine_peek_word(m, ZX81_D_FILE) == ZX81_PROGRAM;
    }
    machine_restore(m, fresh);
    free(fresh);
    return booted;
}

static void set_state_after_load(machine *m)
{
    enum { END_OF_GOSUB_STACK = 0x3E00, NO_LINE = 0xFFFE, NO_ERROR = 0xFF, RUNNING = 0x80 };
    const unsigned sp = ramtop_of(m) - STACK_BYTES;
    poke(m, ZX81_ERR_NR, NO_ERROR);
    poke(m, ZX81_FLAGS, RUNNING);
    poke_word(m, ZX81_ERR_SP, sp);
    poke_word(m, ZX81_RAMTOP, ramtop_of(m));
    poke_word(m, ZX81_PPC, NO_LINE);
    poke_word(m, sp, ZX81_ROM_NEXT_LINE);
    poke_word(m, sp + 2, END_OF_GOSUB_STACK);
    m->state.cpu = (z80_regs){.im = 1,
                              .pair = {[Z80_PC] = ZX81_ROM_AFTER_LOAD,
                                       [Z80_SP] = (uint16_t)sp,
                                       [Z80_IX] = ZX81_ROM_PICTURE,
                                       [Z80_IY] = ZX81_RAM,
                                       [Z80_IR] = ZX81_FONT}};
}

/* A line starts with its number, high byte first; anything else there ends the program. */
static bool starts_by_itself(const machine *m)
{
    const uint16_t line = machine_peek_word(m, ZX81_NXTLIN);
    return line >= ZX81_RAM && machine_peek(m, line) < 0x40;
}

/* Entering RUN clears the screen, and running it the variables. */
static void prepare_run(machine *m)
{
    enum { END_OF_VARIABLES = 0x80, LOWER_SCREEN_ROWS = 2 };
    unsigned at = machine_peek_word(m, ZX81_D_FILE);
    const bool full = ramtop_of(m) >= FULL_DISPLAY_FROM && at + FULL_DISPLAY_ROOM <= ramtop_of(m);
    const unsigned columns = full ? TEXT_COLUMNS : 0;
    poke(m, at++, ZX81_NEWLINE);
    poke_word(m, ZX81_DF_CC, at);
    for (unsigned row = 0; row < TEXT_ROWS; row++) {
        for (unsigned column = 0; column < columns; column++)
            poke(m, at++, 0);
        poke(m, at++, ZX81_NEWLINE);
    }
    poke_word(m, ZX81_VARS, at);
    poke(m, at++, END_OF_VARIABLES);
    poke_word(m, ZX81_E_LINE, at);
    poke_word(m, ZX81_STKBOT, at);
    poke_word(m, ZX81_STKEND, at);
    poke_word(m, ZX81_S_POSN, TEXT_ROWS << 8 | (TEXT_COLUMNS + 1));
    poke(m, ZX81_DF_SZ, LOWER_SCREEN_ROWS);
    poke(m, ZX81_FLAGX, 0);
    poke_word(m, ZX81_NXTLIN, ZX81_PROGRAM);
}

bool launch_zx81(machine *m, const program *image, diag *err)
{
    const size_t room = ramtop_of(m) - STACK_BYTES - ZX81_SAVED;
    if (image->bytes.size > room)
        return diag_fail(err, "the program has %zu bytes, and the %s has room for %zu",
                         image->bytes.size, m->model->name, room);
    if (!m->built_in_firmware && !boots_into_basic(m))
        return diag_fail(err, "this ROM does not start ZX81 BASIC, so it cannot load a program");
    for (size_t i = 0; i < image->bytes.size; i++)
        poke(m, ZX81_SAVED + (unsigned)i, image->bytes.data[i]);
    if (!starts_by_itself(m))
        prepare_run(m);
    set_state_after_load(m);
    machine_restart_clock(m, FIRST_TSTATE);
    return true;
}
