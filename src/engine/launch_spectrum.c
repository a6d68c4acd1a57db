/* Boots a Spectrum and gives the command that a user would type. Key codes go straight into LAST_K,
   keywords as their tokens, which every ROM's editor takes whatever its keyboard layout. */
#include "engine/launch.h"

#include <stdio.h>
#include <string.h>

#include "machine/spectrum/spectrum.h"

#define LOAD "\xEF"
#define CLEAR "\xFD"
#define RANDOMIZE_USR "\xF9\xC0"
#define ENTER "\r"

enum {
    RAM_START = SPECTRUM_BANK_SIZE,
    RAM_SPAN = ADDRESS_SPACE - RAM_START,
    NEW_KEY = 0x20,       /* in FLAGS */
    BOOT_FRAMES = 500,    /* far more than any ROM takes to start, or to accept a command */
    STALL_FRAMES = 1500,  /* with the tape still for this long, the loader wants no more of it */
    LOWEST_CLEAR = 23950, /* below this BASIC has no room left for the command itself */
    PINNED_FRAMES = 100,
    PINNED_TSTATE = 40, /* just after the interrupt */
};

static bool no_basic(const machine *m, diag *err)
{
    return diag_fail(err,
                     "the ROM did not start BASIC and take a command (it is at $%04X); "
                     "with a ROM that has no BASIC, only snapshots can run",
                     machine_pc(m));
}

/* The instructions with which an editor looks for a key: BIT 5,(IY+1), or BIT 5,(HL) at FLAGS. */
static const uint8_t test_by_iy[] = {0xFD, 0xCB, 0x01, 0x6E};
static const uint8_t test_by_hl[] = {0xCB, 0x6E};

static void mark_each(machine *m, const uint8_t *rom, const uint8_t *code, size_t size)
{
    const uint8_t *end = rom + SPECTRUM_BANK_SIZE;
    for (const uint8_t *at = rom; (at = memmem(at, (size_t)(end - at), code, size)) != nullptr;
         at++)
        machine_set_marks(m, (uint16_t)(at - rom), 1, MARK_BREAK);
}

static bool looks_for_key(const machine *m)
{
    const uint16_t *pair = m->state.cpu.pair;
    const uint8_t *code = m->state.memory + m->wiring.slot_shift[0] + pair[Z80_PC];
    return (memcmp(code, test_by_iy, sizeof test_by_iy) == 0 && pair[Z80_IY] + 1 == SYSVAR_FLAGS) ||
           (memcmp(code, test_by_hl, sizeof test_by_hl) == 0 && pair[Z80_HL] == SYSVAR_FLAGS);
}

/* Each key is given just as the editor looks for one: at other times the ROM may drop it. */
static bool give_command(machine *m, const char *keys, diag *err)
{
    mark_each(m, m->state.memory, test_by_iy, sizeof test_by_iy);
    if (m->model->paged)
        mark_each(m, m->state.memory + SPECTRUM_EDITOR_ROM_OFFSET, test_by_hl, sizeof test_by_hl);
    while (*keys) {
        if (m->state.now.frame > BOOT_FRAMES)
            return no_basic(m, err);
        if ((machine_run(m, MACHINE_FRAME_END) & STOP_BREAK) && looks_for_key(m)) {
            machine_poke(m, place_at(SYSVAR_LAST_K), (uint8_t)*keys++);
            machine_poke(m, place_at(SYSVAR_FLAGS), machine_peek(m, SYSVAR_FLAGS) | NEW_KEY);
        }
    }
    machine_clear_marks(m, 0, RAM_START, MARK_BREAK);
    m->state.events = 0;
    /* Programs that page keep the ROM that BANKM says is in, and 48 BASIC does not set it. */
    if (m->state.spectrum.paging & PAGING_ROM)
        machine_poke(m, place_at(SYSVAR_BANKM), PAGING_ROM);
    return true;
}

static void pin_frames(machine *m)
{
    for (unsigned i = 0; i < 3; i++)
        machine_poke(m, place_at((uint16_t)(SYSVAR_FRAMES + i)), i ? 0 : PINNED_FRAMES);
}

