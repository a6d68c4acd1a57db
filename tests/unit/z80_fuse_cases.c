/* The Fuse emulator's 1,356 cases. Each is run, written out in the form of the expected file, and
   compared with it as text: bus events, registers and changed memory. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "support/bare_z80.h"
#include "support/check.h"

/* Where hardware is known to differ from Fuse 1.6: the text that it expects, and the right one. */
static const struct {
    const char *id, *theirs, *ours;
} corrections[] = {
    /* A repeating step changes the flags, and sets MEMPTR to PC + 1. */
    {"edb2_1", "\n8a0c ", "\n8a00 "},
    {"edb2_1", " 0a41\n", " 0001\n"},
    {"edb3_1", "\n3417 ", "\n3403 "},
    {"edb3_1", " 02e1\n", " 0001\n"},
    {"edba_1", " 069e\n", " 0001\n"},
    {"edbb_1", "\n0917 ", "\n0903 "},
    {"edbb_1", " 033a\n", " 0001\n"},
    {"edb9_2", "\nffa7 ", "\nffaf "},
    /* PC moves past a HALT. */
    {"76", " 0000 0000\n", " 0001 0000\n"},
};

/* Fuse does not read the offset of a jump that is not taken. */
static const char *const unread_offsets[] = {"10", "20_2", "28_1", "30_2", "38_1"};

static const z80_pair pair_order[] = {Z80_AF,     Z80_BC,     Z80_DE,     Z80_HL, Z80_AF_ALT,
                                      Z80_BC_ALT, Z80_DE_ALT, Z80_HL_ALT, Z80_IX, Z80_IY,
                                      Z80_SP,     Z80_PC,     Z80_MEMPTR};

static long next_number(char **at, int base)
{
    return strtol(*at, at, base);
}

/* Gives the T-states to run for. */
static uint32_t read_case(bare_z80 *z80, char **at)
{
    *z80 = (bare_z80){.port_value = -1, .cycles = z80->cycles};
    z80->cycles.count = 0;
    for (size_t i = 0; i < sizeof z80->memory; i++)
        z80->memory[i] = (uint8_t)"\xDE\xAD\xBE\xEF"[i % 4];
    for (size_t i = 0; i < COUNT_OF(pair_order); i++)
        z80->cpu.pair[pair_order[i]] = (uint16_t)next_number(at, 16);
    z80->cpu.pair[Z80_IR] = (uint16_t)(next_number(at, 16) << 8);
    z80->cpu.pair[Z80_IR] |= (uint16_t)next_number(at, 16);
    z80->cpu.iff1 = next_number(at, 10);
    z80->cpu.iff2 = next_number(at, 10);
    z80->cpu.im = (uint8_t)next_number(at, 10);
    z80->cpu.halted = next_number(at, 10);
    const uint32_t tstates = (uint32_t)next_number(at, 10);
    for (long address; (address = next_number(at, 16)) >= 0;)
        for (long byte; (byte = next_number(at, 16)) >= 0;)
            z80->memory[address++ & 0xFFFF] = (uint8_t)byte;
    return tstates;
}

static void put_port_events(buffer *out, const bus_cycle *cycle)
{
    const bool contended = cycle->address >> 14 == 1;
    if (contended)
        buffer_printf(out, "%5u PC %04x\n", cycle->start, cycle->address);
    buffer_printf(out, "%5u P%c %04x %02x\n", cycle->start + 1, cycle->kind == CYCLE_IN ? 'R' : 'W',
                  cycle->address, cycle->value);
    const unsigned later_points = cycle->address & 1 ? 3U * contended : 1;
    for (unsigned i = 1; i <= later_points; i++)
        buffer_printf(out, "%5u PC %04x\n", cycle->start + i, cycle->address);
}

