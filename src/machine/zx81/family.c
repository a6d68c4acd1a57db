/* The ZX81's models and their memory. */
#include <string.h>

#include "base/pack.h"
#include "machine/zx81/zx81.h"

static const unsigned char zx81_firmware[] = {
#embed "zx81.rom"
};
static_assert(sizeof zx81_firmware == ZX81_ROM_SIZE);

static void built_in_rom(const machine_model *model, uint8_t *image)
{
    memcpy(image, zx81_firmware, model->rom_size);
}

/* Nothing decodes A15, the ROM ignores A13, and RAM repeats all through its 16K. */
static void power_on(machine *m, const firmware *rom)
{
    zx81_state *ula = &m->state.zx81;
    memcpy(m->state.memory, rom->image, ZX81_ROM_SIZE);
    ula->address_mask[0] = ula->address_mask[2] = ZX81_ROM_SIZE - 1;
    ula->address_mask[1] = ula->address_mask[3] = (uint16_t)(ZX81_RAM + m->model->ram_size - 1);
    ula->next_hsync = ZX81_HSYNC_TSTATES;
    machine_set_marks(m, ZX81_UPPER_HALF, ZX81_UPPER_HALF, MARK_DISPLAY);
    zx81_mark_traps(m);
}

static int32_t locate(const machine *m, place where, bool writing)
{
    if (writing && !(where.address & ZX81_RAM))
        return NOWHERE;
    return (int32_t)zx81_offset(m, where.address);
}

static unsigned end_frame(machine *m)
{
    const machine_state *state = &m->state;
    zx81_catch_up(m, (int32_t)state->now.tstate);
    zx81_wind_back(m, (int32_t)m->model->tstates_per_frame);
    const bool can_wake = state->cpu.iff1 || state->zx81.nmi_on || state->zx81.nmi_pending;
    return state->cpu.halted && !can_wake ? STOP_LOCKED : 0;
}

static void restart_clock(machine *m, uint32_t tstate)
{
    zx81_catch_up(m, (int32_t)m->state.now.tstate);
    zx81_wind_back(m, (int32_t)m->state.now.tstate - (int32_t)tstate);
    m->state.zx81.tv.began_in = 0;
}

static uint64_t digest_part(const machine *m, machine_part part)
{
    const zx81_state *ula = &m->state.zx81;
    if (part == PART_DISPLAY)
        return pack_hash(zx81_shown(m), sizeof(zx81_bitmap), ula->tv.shown_synced);
    if (part == PART_SOUND)
        return ula->vsync;
    const unsigned latches =
        (unsigned)(ula->line_counter << 2 | ula->nmi_on << 1 | ula->nmi_pending);
    return pack_hash(m->state.memory + ZX81_RAM, m->model->ram_size,
                     (uint64_t)ula->next_hsync << 8 | latches);
}

/* The loops let the ULA lag; outside them it is always up to date. */
static void run_loop(machine *m, uint32_t until)
{
    static void (*const loops[LOOP_COUNT])(machine *, uint32_t) = {
        zx81_loop_digest, zx81_loop_debug, zx81_loop_trace};
    loops[m->loop](m, until);
    zx81_catch_up(m, (int32_t)m->state.now.tstate);
}

static const machine_family zx81_family = {
    .built_in_rom = built_in_rom,
    .power_on = power_on,
    .run = run_loop,
    .trap = zx81_trap,
    .end_frame = end_frame,
    .restart_clock = restart_clock,
    .locate = locate,
    .draw_memory = zx81_draw_memory,
    .read_text = zx81_read_text,
    .pixel = zx81_pixel,
    .cell_place = zx81_cell_place,
    .describe_fault = zx81_describe_fault,
    .digest_part = digest_part,
};

/* The ULA makes no frames, so a scenario's frame is the 310 lines that the ROM aims at. A picture
   can be waited for, dropped and drawn again in a little over three of them. */
#define ZX81(model_name, ram)                                                                      \
    {.name = (model_name),                                                                         \
     .family = &zx81_family,                                                                       \
     .is_zx81 = true,                                                                              \
     .rom_size = ZX81_ROM_SIZE,                                                                    \
     .ram_size = (ram),                                                                            \
     .memory_size = ZX81_MEMORY_SIZE,                                                              \
     .clock_hz = 3250000,                                                                          \
     .tstates_per_line = ZX81_LINE_TSTATES,                                                        \
     .tstates_per_frame = 310 * ZX81_LINE_TSTATES,                                                 \
     .picture_frames = 4}

const machine_model model_zx81 = ZX81("zx81", 0x4000);
const machine_model model_zx81_1k = ZX81("zx81-1k", 0x400);