/* Holds FRAMES still while a tape loads, unless the tape has put something else there. */
static void hold_frames(machine *m)
{
    if (machine_peek(m, SYSVAR_FRAMES) == PINNED_FRAMES + 1 &&
        machine_peek_word(m, SYSVAR_FRAMES + 1) == 0)
        pin_frames(m);
}

void launch_spectrum_pin_clock(machine *m)
{
    machine_restart_clock(m, PINNED_TSTATE);
    m->state.cpu.pair[Z80_IR] &= 0xFF00;
    m->state.spectrum.flash_phase = 0;
}

/* The 128K's own ROMs keep some routines in what was the printer buffer. */
static bool in_paging_routine(const machine *m)
{
    return m->model->paged && !m->built_in_firmware && machine_pc(m) >> 8 == 0x5B;
}

/* Runs the loader until the last block is in, RAM runs, or it goes wrong. If it just stops asking
   for blocks, it handed over with the last one that it took. */
static void run_loader(machine *m)
{
    const tape_deck *deck = &m->state.spectrum.deck;
    machine_state *last_block = nullptr;
    uint32_t last_moved = m->state.now.frame;
    for (;;) {
        const unsigned stop = machine_run(m, MACHINE_FRAME_END);
        hold_frames(m);
        if ((stop & STOP_FAULTS) || ((stop & STOP_BREAK) && !in_paging_routine(m)))
            break;
        if (stop & STOP_BLOCK) {
            if (!deck_has_tape(m))
                break;
            free(last_block);
            last_block = machine_save(m);
        }
        if ((stop & STOP_BLOCK) || deck->playing)
            last_moved = m->state.now.frame;
        if (m->state.now.frame - last_moved > STALL_FRAMES) {
            if (last_block)
                machine_restore(m, last_block);
            break;
        }
    }
    free(last_block);
}

static bool load_tape(machine *m, diag *err)
{
    const bool has_menu = m->model->paged && !(m->state.spectrum.paging & PAGING_ROM);
    if (!give_command(m, has_menu ? ENTER : LOAD "\"\"" ENTER, err))
        return false;
    pin_frames(m);
    machine_set_marks(m, RAM_START, RAM_SPAN, MARK_BREAK);
    run_loader(m);
    machine_clear_marks(m, RAM_START, RAM_SPAN, MARK_BREAK);
    return true;
}

/* The code goes in at the last moment, so that BASIC cannot be upset by it on the way. */
static bool start_code(machine *m, const program *image, diag *err)
{
    char command[32];
    if (image->org > LOWEST_CLEAR)
        snprintf(command, sizeof command, CLEAR "%u:" RANDOMIZE_USR "%u" ENTER, image->org - 1U,
                 image->entry);
    else
        snprintf(command, sizeof command, CLEAR ":" RANDOMIZE_USR "%u" ENTER, image->entry);
    if (!give_command(m, command, err))
        return false;
    machine_set_marks(m, image->entry, 1, MARK_BREAK);
    while (machine_pc(m) != image->entry || !m->state.arrived) {
        if (m->state.now.frame > 2 * BOOT_FRAMES)
            return no_basic(m, err);
        machine_run(m, MACHINE_FRAME_END);
    }
    machine_clear_marks(m, image->entry, 1, MARK_BREAK);
    pin_frames(m);
    for (size_t i = 0; i < image->bytes.size; i++)
        machine_poke(m, place_at((uint16_t)(image->org + i)), image->bytes.data[i]);
    return true;
}

bool launch_spectrum(machine *m, const program *image, diag *err)
{
    /* Without the 128K's menu, the machine is in 48 BASIC with paging still open, as after USR 0.
     */
    if (m->model->paged && (m->built_in_firmware || image->kind == PROGRAM_CODE)) {
        m->state.spectrum.paging = PAGING_ROM;
        machine_state_changed(m);
    }
    if (!(image->kind == PROGRAM_CODE ? start_code(m, image, err) : load_tape(m, err)))
        return false;
    const unsigned faults = m->state.events & STOP_FAULTS;
    launch_spectrum_pin_clock(m);
    m->state.events = faults;
    return true;
}
