/* The Spectrum's cached loops against the plain one, on seeded loops that keep changing their own
   code, while the test changes it from outside in every way that it can. */
#include "base/random.h"
#include "machine/machine.h"
#include "support/check.h"

enum { SEEDS = 150, ROUNDS = 40, LOOP_SIZE = 48, BANK = SPECTRUM_BANK_SIZE };

typedef struct {
    machine *cached, *plain;
    random_stream random;
    uint16_t home; /* of the loop */
    unsigned breaks;
} twins;

static void poke_place_in_both(twins *both, place where, unsigned value)
{
    machine_poke(both->cached, where, (uint8_t)value);
    machine_poke(both->plain, where, (uint8_t)value);
}

static void poke_both(twins *both, unsigned address, unsigned value)
{
    poke_place_in_both(both, place_at((uint16_t)address), value);
}

/* Gives the address after them. */
static unsigned poke_bytes(twins *both, unsigned at, const char *bytes)
{
    while (*bytes)
        poke_both(both, at++, (uint8_t)*bytes++);
    return at;
}

/* LD (nn),HL, and the same. */
static unsigned poke_store(twins *both, unsigned at, unsigned target)
{
    poke_both(both, at, 0x22);
    poke_both(both, at + 1, target & 0xFF);
    poke_both(both, at + 2, target >> 8);
    return at + 3;
}

static void poke_jr(twins *both, unsigned at, unsigned target)
{
    poke_both(both, at, 0x18);
    poke_both(both, at + 1, target - (at + 2));
}

/* In the loop, or at the same place in the top bank, which may be the same memory. */
static uint16_t somewhere(twins *both)
{
    const unsigned address = both->home + random_below(&both->random, LOOP_SIZE);
    return (uint16_t)(random_below(&both->random, 4) ? address : address | 3 * BANK);
}

static void write_loop(twins *both)
{
    static const char *const snippets[] = {
        "\x77",     "\x34",         "\x12\x13",
        "\xE5\xD1", "\xE3",         "\xED\xB0",
        "\xED\xB8", "\xDD\x34\x01", "\xFD\xCB\x02\x16",
        "\xCB\x16", "\xCB\x11",     "\x10\xFE",
        "\x10\x01", "\x18\x01",     "\xED\x47",
        "\x37\x3F", "\xDD\xFD\x23", "\xDD\x3C",
        "\x80\x23", "\xED\x5A",     "\xC5\x01\xFD\x7F\xED\x79\xC1",
    };
    unsigned at = both->home;
    while (at < both->home + (unsigned)LOOP_SIZE) {
        if (random_below(&both->random, 8) == 0)
            at = poke_store(both, at, somewhere(both));
        at = poke_bytes(both, at, snippets[random_below(&both->random, COUNT_OF(snippets))]);
    }
    poke_jr(both, at, both->home);
}

static void aim_registers(twins *both)
{
    z80_regs cpu = {.pair = {[Z80_PC] = both->home}};
    for (z80_pair pair = Z80_DE; pair <= Z80_SP; pair++)
        cpu.pair[pair] = random_below(&both->random, 3) ? 0xA000 : somewhere(both);
    cpu.pair[Z80_AF] = (uint16_t)(random_next(&both->random) & 0xDFFF); /* paging stays unlocked */
    cpu.pair[Z80_BC] = (uint16_t)(1 + random_below(&both->random, 20));
    cpu.pair[Z80_IR] = random_below(&both->random, 2) ? 0x3F00 : 0xFE00;
    both->cached->state.cpu = both->plain->state.cpu = cpu;
}

static void mark_both(twins *both, uint32_t count)
{
    const uint16_t first = somewhere(both);
    machine_set_marks(both->cached, first, count, MARK_BREAK);
    machine_set_marks(both->plain, first, count, MARK_BREAK);
}

static void meddle(twins *both, const machine_state *saved)
{
    machine_clear_marks(both->cached, 0, ADDRESS_SPACE, MARK_BREAK);
    machine_clear_marks(both->plain, 0, ADDRESS_SPACE, MARK_BREAK);
    machine_set_drawing(both->cached, random_below(&both->random, 8) == 0);
    switch (random_below(&both->random, 8)) {
    case 0: poke_both(both, somewhere(both), random_below(&both->random, 256)); break;
    case 1: mark_both(both, 1); break;
    case 2: mark_both(both, 3); break;
    case 3:
        machine_restore(both->cached, saved);
        machine_restore(both->plain, saved);
        break;
    case 4: write_loop(both); break;
    default: break;
    }
}

