#include "format/tape_file.h"

#include <string.h>

#include "base/random.h"
#include "format/library.h"
#include "support/check.h"

#define BYTES "\xFF\x12\x34\xD9"
#define TAP_BLOCK "\x04\x00" BYTES
#define TZX "ZXTape!\x1A\x01\x14"
#define STANDARD "\x10\xE8\x03" TAP_BLOCK
#define TONE "\x12\xF4\x01\x04\x00" /* four pulses of 500 T-states */
#define ROM_TURBO                                                                                  \
    "\x11\x78\x08\x9B\x02\xDF\x02\x57\x03\xAE\x06\x97\x0C\x08\x00\x00\x04\x00\x00" BYTES
#define FAST_TURBO                                                                                 \
    "\x11\xE8\x03\x2C\x01\x2C\x01\x90\x01\x20\x03\x0A\x00\x08\x05\x00\x01\x00\x00\xA5"
#define GENERALISED                                                                                \
    "\x19\x1F\x00\x00\x00\x01\x00"                                                                 \
    "\x01\x00\x00\x00\x01\x01\x08\x00\x00\x00\x02\x02"                                             \
    "\x00\xE8\x03\x00\x05\x00"                                                                     \
    "\x00\x64\x00\x64\x00\x00\xC8\x00\x00\x00\xA5"
#define SAMPLES "\x15\x4F\x00\x01\x00\x08\x02\x00\x00\xF0\x33"

static tape reel;
static diag err;

static bool read_bytes(tape_format format, const void *data, size_t size)
{
    buffer file = {};
    buffer_append(&file, data, size);
    tape_free(&reel);
    const bool ok = tape_file_read(&reel, format, &file, &err);
    buffer_free(&file);
    return ok;
}

#define READ(format, literal) read_bytes(format, literal, sizeof(literal) - 1)
#define REFUSED(format, literal, message)                                                          \
    (CHECK(!READ(format, literal)), CHECK_CONTAINS(err.text, message))

static bool is_just_the_bytes(void)
{
    return reel.count == 1 && reel.items[0].pulses.count == 0 && reel.items[0].bytes.size == 4 &&
           memcmp(reel.items[0].bytes.data, BYTES, 4) == 0;
}

static void padding_is_ignored(void)
{
    CHECK(READ(TAPE_TAP, TAP_BLOCK) && is_just_the_bytes());
    CHECK(READ(TAPE_TAP, TAP_BLOCK "\x1A") && is_just_the_bytes());
    CHECK(READ(TAPE_TAP, TAP_BLOCK "\0\0\0\0\0") && is_just_the_bytes());
    CHECK(READ(TAPE_TZX, TZX STANDARD "\x1A") && is_just_the_bytes());
    CHECK(READ(TAPE_TAP, TAP_BLOCK "\x04\x00\xFF\xFF\x00\x00") && reel.count == 2);
}

static void damage_names_block_and_offset(void)
{
    REFUSED(TAPE_TAP, TAP_BLOCK "\x04\x00\xFF\x12\x34\xD8", "block 2 at offset 6: bad checksum");
    REFUSED(TAPE_TAP, TAP_BLOCK "\x09\x00\xFF", "block 2 at offset 6: the file is cut off");
    REFUSED(TAPE_TZX, TZX STANDARD "\x10\xE8\x03\x04\x00\xFF", "block 2 at offset 19: the file is");
    REFUSED(TAPE_TZX, TZX "\x10\xE8\x03\x02\x00\xFF\xFE", "block 1 at offset 10: bad checksum");
    REFUSED(TAPE_TZX, TZX STANDARD "\x77", "block 2 at offset 19: blocks of type $77");
    REFUSED(TAPE_PZX, "PZXT\2\0\0\0\1\0DATA\1\0\0\0\1", "block 2 at offset 10");
    REFUSED(TAPE_TAP, "", "empty");
    REFUSED(TAPE_TZX, TZX, "empty");
    REFUSED(TAPE_TAP, TZX STANDARD, "name it .tzx");
    REFUSED(TAPE_TZX, TAP_BLOCK, "not a TZX");
}

static void endless_tapes_are_refused(void)
{
    REFUSED(TAPE_TZX, TZX STANDARD "\x23\x00\x00", "block 2 at offset 19: it jumps to itself");
    REFUSED(TAPE_TZX, TZX STANDARD "\x23\xFF\xFF", "never ends");
    REFUSED(TAPE_TZX, TZX STANDARD "\x23\x09\x00", "off the tape");
    REFUSED(TAPE_TZX, TZX "\x24\xFF\xFF\x12\x00\x00\xFF\xFF\x25", "limit of");
    REFUSED(TAPE_TZX, TZX "\x24\x02\x00\x25\x23\xFE\xFF", "limit of");
}

static void loops_jumps_and_calls_are_unrolled(void)
{
    CHECK(READ(TAPE_TZX, TZX "\x24\x03\x00" STANDARD "\x25") && reel.count == 3);
    CHECK(READ(TAPE_TZX, TZX "\x23\x02\x00" TONE "\x30\x02hi" STANDARD) && is_just_the_bytes());
    CHECK(READ(TAPE_TZX, TZX "\x26\x02\x00\x02\x00\x02\x00\x23\x03\x00" STANDARD "\x27") &&
          reel.count == 2);
}

