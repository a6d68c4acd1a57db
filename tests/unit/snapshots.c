/* Snapshots and RZX recordings. The files are laid out here, from the formats' descriptions. */
#include "format/rzx.h"
#include "format/snapshot.h"

#include <string.h>
#include <zlib.h>

#include "base/random.h"
#include "support/check.h"
#include "support/scratch.h"

enum { BANK = SPECTRUM_BANK_SIZE, START = 0x8000 };

static const z80_regs cpu = {
    /* A and F are the mark of a gzip file, and so are I and L'. */
    .pair = {[Z80_AF] = 0x1F8B,
             [Z80_BC] = 0x0304,
             [Z80_DE] = 0x0506,
             [Z80_HL] = 0x0708,
             [Z80_IX] = 0x090A,
             [Z80_IY] = 0x0B0C,
             [Z80_SP] = 0x7F0E,
             [Z80_IR] = 0x1F90,
             [Z80_AF_ALT] = 0x1112,
             [Z80_BC_ALT] = 0x1314,
             [Z80_DE_ALT] = 0x1516,
             [Z80_HL_ALT] = 0x088B,
             [Z80_PC] = START},
    .im = 2,
    .iff1 = true,
    .iff2 = true};
static uint8_t ram[SPECTRUM_BANKS][BANK];
static const uint8_t banks_48k[] = {5, 2, 0};

static buffer file;
static machine *m;
static playback recording;
static diag err;

static void fill_ram(void)
{
    memset(ram, 0, sizeof ram);
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++) {
        ram[bank][0] = (uint8_t)(0x10 + bank);
        ram[bank][BANK - 1] = (uint8_t)(0x20 + bank);
    }
    ram[5][cpu.pair[Z80_SP] - BANK - 1] = START >> 8; /* where a 48K .sna keeps PC */
}

static void put_pairs(const z80_pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_number(&file, cpu.pair[pairs[i]], 2);
}

#define PUT_PAIRS(...) put_pairs((z80_pair[]){__VA_ARGS__}, COUNT_OF(((z80_pair[]){__VA_ARGS__})))

static void put_high_first(z80_pair pair)
{
    buffer_number(&file, cpu.pair[pair] >> 8 | (unsigned)cpu.pair[pair] << 8, 2);
}

/* A 128K one if `paging` is not negative. */
static void make_sna(int paging)
{
    buffer_truncate(&file, 0);
    buffer_number(&file, cpu.pair[Z80_IR] >> 8, 1);
    PUT_PAIRS(Z80_HL_ALT, Z80_DE_ALT, Z80_BC_ALT, Z80_AF_ALT, Z80_HL, Z80_DE, Z80_BC, Z80_IY,
              Z80_IX);
    PUT(&file, "\4\x90");
    PUT_PAIRS(Z80_AF);
    buffer_number(&file, cpu.pair[Z80_SP] - (paging < 0 ? 2U : 0), 2);
    PUT(&file, "\2\3");
    const int top = MAX(paging, 0) & PAGING_BANK;
    for (int slot = 0; slot < 3; slot++)
        buffer_append(&file, ram[slot < 2 ? banks_48k[slot] : top], BANK);
    if (paging < 0)
        return;
    PUT_PAIRS(Z80_PC);
    buffer_number(&file, (unsigned)paging, 2);
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (bank != 5 && bank != 2 && bank != top)
            buffer_append(&file, ram[bank], BANK);
}

static void put_coded(const uint8_t *page)
{
    for (size_t at = 0, run; at < BANK; at += run) {
        for (run = 1; run < 255 && at + run < BANK && page[at + run] == page[at];)
            run++;
        buffer_append(&file, (uint8_t[]){0xED, 0xED, (uint8_t)run, page[at]}, 4);
    }
}