/* In step, stop for stop. */
static bool run_both(twins *both, uint32_t tstates)
{
    const machine_state *state = &both->plain->state;
    const uint32_t until = state->now.tstate + tstates;
    unsigned stop = 0;
    while (state->now.tstate < until && !(stop & STOP_FRAME)) {
        stop = machine_run(both->plain, until);
        both->breaks += (stop & STOP_BREAK) != 0;
        if (!CHECK(machine_run(both->cached, until) == stop) ||
            !CHECK(both->cached->state.digest == state->digest))
            return false;
    }
    return CHECK(machine_digest_part(both->cached, PART_CPU) ==
                 machine_digest_part(both->plain, PART_CPU));
}

static void page_both(twins *both, unsigned paging)
{
    machine *const each[] = {both->cached, both->plain};
    for (size_t i = 0; i < COUNT_OF(each); i++) {
        each[i]->state.spectrum.paging = (uint8_t)paging;
        machine_state_changed(each[i]);
    }
}

static twins twins_new(const machine_model *model, uint64_t seed, uint16_t home)
{
    firmware rom;
    diag err;
    CHECK(firmware_load(&rom, model, nullptr, &err));
    twins both = {machine_new(model, &rom), machine_new(model, &rom), {seed}, home, 0};
    both.plain->loop = LOOP_DEBUG;
    if (model->paged && seed % 2) /* as a 48K, which is run flat until it pages */
        page_both(&both, PAGING_ROM);
    return both;
}

static void twins_finish(twins *both)
{
    CHECK_EQ(machine_digest_part(both->cached, PART_MEMORY),
             machine_digest_part(both->plain, PART_MEMORY));
    machine_free(both->cached);
    machine_free(both->plain);
}

static void set_time(twins *both, uint32_t tstate)
{
    both->cached->state.now.tstate = both->plain->state.now.tstate = tstate;
}

static void try_opcode(twins *both, const char *prefix, unsigned opcode)
{
    z80_regs cpu = {.iff1 = true};
    for (size_t pair = 0; pair < Z80_PAIRS; pair++)
        cpu.pair[pair] = (uint16_t)random_next(&both->random);
    if (random_below(&both->random, 4) == 0) /* a stack that straddles two banks */
        cpu.pair[Z80_SP] =
            (uint16_t)((cpu.pair[Z80_SP] & 3 * BANK) + random_below(&both->random, 3) - 1);
    cpu.pair[Z80_IR] &= 0x3FFF;
    unsigned at = cpu.pair[Z80_PC] = both->home;
    both->cached->state.cpu = both->plain->state.cpu = cpu;
    at = poke_bytes(both, at, prefix);
    poke_both(both, at++, opcode);
    poke_both(both, at++, random_below(&both->random, 256));
    poke_both(both, at, random_below(&both->random, 256));
    set_time(both, both->plain->model->first_contended + random_below(&both->random, 500));
    run_both(both, 1);
}

static void every_opcode_agrees(void)
{
    static const char *const prefixes[] = {"",     "\xCB",         "\xED",        "\xDD",
                                           "\xFD", "\xDD\xCB\x7F", "\xFD\xCB\x80"};
    enum { TRIES = 8 };
    for (unsigned kind = 0; kind < 4; kind++) {
        twins both =
            twins_new(kind / 2 ? &model_128k : &model_48k, kind, kind % 2 ? 0x6000 : 0x8000);
        for (unsigned address = BANK; address < ADDRESS_SPACE; address++)
            poke_both(&both, address, random_below(&both.random, 256));
        for (size_t i = 0; i < COUNT_OF(prefixes); i++)
            for (unsigned try = 0; try < 256 * TRIES; try++)
                try_opcode(&both, prefixes[i], try % 256);
        twins_finish(&both);
    }
}

/* EX (SP),IX holds on to its word for the longest. */
static void a_contended_word_agrees_all_along_a_line(void)
{
    const machine_model *model = &model_48k;
    twins both = twins_new(model, 0, 0x8000);
    poke_both(&both, 0x8000, 0xDD);
    poke_both(&both, 0x8001, 0xE3);
    for (uint32_t along = 0; along < model->tstates_per_line; along++) {
        both.cached->state.cpu = both.plain->state.cpu =
            (z80_regs){.pair = {[Z80_PC] = 0x8000, [Z80_SP] = 0x7000}};
        set_time(&both, model->first_contended + along);
        run_both(&both, 1);
    }
    twins_finish(&both);
}

static void agrees_on(const machine_model *model)
{
    static const uint16_t homes[] = {0x6000, 0x8100, 0x90F0, 0xC100, 0x7FE8, 0xBFE8, 0xFFC8};
    unsigned breaks = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        twins both = twins_new(model, seed, homes[seed % COUNT_OF(homes)]);
        set_time(&both, model->first_contended);
        write_loop(&both);
        machine_state *saved = machine_save(both.plain);
        for (unsigned round = 0; round < ROUNDS; round++) {
            meddle(&both, saved);
            aim_registers(&both);
            if (!run_both(&both, 1 + random_below(&both.random, 3000)))
                break;
        }
        breaks += both.breaks;
        free(saved);
        twins_finish(&both);
    }
    CHECK(breaks > 0);
}