static void rom_timings_become_bytes_in_any_form(void)
{
    CHECK(READ(TAPE_TZX, TZX "\x10\x00\x00" TAP_BLOCK) && is_just_the_bytes());
    CHECK(READ(TAPE_TZX, TZX ROM_TURBO) && is_just_the_bytes());
    REQUIRE(READ(TAPE_TZX, TZX "\x12\x78\x08\x97\x0C\x13\x02\x9B\x02\xDF\x02"
                               "\x14\x57\x03\xAE\x06\x08\x64\x00\x04\x00\x00" BYTES) &&
            is_just_the_bytes());
    CHECK_EQ(reel.items[0].pause, 350000);
}

/* Compares the lengths of the first block's pulses with libspectrum's, for the whole file. */
static void check_against_library(const void *file, size_t size, libspectrum_id_t type)
{
    REQUIRE(read_bytes(type == LIBSPECTRUM_ID_TAPE_TZX ? TAPE_TZX : TAPE_PZX, file, size));
    diag unloaded;
    REQUIRE(library_begin(&unloaded));
    libspectrum_tape *oracle = libspectrum_tape_alloc();
    CHECK_EQ(libspectrum_tape_read(oracle, file, size, type, nullptr), 0);
    CHECK(reel.items[0].pulses.count > 4);
    for (size_t i = 0; i + 1 < reel.items[0].pulses.count; i++) {
        libspectrum_dword length = 0;
        for (int flags = 0; !length && !(flags & LIBSPECTRUM_TAPE_FLAGS_TAPE);)
            libspectrum_tape_get_next_edge(&length, &flags, oracle);
        CHECK_EQ(reel.items[0].pulses.items[i] & TAPE_PULSE_LENGTH, length);
    }
    libspectrum_tape_free(oracle);
}

static void other_timings_become_pulses(void)
{
    static const char turbo[] = TZX FAST_TURBO;
    check_against_library(turbo, sizeof turbo - 1, LIBSPECTRUM_ID_TAPE_TZX);
    CHECK_EQ(reel.items[0].pulses.count, 10 + 2 + 16 + 1);

    static const char generalised[] = TZX GENERALISED;
    check_against_library(generalised, sizeof generalised - 1, LIBSPECTRUM_ID_TAPE_TZX);
    CHECK_EQ(reel.items[0].pulses.count, 5 + 4 * 2 + 4 + 1);
}

static void a_last_pulse_is_ended_by_an_edge(void)
{
    REQUIRE(READ(TAPE_TZX, TZX TONE));
    CHECK_EQ(reel.items[0].pulses.count, 5);
}

static void a_joined_tape_reads_back_the_same(void)
{
    REQUIRE(READ(TAPE_TZX, TZX FAST_TURBO STANDARD GENERALISED));
    tape original = reel;
    reel = (tape){};
    buffer file = {};
    CHECK_EQ(tape_file_write(&file, &original), TAPE_PZX);
    check_against_library(file.data, file.size, LIBSPECTRUM_ID_TAPE_PZX);
    CHECK_EQ(reel.count, 3);
    for (size_t i = 0; i < MIN(reel.count, original.count); i++) {
        const tape_block *was = &original.items[i];
        CHECK(buffer_equal(&reel.items[i].bytes, &was->bytes));
        if (CHECK_EQ(reel.items[i].pulses.count, was->pulses.count) && was->pulses.count)
            CHECK(memcmp(reel.items[i].pulses.items, was->pulses.items, was->pulses.count * 4) ==
                  0);
    }
    buffer_free(&file);
    tape_free(&original);
}

static void any_damage_gives_a_tape_or_a_message(void)
{
    static const char sound[] = TZX FAST_TURBO GENERALISED SAMPLES "\x13\x01\x10\x00" TONE STANDARD;
    REQUIRE(READ(TAPE_TZX, sound));
    random_stream random = {7};
    for (int round = 0; round < 3000; round++) {
        char file[sizeof sound];
        memcpy(file, sound, sizeof file);
        file[random_below(&random, sizeof file)] = (char)random_below(&random, round % 2 ? 256 : 3);
        err.text[0] = '\0';
        const bool ok = read_bytes(TAPE_TZX, file, sizeof file - random_below(&random, 3));
        CHECK(ok ? reel.count > 0 : err.text[0] && reel.count == 0);
    }
}

TEST_MAIN(TEST(padding_is_ignored), TEST(damage_names_block_and_offset),
          TEST(endless_tapes_are_refused), TEST(loops_jumps_and_calls_are_unrolled),
          TEST(rom_timings_become_bytes_in_any_form), TEST(other_timings_become_pulses),
          TEST(a_last_pulse_is_ended_by_an_edge), TEST(a_joined_tape_reads_back_the_same),
          TEST(any_damage_gives_a_tape_or_a_message))