static void make_z80(int version, bool compressed)
{
    buffer_truncate(&file, 0);
    put_high_first(Z80_AF);
    PUT_PAIRS(Z80_BC, Z80_HL, version == 1 ? Z80_PC : Z80_MEMPTR, Z80_SP);
    put_high_first(Z80_IR);
    buffer_number(&file, 1 | 3 << 1 | (compressed && version == 1 ? 0x20 : 0), 1);
    PUT_PAIRS(Z80_DE, Z80_BC_ALT, Z80_DE_ALT, Z80_HL_ALT);
    put_high_first(Z80_AF_ALT);
    PUT_PAIRS(Z80_IY, Z80_IX);
    PUT(&file, "\1\1\2");
    if (version > 1) {
        buffer_number(&file, 23, 2);
        PUT_PAIRS(Z80_PC);
        memset(buffer_extend(&file, 21), 0, 21);
    }
    for (int slot = 0; slot < 3; slot++) {
        const size_t head = file.size;
        if (version > 1)
            buffer_append(&file, (uint8_t[]){0xFF, 0xFF, (uint8_t)(slot ? 3 + slot : 8)}, 3);
        if (compressed)
            put_coded(ram[banks_48k[slot]]);
        else
            buffer_append(&file, ram[banks_48k[slot]], BANK);
        for (size_t i = 0; version > 1 && compressed && i < 2; i++)
            file.data[head + i] = (uint8_t)((file.size - head - 3) >> 8 * i);
    }
    if (version == 1 && compressed)
        PUT(&file, "\0\xED\xED\0");
}

static void new_machine(const machine_model *model)
{
    static firmware rom;
    machine_free(m);
    firmware_load(&rom, model, nullptr, &err);
    m = machine_new(model, &rom);
}

static bool load(const machine_model *model, snapshot_format format)
{
    new_machine(model);
    return snapshot_load(m, format, &file, &err);
}

static void check_state(const machine_model *model, snapshot_format format)
{
    CHECK(snapshot_choose_model(format, &file, nullptr, &err) == model);
    REQUIRE(load(model, format));
    for (int pair = 0; pair < Z80_MEMPTR; pair++)
        CHECK_EQ(m->state.cpu.pair[pair], cpu.pair[pair]);
    CHECK(m->state.cpu.im == 2 && m->state.cpu.iff1 && m->state.cpu.iff2);
    CHECK_EQ(m->state.spectrum.ula_out & ULA_BORDER, 3);
    for (unsigned bank = 0; bank < SPECTRUM_BANKS; bank++)
        if (spectrum_bank_offset(bank) <= model->ram_size)
            CHECK(memcmp(m->state.memory + spectrum_bank_offset(bank), ram[bank], BANK) == 0);
}

static void save(void)
{
    buffer_truncate(&file, 0);
    CHECK(snapshot_save(m, &file, &err));
}

static void one_state_is_the_same_in_every_format(void)
{
    fill_ram();
    for (int form = 0; form < 4; form++) {
        make_z80(1 + form / 2, form % 2);
        check_state(&model_48k, SNAPSHOT_Z80);
    }
    make_sna(-1);
    check_state(&model_48k, SNAPSHOT_SNA);
    save();
    check_state(&model_48k, SNAPSHOT_SZX);
}

static void each_bank_of_a_128k_is_in_place(void)
{
    fill_ram();
    for (int bank = 0; bank < SPECTRUM_BANKS; bank++) {
        make_sna(PAGING_ROM | bank);
        check_state(&model_128k, SNAPSHOT_SNA);
        save();
        check_state(&model_128k, SNAPSHOT_SZX);
        CHECK_EQ(machine_peek(m, 0xFFFF), 0x20 + bank);
    }
    CHECK(!load(&model_48k, SNAPSHOT_SZX));
    CHECK_CONTAINS(err.text, "use \"128k\"");
}

static void a_48k_snapshot_suits_other_spectrums(void)
{
    fill_ram();
    make_sna(-1);
    CHECK(load(&model_48k_ntsc, SNAPSHOT_SNA) && m->state.now.tstate < 224 * 264);
    CHECK(load(&model_128k, SNAPSHOT_SNA) &&
          m->state.spectrum.paging == (PAGING_ROM | PAGING_LOCK));
    CHECK(!load(&model_16k, SNAPSHOT_SNA));
    CHECK_CONTAINS(err.text, "above $7FFF");

    memset(ram[0], 0, BANK);
    memset(ram[2], 0, BANK);
    ram[5][cpu.pair[Z80_SP] - BANK - 1] = 0x60;
    make_sna(-1);
    CHECK(load(&model_16k, SNAPSHOT_SNA) && machine_peek(m, 0x8000) == 0xFF);
    save();
    CHECK(snapshot_choose_model(SNAPSHOT_SZX, &file, nullptr, &err) == &model_16k);
}

