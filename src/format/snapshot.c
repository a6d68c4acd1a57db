#include "format/snapshot.h"

#include <string.h>

#include "base/file.h"
#include "format/snapshot_guard.h"

enum { OPCODE_HALT = 0x76, UPPER_RAM_START = 0x8000 };

/* The registers that libspectrum keeps as words, and as two bytes, with its names for them. */
/* clang-format off */
#define EACH_WORD(DO) \
    DO(Z80_BC, bc) DO(Z80_DE, de) DO(Z80_HL, hl) DO(Z80_BC_ALT, bc_) DO(Z80_DE_ALT, de_) \
    DO(Z80_HL_ALT, hl_) DO(Z80_IX, ix) DO(Z80_IY, iy) DO(Z80_SP, sp) DO(Z80_PC, pc) \
    DO(Z80_MEMPTR, memptr)
#define EACH_TWO_BYTES(DO) DO(Z80_AF, a, f) DO(Z80_AF_ALT, a_, f_) DO(Z80_IR, i, r)
/* clang-format on */

static const struct {
    libspectrum_machine theirs;
    const machine_model *ours;
} machines[] = {
    {LIBSPECTRUM_MACHINE_48, &model_48k},           {LIBSPECTRUM_MACHINE_16, &model_16k},
    {LIBSPECTRUM_MACHINE_48_NTSC, &model_48k_ntsc}, {LIBSPECTRUM_MACHINE_128, &model_128k},
    {LIBSPECTRUM_MACHINE_PLUS2, &model_128k},
};

static bool has_bank(const machine_model *model, int bank)
{
    return model->paged || bank == 5 ||
           (model->ram_size > SPECTRUM_BANK_SIZE && (bank == 2 || bank == 0));
}

static const machine_model *own_model(libspectrum_snap *snap, snapshot_format format, diag *err)
{
    const libspectrum_machine kind = LIBSPECTRUM(snap_machine)(snap);
    /* A 128K .sna names no machine, and libspectrum guesses a Pentagon. */
    const machine_model *model = format == SNAPSHOT_SNA ? &model_128k : nullptr;
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i].theirs == kind)
            model = machines[i].ours;
    if (!model) {
        diag_set(err, "a snapshot of a %s; only the 16K, 48K, 128K and +2 are supported",
                 LIBSPECTRUM(machine_name)(kind));
        return nullptr;
    }
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++) {
        if (has_bank(model, bank) && !LIBSPECTRUM(snap_pages)(snap, bank)) {
            diag_set(err, "the snapshot lacks RAM bank %d; is it cut off?", bank);
            return nullptr;
        }
    }
    return model;
}

static bool is_blank(const uint8_t *page)
{
    return (page[0] == 0 || page[0] == 0xFF) && memcmp(page, page + 1, SPECTRUM_BANK_SIZE - 1) == 0;
}

static bool suits(const machine_model *model, const machine_model *own, libspectrum_snap *snap,
                  diag *err)
{
    if (model->is_zx81 || (own->paged && !model->paged))
        return diag_fail(err,
                         "a snapshot of a %s Spectrum cannot run on machine \"%s\"; use \"%s\"",
                         own->name, model->name, own->name);
    if (model == &model_16k && own != model &&
        (LIBSPECTRUM(snap_pc)(snap) >= UPPER_RAM_START ||
         LIBSPECTRUM(snap_sp)(snap) > UPPER_RAM_START ||
         !is_blank(LIBSPECTRUM(snap_pages)(snap, 2)) ||
         !is_blank(LIBSPECTRUM(snap_pages)(snap, 0))))
        return diag_fail(err, "the snapshot uses memory above $7FFF, which machine \"16k\" lacks");
    return true;
}