static void put_events(buffer *out, const bare_z80 *z80, const char *id)
{
    bool skips_offsets = false;
    for (size_t i = 0; i < COUNT_OF(unread_offsets); i++)
        skips_offsets |= strcmp(id, unread_offsets[i]) == 0;
    for (size_t i = 0; i < z80->cycles.count; i++) {
        const bus_cycle *cycle = &z80->cycles.items[i];
        if (cycle->kind >= CYCLE_IN) {
            put_port_events(out, cycle);
            continue;
        }
        buffer_printf(out, "%5u MC %04x\n", cycle->start, cycle->address);
        const bool not_taken = cycle->kind == CYCLE_READ &&
                               (i + 1 == z80->cycles.count || cycle[1].kind == CYCLE_FETCH);
        if (cycle->kind < CYCLE_IDLE && !(skips_offsets && not_taken))
            buffer_printf(out, "%5u M%c %04x %02x\n",
                          cycle->start + (cycle->kind == CYCLE_FETCH ? 4 : 3),
                          cycle->kind == CYCLE_WRITE ? 'W' : 'R', cycle->address, cycle->value);
    }
}

static void put_state(buffer *out, const bare_z80 *z80, const uint8_t *before)
{
    const z80_regs *cpu = &z80->cpu;
    for (size_t i = 0; i < COUNT_OF(pair_order); i++)
        buffer_printf(out, "%s%04x", i ? " " : "", cpu->pair[pair_order[i]]);
    buffer_printf(out, "\n%02x %02x %d %d %d %d %u\n", cpu->pair[Z80_IR] >> 8,
                  cpu->pair[Z80_IR] & 0xFF, cpu->iff1, cpu->iff2, cpu->im, cpu->halted,
                  z80->tstate);
    for (size_t at = 0; at < sizeof z80->memory; at++) {
        if (z80->memory[at] == before[at])
            continue;
        buffer_printf(out, "%04zx ", at);
        for (; at < sizeof z80->memory && z80->memory[at] != before[at]; at++)
            buffer_printf(out, "%02x ", z80->memory[at]);
        buffer_puts(out, "-1\n");
    }
}

static void correct(char *expected, const char *id)
{
    for (size_t i = 0; i < COUNT_OF(corrections); i++) {
        char *found =
            strcmp(id, corrections[i].id) == 0 ? strstr(expected, corrections[i].theirs) : nullptr;
        for (const char *ours = corrections[i].ours; found && *ours;)
            *found++ = *ours++;
    }
}

static void read_data(const char *name, buffer *text)
{
    char *path = conformance_path(name);
    diag err;
    CHECK(file_read_text(path, 1 << 20, text, &err));
    buffer_puts(text, "\n\n");
    free(path);
}

static void every_case_matches(void)
{
    buffer cases = {};
    buffer results = {};
    buffer actual = {};
    read_data("tests.in", &cases);
    read_data("tests.expected", &results);
    bare_z80 *z80 = mem_alloc(sizeof *z80);
    char *at = (char *)cases.data;
    char *expected = (char *)results.data;
    char id[32];
    size_t count = 0;
    for (int used; sscanf(at, "%31s%n", id, &used) == 1; count++) {
        at += used;
        const uint32_t tstates = read_case(z80, &at);
        uint8_t *before = mem_copy(z80->memory, sizeof z80->memory);
        bare_z80_run(z80, tstates);
        buffer_truncate(&actual, 0);
        buffer_printf(&actual, "%s\n", id);
        put_events(&actual, z80, id);
        put_state(&actual, z80, before);
        free(before);

        char *end = strstr(expected, "\n\n");
        end[1] = '\0';
        correct(expected, id);
        CHECK_TEXT(buffer_text(&actual), expected);
        expected = end + 2;
    }
    CHECK_EQ(count, 1356);
    LIST_FREE(z80->cycles);
    free(z80);
    buffer_free(&cases);
    buffer_free(&results);
    buffer_free(&actual);
}

TEST_MAIN(TEST(every_case_matches))