static void a_saved_machine_goes_on_the_same(void)
{
    random_stream random = {5};
    for (size_t i = 0; i < 16; i++) {
        const machine_model *model = i % 2 ? &model_128k : &model_48k_ntsc;
        new_machine(model);
        /* EI: HALT: JR back, so that some are saved halted and some with the interrupt due. */
        static const uint8_t code[] = {0xFB, 0x76, 0x18, 0xFC};
        memcpy(m->state.memory + START, code, sizeof code);
        m->state.cpu = cpu;
        m->state.cpu.im = 1;
        machine_run(m, i % 4 < 2 ? MACHINE_FRAME_END : random_below(&random, 50000));
        save();
        machine *original = m;
        m = nullptr;
        CHECK(load(model, SNAPSHOT_SZX));
        machine_run(m, MACHINE_FRAME_END);
        machine_run(original, MACHINE_FRAME_END);
        CHECK_EQ(machine_digest_part(m, PART_CPU), machine_digest_part(original, PART_CPU));
        CHECK_EQ(machine_digest_part(m, PART_MEMORY), machine_digest_part(original, PART_MEMORY));
        machine_free(original);
    }
}

static void refused_at(snapshot_format format, size_t size, const char *message)
{
    CHECK(!snapshot_choose_model(format, &(buffer){file.data, size, size}, nullptr, &err));
    CHECK_CONTAINS(err.text, message);
}

static void cut_off_snapshots_are_refused(void)
{
    fill_ram();
    make_sna(-1);
    refused_at(SNAPSHOT_SNA, 100, "it has 100 bytes");
    REQUIRE(load(&model_48k, SNAPSHOT_SNA));
    save();
    refused_at(SNAPSHOT_SZX, 8, "no registers");
    refused_at(SNAPSHOT_SZX, 20, "block 1 at offset 8");
    make_z80(1, true);
    refused_at(SNAPSHOT_Z80, 10, "its 10 bytes");
    refused_at(SNAPSHOT_Z80, 200, "does not hold 48 KB");
    make_z80(2, true);
    refused_at(SNAPSHOT_Z80, 55, "no RAM");
    refused_at(SNAPSHOT_Z80, 55 + 3 + 272, "lacks RAM bank");
    refused_at(SNAPSHOT_Z80, 70, "block 1 at offset 55");
    file.data[60]++;
    refused_at(SNAPSHOT_Z80, file.size, "does not hold 16 KB");
}

static void any_damage_gives_a_state_or_a_message(void)
{
    fill_ram();
    random_stream random = {9};
    for (int szx = 0; szx < 2; szx++) {
        make_z80(2, true);
        REQUIRE(load(&model_48k, SNAPSHOT_Z80));
        if (szx)
            save();
        for (int round = 0; round < 400; round++) {
            uint8_t *byte = &file.data[random_below(&random, 100)];
            const uint8_t sound = *byte;
            *byte = (uint8_t)random_below(&random, round % 2 ? 256 : 16);
            err.text[0] = '\0';
            CHECK(snapshot_load(m, szx ? SNAPSHOT_SZX : SNAPSHOT_Z80, &file, &err) || err.text[0]);
            CHECK(m->state.now.tstate < model_48k.tstates_per_frame);
            *byte = sound;
        }
    }
}

/* The program adds up a port in E, in rounds of four fetches; its handler counts in D, in three. */
static bool start_recording(const void *frames, size_t size, unsigned count, bool compressed)
{
    fill_ram();
    static const uint8_t code[] = {0xDB, 0xFE, 0x83, 0x5F, 0x18, 0xFA, 0x14, 0xFB, 0xC9};
    memcpy(ram[2], code, sizeof code);
    make_sna(-1);
    buffer rzx = {};
    PUT(&rzx, "RZX!\0\x0C\0\0\0\0\x30");
    buffer_number(&rzx, 17 + file.size, 4);
    PUT(&rzx, "\0\0\0\0SNA\0");
    buffer_number(&rzx, file.size, 4);
    buffer_append(&rzx, file.data, file.size);
    uint8_t packed[256];
    uLongf packed_size = sizeof packed;
    compress(packed, &packed_size, frames, size);
    PUT(&rzx, "\x80");
    buffer_number(&rzx, 18 + (compressed ? packed_size : size), 4);
    buffer_number(&rzx, count, 4);
    PUT(&rzx, "\0\0\0\0\0");
    buffer_number(&rzx, compressed ? 2 : 0, 4);
    buffer_append(&rzx, compressed ? packed : frames, compressed ? packed_size : size);

    playback_free(&recording);
    new_machine(&model_48k);
    const bool ok = rzx_read(&recording, &rzx, &err) && rzx_start(m, &recording, &err);
    buffer_free(&rzx);
    m->state.cpu.pair[Z80_IR] = 0x9000;
    m->state.cpu.pair[Z80_DE] = 0;
    machine_poke(m, place_at(0x90FF), 0x06);
    machine_poke(m, place_at(0x9100), START >> 8);
    return ok;
}

