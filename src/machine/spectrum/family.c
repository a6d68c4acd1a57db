/* The Spectrum's models and their memory. */
#include <string.h>

#include "base/pack.h"
#include "machine/spectrum/spectrum.h"

enum { BANK = SPECTRUM_BANK_SIZE };

static void set_traits(machine *m)
{
    const machine_model *model = m->model;
    uint8_t *traits = m->wiring.traits;
    memset(traits, TRAIT_READ_ONLY, BANK);
    for (unsigned bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (spectrum_bank_is_contended(bank) && spectrum_bank_offset(bank) < model->memory_size)
            memset(traits + spectrum_bank_offset(bank), TRAIT_CONTENDED, BANK);
    if (model->paged)
        memset(traits + SPECTRUM_EDITOR_ROM_OFFSET, TRAIT_READ_ONLY, BANK);
    else if (model->ram_size == BANK)
        memset(traits + 2 * BANK, TRAIT_READ_ONLY, 2 * BANK);
    for (size_t end = BANK; end <= model->memory_size; end += BANK)
        traits[end - 1] |= TRAIT_BANK_END;
}

static void power_on(machine *m, const firmware *rom)
{
    const machine_model *model = m->model;
    uint8_t *memory = m->state.memory;
    memcpy(memory, rom->image + model->rom_size - BANK, BANK);
    if (model->paged)
        memcpy(memory + SPECTRUM_EDITOR_ROM_OFFSET, rom->image, BANK);
    else if (model->ram_size == BANK)
        memset(memory + 2 * BANK, 0xFF, 2 * BANK);
    m->wiring.int_ends = model->int_length;
    m->wiring.is_128k = model->paged;
    m->wiring.slot_is_contended[1] = true;
    set_traits(m);
    spectrum_fill_delays(m);
    spectrum_mark_traps(m);
}

void spectrum_notice_paging(machine *m)
{
    const size_t *shift = m->wiring.slot_shift;
    if (!m->wiring.has_paged && (shift[0] || shift[3])) {
        m->wiring.has_paged = true;
        m->stop |= STOP_CACHE;
    }
}

void spectrum_map_memory(machine *m)
{
    if (m->model->paged)
        spectrum_map_banks(m, m->state.spectrum.paging);
    spectrum_notice_paging(m);
}

static void state_changed(machine *m)
{
    m->wiring.has_paged &= m->cache.undecoded != nullptr; /* switching on does not count */
    spectrum_map_memory(m);
    m->cache.stale = true;
}

static int32_t locate(const machine *m, place where, bool writing)
{
    const bool named =
        m->model->paged && where.bank != BANK_ANY && where.address >= SPECTRUM_TOP_SLOT;
    const size_t offset =
        named ? spectrum_bank_offset(where.bank & PAGING_BANK) + where.address % BANK
              : spectrum_offset(m, where.address);
    return writing && (m->wiring.traits[offset] & TRAIT_READ_ONLY) ? NOWHERE : (int32_t)offset;
}

static unsigned end_frame(machine *m)
{
    machine_state *state = &m->state;
    if (m->beam.drawing)
        spectrum_finish_picture(m);
    state->spectrum.flash_phase = (uint8_t)((state->spectrum.flash_phase + 1) % 32);
    deck_end_frame(m);
    return state->cpu.halted && !state->cpu.iff1 ? STOP_LOCKED : 0;
}

static void restart_clock(machine *m, uint32_t tstate)
{
    m->state.spectrum.deck.last_read = tstate;
    m->wiring.has_paged = false; /* booting does not count */
    spectrum_map_memory(m);
}

static void before_poke(machine *m, uint32_t offset)
{
    if (m->beam.drawing)
        spectrum_draw_until(m, m->state.now.tstate);
    code_cache_forget(m, offset);
}

static bool pixel(const machine *m, unsigned x, unsigned y)
{
    return spectrum_screen(m)[spectrum_line_offset(y) + x / 8] << x % 8 & 0x80;
}

static uint64_t digest_part(const machine *m, machine_part part)
{
    const spectrum_state *spectrum = &m->state.spectrum;
    if (part == PART_DISPLAY)
        return pack_hash(spectrum_screen(m), SPECTRUM_SCREEN_SIZE,
                         (unsigned)spectrum->flash_phase << 8 | (spectrum->ula_out & ULA_BORDER));
    if (part == PART_SOUND)
        return pack_hash(spectrum->ay, AY_REGISTERS,
                         (unsigned)spectrum->ay_selected << 8 |
                             (spectrum->ula_out & (ULA_MIC | ULA_SPEAKER)));
    uint64_t digest = spectrum->paging;
    for (unsigned bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (spectrum_bank_offset(bank) <= m->model->ram_size)
            digest = pack_hash(m->state.memory + spectrum_bank_offset(bank), BANK, digest);
    return digest;
}

/* Digesting undrawn frames is what users wait for, so only that has the code cache. */
static void run_loop(machine *m, uint32_t until)
{
    static void (*const loops[LOOP_COUNT])(machine *, uint32_t) = {
        spectrum_loop_digest, spectrum_loop_debug, spectrum_loop_trace};
    if (m->loop == LOOP_DIGEST && !m->beam.drawing) {
        (m->wiring.has_paged ? spectrum_loop_cached_paged : spectrum_loop_cached_flat)(m, until);
    } else {
        m->cache.stale = true;
        loops[m->loop](m, until);
    }
}

static const machine_family spectrum_family = {
    .built_in_rom = spectrum_built_in_rom,
    .power_on = power_on,
    .state_changed = state_changed,
    .run = run_loop,
    .trap = spectrum_trap,
    .attend = deck_test_reader,
    .end_frame = end_frame,
    .restart_clock = restart_clock,
    .locate = locate,
    .before_poke = before_poke,
    .before_marking = code_cache_forget_addresses,
    .draw_memory = spectrum_draw_memory,
    .read_text = spectrum_read_text,
    .pixel = pixel,
    .describe_fault = spectrum_describe_fault,
    .digest_part = digest_part,
};

/* The timings are those of "early" machines, on which Fuse, SkoolKit and Clock Signal agree. */
#define SPECTRUM(hz, line, lines, contended_from, int_tstates)                                     \
    .family = &spectrum_family, .picture_frames = 1, .clock_hz = (hz), .tstates_per_line = (line), \
    .tstates_per_frame = (line) * (lines), .first_contended = (contended_from),                    \
    .int_length = (int_tstates)

#define PAL_48 SPECTRUM(3500000, 224, 312, 14335, 32)
#define UNPAGED(banks) .rom_size = BANK, .ram_size = (banks) * BANK, .memory_size = ADDRESS_SPACE

const machine_model model_48k = {.name = "48k", PAL_48, UNPAGED(3)};
const machine_model model_16k = {.name = "16k", PAL_48, UNPAGED(1)};
const machine_model model_48k_ntsc = {
    .name = "48k-ntsc", SPECTRUM(3527500, 224, 264, 8959, 32), UNPAGED(3)};
const machine_model model_128k = {
    .name = "128k",
    SPECTRUM(3546900, 228, 311, 14361, 36),
    .paged = true,
    .rom_size = 2 * BANK,
    .ram_size = SPECTRUM_BANKS * BANK,
    .memory_size = MACHINE_MOST_MEMORY,
};
