/* The benchmark's yardstick: z80ex_peer ROM SNAPSHOT FRAMES runs a 48K snapshot on the z80ex core,
   with flat memory, no contention, no picture and no keys. */
#include <stdio.h>
#include <string.h>
#include <z80ex/z80ex.h>

#include "base/file.h"
#include "base/limits.h"
#include "format/snapshot.h"

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *memory)
{
    (void)cpu, (void)m1;
    return ((uint8_t *)memory)[address];
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *memory)
{
    (void)cpu;
    if (address >= SPECTRUM_BANK_SIZE)
        ((uint8_t *)memory)[address] = value;
}

static Z80EX_BYTE read_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *unused)
{
    (void)cpu, (void)unused;
    return port & 1 ? 0xFF : 0xBF;
}

static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *unused)
{
    (void)cpu, (void)port, (void)value, (void)unused;
}

static Z80EX_BYTE read_vector(Z80EX_CONTEXT *cpu, void *unused)
{
    (void)cpu, (void)unused;
    return 0xFF;
}

static void copy_registers(Z80EX_CONTEXT *cpu, const z80_regs *from)
{
    static const struct {
        Z80_REG_T theirs;
        const char *ours;
    } names[] = {
        {regAF, "AF"},     {regBC, "BC"},     {regDE, "DE"},   {regHL, "HL"}, {regAF_, "AF'"},
        {regBC_, "BC'"},   {regDE_, "DE'"},   {regHL_, "HL'"}, {regIX, "IX"}, {regIY, "IY"},
        {regPC, "PC"},     {regSP, "SP"},     {regI, "I"},     {regR, "R"},   {regIM, "IM"},
        {regIFF1, "IFF1"}, {regIFF2, "IFF2"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        z80ex_set_reg(cpu, names[i].theirs,
                      (Z80EX_WORD)z80_register_get(from, z80_register_find(names[i].ours)));
}

static void run(machine *m, long frames)
{
    uint8_t *memory = m->state.memory;
    Z80EX_CONTEXT *cpu = z80ex_create(read_memory, memory, write_memory, memory, read_port, nullptr,
                                      write_port, nullptr, read_vector, nullptr);
    const int frame_length = (int)m->model->tstates_per_frame;
    const int int_length = (int)m->model->int_length;
    copy_registers(cpu, &m->state.cpu);
    for (int tstate = int_length; frames > 0; frames--, tstate -= frame_length) {
        while (tstate < int_length) {
            const int taken = z80ex_int(cpu);
            tstate += taken ? taken : z80ex_step(cpu);
        }
        while (tstate < frame_length)
            tstate += z80ex_step(cpu);
    }
    z80ex_destroy(cpu);
}

int main(int argc, char **argv)
{
    diag err = {"usage: z80ex_peer ROM SNAPSHOT FRAMES"};
    firmware rom;
    buffer file = {};
    machine *m = nullptr;
    bool ok = argc == 4 && firmware_load(&rom, &model_48k, argv[1], &err) &&
              file_read(argv[2], LIMIT_PROGRAM_BYTES, &file, &err);
    if (ok) {
        m = machine_new(&model_48k, &rom);
        ok = snapshot_load(m, SNAPSHOT_SZX, &file, &err);
    }
    if (ok)
        run(m, strtol(argv[3], nullptr, 10));
    else
        fprintf(stderr, "%s\n", err.text);
    machine_free(m);
    buffer_free(&file);
    return ok ? 0 : 2;
}
