#include "format/snapshot.h"

#include <string.h>

#include "base/file.h"
#include "format/snapshot_guard.h"

enum { OPCODE_HALT = 0x76, UPPER_RAM_START = 0x8000 };

/* The registers that libspectrum keeps as words, and as two bytes. */
static const struct {
    z80_pair pair;
    libspectrum_word (*get)(libspectrum_snap *);
    void (*set)(libspectrum_snap *, libspectrum_word);
} words[] = {
    {Z80_BC, libspectrum_snap_bc, libspectrum_snap_set_bc},
    {Z80_DE, libspectrum_snap_de, libspectrum_snap_set_de},
    {Z80_HL, libspectrum_snap_hl, libspectrum_snap_set_hl},
    {Z80_BC_ALT, libspectrum_snap_bc_, libspectrum_snap_set_bc_},
    {Z80_DE_ALT, libspectrum_snap_de_, libspectrum_snap_set_de_},
    {Z80_HL_ALT, libspectrum_snap_hl_, libspectrum_snap_set_hl_},
    {Z80_IX, libspectrum_snap_ix, libspectrum_snap_set_ix},
    {Z80_IY, libspectrum_snap_iy, libspectrum_snap_set_iy},
    {Z80_SP, libspectrum_snap_sp, libspectrum_snap_set_sp},
    {Z80_PC, libspectrum_snap_pc, libspectrum_snap_set_pc},
    {Z80_MEMPTR, libspectrum_snap_memptr, libspectrum_snap_set_memptr},
};

static const struct {
    z80_pair pair;
    libspectrum_byte (*get_high)(libspectrum_snap *), (*get_low)(libspectrum_snap *);
    void (*set_high)(libspectrum_snap *, libspectrum_byte);
    void (*set_low)(libspectrum_snap *, libspectrum_byte);
} halves[] = {
    {Z80_AF, libspectrum_snap_a, libspectrum_snap_f, libspectrum_snap_set_a,
     libspectrum_snap_set_f},
    {Z80_AF_ALT, libspectrum_snap_a_, libspectrum_snap_f_, libspectrum_snap_set_a_,
     libspectrum_snap_set_f_},
    {Z80_IR, libspectrum_snap_i, libspectrum_snap_r, libspectrum_snap_set_i,
     libspectrum_snap_set_r},
};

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
    const libspectrum_machine kind = libspectrum_snap_machine(snap);
    /* A 128K .sna names no machine, and libspectrum guesses a Pentagon. */
    const machine_model *model = format == SNAPSHOT_SNA ? &model_128k : NULL;
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i].theirs == kind)
            model = machines[i].ours;
    if (!model) {
        diag_set(err, "a snapshot of a %s; only the 16K, 48K, 128K and +2 are supported",
                 libspectrum_machine_name(kind));
        return NULL;
    }
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++) {
        if (has_bank(model, bank) && !libspectrum_snap_pages(snap, bank)) {
            diag_set(err, "the snapshot lacks RAM bank %d; is it cut off?", bank);
            return NULL;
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
        (libspectrum_snap_pc(snap) >= UPPER_RAM_START ||
         libspectrum_snap_sp(snap) > UPPER_RAM_START ||
         !is_blank(libspectrum_snap_pages(snap, 2)) || !is_blank(libspectrum_snap_pages(snap, 0))))
        return diag_fail(err, "the snapshot uses memory above $7FFF, which machine \"16k\" lacks");
    return true;
}

static void load_registers(z80_regs *cpu, libspectrum_snap *snap)
{
    *cpu = (z80_regs){
        .im = MIN(libspectrum_snap_im(snap), 2),
        .iff1 = libspectrum_snap_iff1(snap),
        .iff2 = libspectrum_snap_iff2(snap),
        .halted = libspectrum_snap_halted(snap),
        .flags_fresh = libspectrum_snap_last_instruction_set_f(snap),
        .after_ei = libspectrum_snap_last_instruction_ei(snap),
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        cpu->pair[words[i].pair] = words[i].get(snap);
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        cpu->pair[halves[i].pair] =
            (uint16_t)(halves[i].get_high(snap) << 8 | halves[i].get_low(snap));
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
                   libspectrum_snap_pages(snap, bank), SPECTRUM_BANK_SIZE);
    state->spectrum.ula_out = libspectrum_snap_out_ula(snap);
    if (own->paged) {
        state->spectrum.paging = libspectrum_snap_out_128_memoryport(snap);
        state->spectrum.ay_selected = libspectrum_snap_out_ay_registerport(snap) % AY_REGISTERS;
        for (int i = 0; i < AY_REGISTERS; i++)
            state->spectrum.ay[i] = libspectrum_snap_ay_registers(snap, i);
    } else if (m->model->paged) {
        state->spectrum.paging = PAGING_ROM | PAGING_LOCK;
    }

    state->now.tstate = tstate_in_frame(m->model, libspectrum_snap_tstates(snap));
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
        return NULL;
    const machine_model *own = own_model(snap, format, err);
    if (own && model && !suits(model, own, snap, err))
        own = NULL;
    if (own && model && m)
        load_state(m, own, snap);
    libspectrum_snap_free(snap);
    return own;
}