static void the_flat_loop_agrees(void)
{
    agrees_on(&model_48k);
    agrees_on(&model_16k);
}

static void the_paged_loop_agrees(void)
{
    agrees_on(&model_128k);
}

/* It writes HL over a part of the instruction that follows, which starts at `home`. */
static void write_patching_loop(twins *both)
{
    static const char *const patched[] = {"\x3C\x3C", "\xCB\x11",         "\xDD\xCB\x01\x16",
                                          "\xED\x44", "\xDD\x21\x01\x02", "\x18\xFE",
                                          "\x10\xFE"};
    const unsigned start = both->home - 3U;
    unsigned at = poke_store(both, start, both->home + random_below(&both->random, 4));
    at = poke_bytes(both, at, patched[random_below(&both->random, COUNT_OF(patched))]);
    while (at < both->home + 8U)
        poke_both(both, at++, 0x04); /* INC B */
    poke_jr(both, at, start);
}

/* The bank after it need not be the next in memory. */
static void code_across_the_end_of_a_bank_agrees(void)
{
    static const uint8_t patches[] = {0x04, 0x0C, 0x17, 0x18, 0xCB, 0xDD, 0xED, 0xFE};
    for (uint64_t seed = 1; seed <= 4 * SEEDS; seed++) {
        const unsigned end = seed % 5 ? 3 * BANK : 2 * BANK;
        twins both = twins_new(seed % 3 ? &model_128k : &model_48k, 0, (uint16_t)(end - seed % 7));
        both.random.state = seed;
        if (both.plain->model->paged)
            page_both(&both, random_below(&both.random, SPECTRUM_BANKS));
        set_time(&both, both.plain->model->first_contended);
        for (unsigned round = 0; round < ROUNDS; round++) {
            if (round % 10 == 0)
                write_patching_loop(&both);
            z80_regs cpu = {.pair = {[Z80_BC] = 0x0300, [Z80_IX] = 0xA000, [Z80_SP] = 0xA100}};
            cpu.pair[Z80_PC] = (uint16_t)(both.home - 3 * random_below(&both.random, 2));
            for (unsigned shift = 0; shift <= 8; shift += 8)
                cpu.pair[Z80_HL] |=
                    (uint16_t)(patches[random_below(&both.random, COUNT_OF(patches))] << shift);
            both.cached->state.cpu = both.plain->state.cpu = cpu;
            if (!run_both(&both, 1 + random_below(&both.random, 200)))
                break;
        }
        twins_finish(&both);
    }
}

/* One that chooses a device, or several, or will after a few steps of a block instruction. */
static uint16_t some_port(twins *both)
{
    static const uint8_t lows[] = {0xFE, 0xFE, 0xFD, 0xFD, 0xFD, 0xFC, 0xFF, 0x1F, 0x1D};
    const unsigned high = random_below(&both->random, 4) * 0x40 + random_below(&both->random, 6);
    return (uint16_t)(high << 8 | lows[random_below(&both->random, COUNT_OF(lows))]);
}

/* Into every bank, so that the code goes on after paging, though not always as the same. */
static void write_port_loop(twins *both)
{
    static const uint8_t opcodes[][2] = {{0xD3, 0},    {0xDB, 0},    {0xED, 0x78}, {0xED, 0x51},
                                         {0xED, 0xA2}, {0xED, 0xAB}, {0xED, 0xB2}, {0xED, 0xB3},
                                         {0xED, 0xBA}, {0xED, 0xBB}};
    for (int bank = 0; bank < (both->plain->model->paged ? SPECTRUM_BANKS : 1); bank++) {
        const uint8_t *opcode = opcodes[random_below(&both->random, COUNT_OF(opcodes))];
        const uint8_t loop[] = {opcode[0], opcode[1] ? opcode[1] : (uint8_t)some_port(both), 0x18,
                                0xFC};
        for (size_t i = 0; i < sizeof loop; i++) {
            const place where = {
                (uint16_t)(both->home + i),
                (int8_t)(both->plain->model->paged && both->home >= 3 * BANK ? bank : BANK_ANY)};
            poke_place_in_both(both, where, loop[i]);
        }
    }
}

static bool devices_agree(const twins *both)
{
    const spectrum_state *cached = &both->cached->state.spectrum;
    const spectrum_state *plain = &both->plain->state.spectrum;
    return CHECK(cached->ula_out == plain->ula_out && cached->paging == plain->paging &&
                 cached->ay_selected == plain->ay_selected &&
                 memcmp(cached->ay, plain->ay, sizeof plain->ay) == 0);
}