#define START_RECORDING(frames, count, compressed)                                                 \
    start_recording(frames, sizeof(frames) - 1, count, compressed)

/* A step at a time, so as to stop just where the recording ends. */
static unsigned play_through(void)
{
    unsigned stop = 0;
    while (m->state.played.frame < recording.frames.count && !m->state.played.lost)
        stop |= machine_run(m, m->state.now.tstate + 1);
    return stop;
}

static void a_recording_supplies_reads_and_interrupts(void)
{
    static const char frames[] = "\x08\0\2\0\1\2"
                                 "\x07\0\1\0\x10"
                                 "\x07\0\xFF\xFF";
    for (int compressed = 0; compressed < 2; compressed++) {
        REQUIRE(START_RECORDING(frames, 3, compressed));
        CHECK(!(play_through() & STOP_DESYNC));
        CHECK_EQ(m->state.cpu.pair[Z80_DE], 0x0223);
        CHECK_EQ(machine_pc(m), START);
    }
    CHECK_EQ(machine_run(m, MACHINE_FRAME_END), STOP_FRAME);
    const uint64_t stepped = m->frame_digest;
    REQUIRE(START_RECORDING(frames, 3, false));
    CHECK_EQ(machine_run(m, MACHINE_FRAME_END), STOP_FRAME);
    CHECK_EQ(machine_run(m, MACHINE_FRAME_END), STOP_FRAME);
    CHECK_EQ(m->frame_digest, stepped);
}

static void ei_delays_the_interrupt_before_a_short_frame(void)
{
    REQUIRE(START_RECORDING("\0\0\0\0"
                            "\2\0\0\0"
                            "\1\0\0\0"
                            "\3\0\0\0",
                            4, false));
    CHECK(!(play_through() & STOP_DESYNC));
    CHECK_EQ(m->state.cpu.pair[Z80_DE], 0x0200);
    CHECK_EQ(machine_pc(m), START);
}

static void check_loss(const char *message)
{
    CHECK(play_through() & STOP_DESYNC);
    buffer text = {};
    machine_describe_fault(m, STOP_DESYNC, &text);
    CHECK_CONTAINS(buffer_text(&text), message);
    buffer_free(&text);
}

static void a_wrong_count_of_reads_names_its_frame(void)
{
    REQUIRE(START_RECORDING("\4\0\1\0\1"
                            "\7\0\2\0\1\1"
                            "\7\0\3\0\1\1\1",
                            3, false));
    check_loss("frame 1: it holds 2 port reads, and the program made 1");
    REQUIRE(START_RECORDING("\4\0\1\0\1"
                            "\7\0\1\0\1"
                            "\7\0\0\0",
                            3, false));
    check_loss("frame 2: it holds 0 port reads, and the program made more");
}

static void damaged_recordings_are_refused(void)
{
    CHECK(!START_RECORDING("\4\0\1\0\1"
                           "\7\0\2\0\1",
                           2, true));
    CHECK_CONTAINS(err.text, "block 2 at offset 49206: it is cut off in frame 1");
    CHECK(!START_RECORDING("", UINT32_MAX, false));
    CHECK_CONTAINS(err.text, "limit of");
    CHECK(!START_RECORDING("", 0, false));
    CHECK_CONTAINS(err.text, "no frames");
}

TEST_MAIN(TEST(one_state_is_the_same_in_every_format), TEST(each_bank_of_a_128k_is_in_place),
          TEST(a_48k_snapshot_suits_other_spectrums), TEST(a_saved_machine_goes_on_the_same),
          TEST(cut_off_snapshots_are_refused), TEST(any_damage_gives_a_state_or_a_message),
          TEST(a_recording_supplies_reads_and_interrupts),
          TEST(ei_delays_the_interrupt_before_a_short_frame),
          TEST(a_wrong_count_of_reads_names_its_frame), TEST(damaged_recordings_are_refused))