static void load_registers(z80_regs *cpu, libspectrum_snap *snap)
{
    *cpu = (z80_regs){
        .im = MIN(LIBSPECTRUM(snap_im)(snap), 2),
        .iff1 = LIBSPECTRUM(snap_iff1)(snap),
        .iff2 = LIBSPECTRUM(snap_iff2)(snap),
        .halted = LIBSPECTRUM(snap_halted)(snap),
        .flags_fresh = LIBSPECTRUM(snap_last_instruction_set_f)(snap),
        .after_ei = LIBSPECTRUM(snap_last_instruction_ei)(snap),
    };
#define LOAD_WORD(id, name) cpu->pair[id] = LIBSPECTRUM(snap_##name)(snap);
#define LOAD_TWO_BYTES(id, high, low)                                                              \
    cpu->pair[id] = (uint16_t)(LIBSPECTRUM(snap_##high)(snap) << 8 | LIBSPECTRUM(snap_##low)(snap));
    EACH_WORD(LOAD_WORD)
    EACH_TWO_BYTES(LOAD_TWO_BYTES)
}

/* A count just past the frame's end means that the interrupt is due. One far past is from a longer
   frame; a file with no count gets one a line before the end of a PAL frame. */
static uint32_t tstate_in_frame(const machine_model *model, uint32_t tstate)
{
    const uint32_t frame = model->tstates_per_frame;
    return tstate < frame + model->int_length ? tstate % frame : frame - model->tstates_per_line;
}

static void load_state(machine *m, const machine_model *own, libspectrum_snap *snap)
{
    machine_state *state = &m->state;
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (has_bank(own, bank) && has_bank(m->model, bank))
            memcpy(state->memory + spectrum_bank_offset((unsigned)bank),
                   LIBSPECTRUM(snap_pages)(snap, bank), SPECTRUM_BANK_SIZE);
    state->spectrum.ula_out = LIBSPECTRUM(snap_out_ula)(snap);
    if (own->paged) {
        state->spectrum.paging = LIBSPECTRUM(snap_out_128_memoryport)(snap);
        state->spectrum.ay_selected = LIBSPECTRUM(snap_out_ay_registerport)(snap) % AY_REGISTERS;
        for (int i = 0; i < AY_REGISTERS; i++)
            state->spectrum.ay[i] = LIBSPECTRUM(snap_ay_registers)(snap, i);
    } else if (m->model->paged) {
        state->spectrum.paging = PAGING_ROM | PAGING_LOCK;
    }

    state->now.tstate = tstate_in_frame(m->model, LIBSPECTRUM(snap_tstates)(snap));
    load_registers(&state->cpu, snap);
    state->arrived = false;
    machine_state_changed(m);

    /* Fuse leaves PC on the HALT; some other emulators leave it past, as we do. */
    if (state->cpu.halted && machine_peek(m, machine_pc(m)) == OPCODE_HALT)
        state->cpu.pair[Z80_PC]++;
}

/* Gives the snapshot's own model. With `model`, it must suit that; with `m`, it is loaded. */
static const machine_model *examine(machine *m, const machine_model *model, snapshot_format format,
                                    const buffer *bytes, diag *err)
{
    libspectrum_snap *snap = snapshot_parse(format, bytes, err);
    if (!snap)
        return nullptr;
    const machine_model *own = own_model(snap, format, err);
    if (own && model && !suits(model, own, snap, err))
        own = nullptr;
    if (own && model && m)
        load_state(m, own, snap);
    LIBSPECTRUM(snap_free)(snap);
    return own;
}

const machine_model *snapshot_choose_model(snapshot_format format, const buffer *bytes,
                                           const machine_model *wanted, diag *err)
{
    const machine_model *own = examine(nullptr, wanted, format, bytes, err);
    return own && wanted ? wanted : own;
}

bool snapshot_load(machine *m, snapshot_format format, const buffer *bytes, diag *err)
{
    return examine(m, m->model, format, bytes, err) != nullptr;
}

static void save_registers(libspectrum_snap *snap, const z80_regs *cpu)
{
#define SAVE_WORD(id, name) LIBSPECTRUM(snap_set_##name)(snap, cpu->pair[id]);
#define SAVE_TWO_BYTES(id, high, low)                                                              \
    LIBSPECTRUM(snap_set_##high)(snap, (uint8_t)(cpu->pair[id] >> 8));                             \
    LIBSPECTRUM(snap_set_##low)(snap, (uint8_t)cpu->pair[id]);
    EACH_WORD(SAVE_WORD)
    EACH_TWO_BYTES(SAVE_TWO_BYTES)
    LIBSPECTRUM(snap_set_pc)(snap, (uint16_t)(cpu->pair[Z80_PC] - cpu->halted));
    LIBSPECTRUM(snap_set_im)(snap, cpu->im);
    LIBSPECTRUM(snap_set_iff1)(snap, cpu->iff1);
    LIBSPECTRUM(snap_set_iff2)(snap, cpu->iff2);
    LIBSPECTRUM(snap_set_halted)(snap, cpu->halted);
    LIBSPECTRUM(snap_set_last_instruction_set_f)(snap, cpu->flags_fresh);
    LIBSPECTRUM(snap_set_last_instruction_ei)(snap, cpu->after_ei);
}

/* The snapshot frees it. */
static uint8_t *copy_page(const machine *m, uint32_t offset)
{
    return memcpy(LIBSPECTRUM(malloc)(SPECTRUM_BANK_SIZE), m->state.memory + offset,
                  SPECTRUM_BANK_SIZE);
}

static void save_memory(libspectrum_snap *snap, const machine *m)
{
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (has_bank(m->model, bank))
            LIBSPECTRUM(snap_set_pages)
    (snap, bank, copy_page(m, spectrum_bank_offset((unsigned)bank)));
    if (m->model == &model_48k_ntsc) /* libspectrum refuses to read a ROM for it */
        return;
    const int roms = m->model->paged ? 2 : 1;
    LIBSPECTRUM(snap_set_custom_rom)(snap, 1);
    LIBSPECTRUM(snap_set_custom_rom_pages)(snap, (size_t)roms);
    for (int rom = 0; rom < roms; rom++) {
        LIBSPECTRUM(snap_set_roms)
        (snap, rom, copy_page(m, rom == roms - 1 ? 0 : SPECTRUM_EDITOR_ROM_OFFSET));
        LIBSPECTRUM(snap_set_rom_length)(snap, rom, SPECTRUM_BANK_SIZE);
    }
}

static void save_ports(libspectrum_snap *snap, const spectrum_state *ports)
{
    LIBSPECTRUM(snap_set_out_ula)(snap, ports->ula_out);
    LIBSPECTRUM(snap_set_out_128_memoryport)(snap, ports->paging);
    LIBSPECTRUM(snap_set_out_ay_registerport)(snap, ports->ay_selected);
    for (int i = 0; i < AY_REGISTERS; i++)
        LIBSPECTRUM(snap_set_ay_registers)(snap, i, ports->ay[i]);
    LIBSPECTRUM(snap_set_joystick_active_count)(snap, 1);
    LIBSPECTRUM(snap_set_joystick_list)(snap, 0, LIBSPECTRUM_JOYSTICK_KEMPSTON);
    LIBSPECTRUM(snap_set_joystick_inputs)(snap, 0, LIBSPECTRUM_VALUE(JOYSTICK_INPUT_JOYSTICK_1));
}

bool snapshot_save(const machine *m, buffer *szx, diag *err)
{
    if (m->model->is_zx81)
        return diag_fail(err, "an .szx snapshot can hold a Spectrum only, not a ZX81");
    if (!library_begin(err))
        return false;
    libspectrum_snap *snap = LIBSPECTRUM(snap_alloc)();
    for (size_t i = COUNT_OF(machines); i-- > 0;)
        if (machines[i].ours == m->model)
            LIBSPECTRUM(snap_set_machine)(snap, machines[i].theirs);
    /* Fuse raises the interrupt only as a frame ends, so one that is due needs that end ahead. */
    const uint32_t tstate = m->state.now.tstate;
    const bool due = tstate < m->model->int_length && m->state.cpu.iff1;
    LIBSPECTRUM(snap_set_tstates)(snap, tstate + (due ? m->model->tstates_per_frame : 0));
    save_registers(snap, &m->state.cpu);
    save_memory(snap, m);
    save_ports(snap, &m->state.spectrum);

    libspectrum_byte *data = nullptr;
    size_t size = 0;
    int losses = 0;
    const bool ok = library_check(LIBSPECTRUM(snap_write)(&data, &size, &losses, snap,
                                                          LIBSPECTRUM_ID_SNAPSHOT_SZX, nullptr, 0),
                                  err);
    if (ok)
        buffer_append(szx, data, size);
    LIBSPECTRUM(free)(data);
    LIBSPECTRUM(snap_free)(snap);
    return ok;
}

bool snapshot_save_file(const machine *m, const char *path, diag *err)
{
    buffer bytes = {};
    const bool ok = snapshot_save(m, &bytes, err) && file_write(path, bytes.data, bytes.size, err);
    buffer_free(&bytes);
    return ok;
}