/* A handler is chosen for the first port that it meets, and then it meets others. */
static void ports_agree_whatever_was_guessed(void)
{
    static const uint16_t homes[] = {0x6000, 0x8100, 0xC100};
    for (uint64_t seed = 1; seed <= 4 * SEEDS; seed++) {
        const machine_model *model = seed % 5 ? &model_128k : &model_48k;
        twins both = twins_new(model, seed, homes[seed % COUNT_OF(homes)]);
        for (unsigned address = BANK; address < BANK + 32; address++)
            poke_both(&both, address, address);
        set_time(&both, model->first_contended);
        for (unsigned round = 0; round < ROUNDS; round++) {
            if (round % 8 == 0)
                write_port_loop(&both);
            aim_registers(&both);
            z80_regs *cpu = &both.plain->state.cpu;
            cpu->pair[Z80_BC] = some_port(&both);
            cpu->pair[Z80_DE] = (uint16_t)(random_next(&both.random) & 0xDFFF);
            if (random_below(&both.random, 8) == 0) /* about to write over the loop */
                cpu->pair[Z80_HL] = (uint16_t)(both.home + random_below(&both.random, 9) - 4);
            both.cached->state.cpu = *cpu;
            if (!run_both(&both, 1 + random_below(&both.random, 300)) || !devices_agree(&both))
                break;
        }
        twins_finish(&both);
    }
}

/* The paging latch takes the floating bus from a read, and INI then writes to the new bank. */
static void an_instruction_that_pages_goes_on_in_the_new_bank(void)
{
    twins both = twins_new(&model_128k, 1, 0x8000);
    poke_both(&both, 0x8000, 0xED);
    poke_both(&both, 0x8001, 0xA2);
    both.cached->state.cpu = both.plain->state.cpu =
        (z80_regs){.pair = {[Z80_PC] = 0x8000, [Z80_BC] = 0x7FFD, [Z80_HL] = 0xC000}};
    run_both(&both, 100);
    CHECK_EQ(machine_peek_place(both.cached, (place){0xC000, 7}), 0xFF);
    twins_finish(&both);
}

static void a_mark_holds_where_a_bank_is_paged_in_twice(void)
{
    enum { LOW = 0x8000, HIGH = 0xC000, BANK_AT_LOW = 2 };
    for (int mark_high = 0; mark_high < 2; mark_high++) {
        twins both = twins_new(&model_128k, 0, LOW);
        machine *m = both.cached;
        m->state.spectrum.paging = BANK_AT_LOW;
        machine_state_changed(m);
        machine_set_marks(m, (mark_high ? HIGH : LOW) + 1, 1, MARK_BREAK);
        m->state.cpu.pair[Z80_PC] = mark_high ? LOW : HIGH;
        CHECK_EQ(machine_run(m, 100), 0);
        m->state.cpu.pair[Z80_PC] = mark_high ? HIGH : LOW;
        CHECK_EQ(machine_run(m, 200), STOP_BREAK);
        machine_free(both.cached);
        machine_free(both.plain);
    }
}

static void code_that_changed_once_settles_again(void)
{
    enum { HOME = 0x8000, SECONDS = 10 };
    static const uint8_t once_then_for_ever[] = {0x32, 0x00, 0x80, 0x18,
                                                 0xFB}; /* LD (HOME),A; JR */
    firmware rom;
    diag err;
    CHECK(firmware_load(&rom, &model_48k, nullptr, &err));
    machine *m = machine_new(&model_48k, &rom);
    for (size_t i = 0; i < sizeof once_then_for_ever; i++)
        machine_poke(m, place_at((uint16_t)(HOME + i)), once_then_for_ever[i]);
    m->state.cpu = (z80_regs){.pair = {[Z80_PC] = HOME, [Z80_AF] = 0x2100}}; /* A is LD HL,nn */
    machine_run(m, MACHINE_FRAME_END);
    CHECK_EQ(m->state.cpu.pair[Z80_HL], HOME);
    CHECK_EQ(m->wiring.traits[HOME], TRAIT_DECODED | TRAIT_REWRITTEN);
    while (m->state.now.frame < 50 * SECONDS)
        machine_run(m, MACHINE_FRAME_END);
    CHECK_EQ(m->wiring.traits[HOME], TRAIT_DECODED);
    machine_free(m);
}

TEST_MAIN(TEST(every_opcode_agrees), TEST(a_contended_word_agrees_all_along_a_line),
          TEST(the_flat_loop_agrees), TEST(the_paged_loop_agrees),
          TEST(code_across_the_end_of_a_bank_agrees), TEST(ports_agree_whatever_was_guessed),
          TEST(an_instruction_that_pages_goes_on_in_the_new_bank),
          TEST(a_mark_holds_where_a_bank_is_paged_in_twice),
          TEST(code_that_changed_once_settles_again))