const machine_model *snapshot_choose_model(snapshot_format format, const buffer *bytes,
                                           const machine_model *wanted, diag *err)
{
    const machine_model *own = examine(NULL, wanted, format, bytes, err);
    return own && wanted ? wanted : own;
}

bool snapshot_load(machine *m, snapshot_format format, const buffer *bytes, diag *err)
{
    return examine(m, m->model, format, bytes, err) != NULL;
}

static void save_registers(libspectrum_snap *snap, const z80_regs *cpu)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i].set(snap, cpu->pair[words[i].pair]);
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i].set_high(snap, (uint8_t)(cpu->pair[halves[i].pair] >> 8));
        halves[i].set_low(snap, (uint8_t)cpu->pair[halves[i].pair]);
    }
    libspectrum_snap_set_pc(snap, (uint16_t)(cpu->pair[Z80_PC] - cpu->halted));
    libspectrum_snap_set_im(snap, cpu->im);
    libspectrum_snap_set_iff1(snap, cpu->iff1);
    libspectrum_snap_set_iff2(snap, cpu->iff2);
    libspectrum_snap_set_halted(snap, cpu->halted);
    libspectrum_snap_set_last_instruction_set_f(snap, cpu->flags_fresh);
    libspectrum_snap_set_last_instruction_ei(snap, cpu->after_ei);
}

/* The snapshot frees it. */
static uint8_t *copy_page(const machine *m, uint32_t offset)
{
    return memcpy(libspectrum_malloc(SPECTRUM_BANK_SIZE), m->state.memory + offset,
                  SPECTRUM_BANK_SIZE);
}

static void save_memory(libspectrum_snap *snap, const machine *m)
{
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (has_bank(m->model, bank))
            libspectrum_snap_set_pages(snap, bank,
                                       copy_page(m, spectrum_bank_offset((unsigned)bank)));
    if (m->model == &model_48k_ntsc) /* libspectrum refuses to read a ROM for it */
        return;
    const int roms = m->model->paged ? 2 : 1;
    libspectrum_snap_set_custom_rom(snap, 1);
    libspectrum_snap_set_custom_rom_pages(snap, (size_t)roms);
    for (int rom = 0; rom < roms; rom++) {
        libspectrum_snap_set_roms(snap, rom,
                                  copy_page(m, rom == roms - 1 ? 0 : SPECTRUM_EDITOR_ROM_OFFSET));
        libspectrum_snap_set_rom_length(snap, rom, SPECTRUM_BANK_SIZE);
    }
}

static void save_ports(libspectrum_snap *snap, const spectrum_state *ports)
{
    libspectrum_snap_set_out_ula(snap, ports->ula_out);
    libspectrum_snap_set_out_128_memoryport(snap, ports->paging);
    libspectrum_snap_set_out_ay_registerport(snap, ports->ay_selected);
    for (int i = 0; i < AY_REGISTERS; i++)
        libspectrum_snap_set_ay_registers(snap, i, ports->ay[i]);
    libspectrum_snap_set_joystick_active_count(snap, 1);
    libspectrum_snap_set_joystick_list(snap, 0, LIBSPECTRUM_JOYSTICK_KEMPSTON);
    libspectrum_snap_set_joystick_inputs(snap, 0, LIBSPECTRUM_JOYSTICK_INPUT_JOYSTICK_1);
}

bool snapshot_save(const machine *m, buffer *szx, diag *err)
{
    if (m->model->is_zx81)
        return diag_fail(err, "an .szx snapshot can hold a Spectrum only, not a ZX81");
    library_begin();
    libspectrum_snap *snap = libspectrum_snap_alloc();
    for (size_t i = COUNT_OF(machines); i-- > 0;)
        if (machines[i].ours == m->model)
            libspectrum_snap_set_machine(snap, machines[i].theirs);
    /* Fuse raises the interrupt only as a frame ends, so one that is due needs that end ahead. */
    const uint32_t tstate = m->state.now.tstate;
    const bool due = tstate < m->model->int_length && m->state.cpu.iff1;
    libspectrum_snap_set_tstates(snap, tstate + (due ? m->model->tstates_per_frame : 0));
    save_registers(snap, &m->state.cpu);
    save_memory(snap, m);
    save_ports(snap, &m->state.spectrum);

    libspectrum_byte *data = NULL;
    size_t size = 0;
    int losses = 0;
    const bool ok = library_check(
        libspectrum_snap_write(&data, &size, &losses, snap, LIBSPECTRUM_ID_SNAPSHOT_SZX, NULL, 0),
        err);
    if (ok)
        buffer_append(szx, data, size);
    libspectrum_free(data);
    libspectrum_snap_free(snap);
    return ok;
}

bool snapshot_save_file(const machine *m, const char *path, diag *err)
{
    buffer bytes = {0};
    const bool ok = snapshot_save(m, &bytes, err) && file_write(path, bytes.data, bytes.size, err);
    buffer_free(&bytes);
    return ok;
}
