/* The recording's format, on the stored sample of version 1. */
#include "golden/recording.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/pack.h"
#include "support/check.h"

static const char sample_path[] = "tests/fixtures/recording-1/golden/sample/recording.zxr";
enum { HEADER_SIZE = 12 };

static buffer sample_file(void)
{
    buffer file = {};
    diag err;
    CHECK(file_read(sample_path, LIMIT_RECORDING_BYTES, &file, &err));
    return file;
}

static bool opens(const buffer *file)
{
    recording read;
    diag err;
    const bool ok = recording_decode(&read, file, &err);
    recording_free(&read);
    return ok;
}

static void check_take(const take *run)
{
    diag err;
    const symbol *score = symbols_find(&run->symbols, "score", &err);
    REQUIRE(score && run->inputs.count == 4);
    CHECK_TEXT(run->model->name, "48k");
    CHECK_EQ(run->image.org, 0x8000);
    CHECK_EQ(run->image.bytes.size, score->where.address + 1 - 0x8000);
    CHECK(run->has_start && run->start.address == 0x8000);
    CHECK_EQ(run->end.frame, 70);

    const input *inputs = run->inputs.items;
    CHECK(inputs[0].kind == INPUT_KEYS && inputs[0].when.frame == 5 && inputs[0].value);
    CHECK(inputs[1].kind == INPUT_POKE && place_equal(inputs[1].where, score->where));
    CHECK(inputs[2].kind == INPUT_REGISTER && inputs[2].value == 1234);
    CHECK(inputs[3].kind == INPUT_KEYS && inputs[3].when.frame == 8 && !inputs[3].value);

    z80_regs cpu = {};
    z80_register_set(&cpu, inputs[2].register_id, 1234);
    CHECK_EQ(cpu.pair[Z80_DE], 1234);
}

static void check_observations(const observations *seen)
{
    const watch_series *by_frame = observed_watch(seen, "peek(score)");
    const watch_series *by_arrival = observed_watch(seen, "peek(score) at grow");
    const capture *clicks = observed_capture(seen, CAPTURE_SOUND, "clicks");
    const capture *bar = observed_capture(seen, CAPTURE_SCREEN, "bar");
    REQUIRE(by_frame && by_arrival && clicks && bar);
    CHECK_EQ(seen->digests.frames.count, 70);
    CHECK_EQ(seen->digests.parts.count, 1);
    CHECK_EQ(by_frame->samples, 70);
    CHECK_EQ(watch_at(by_frame, 4)->value, 0);
    CHECK_EQ(watch_at(by_frame, 5)->value, 5);
    CHECK_EQ(watch_at(by_frame, 69)->value, 7);
    CHECK_EQ(by_arrival->samples, 3);
    CHECK_EQ(watch_at(by_arrival, 2)->value, 6);
    CHECK_EQ(clicks->sound.count, 6);
    CHECK(clicks->from.frame == 5 && clicks->to.frame == 9);
    CHECK(bar->from.frame == 69 && bar->hash && bar->mask_hash);
}

static void the_sample_opens_whole(void)
{
    recording read;
    diag err;
    REQUIRE(recording_read(&read, sample_path, &err));
    CHECK_TEXT(read.firmware_name, "built-in");
    check_take(&read.run);
    check_observations(&read.seen);
    recording_free(&read);
}

static void what_is_read_is_written_again(void)
{
    buffer file = sample_file();
    buffer again = {};
    recording read;
    diag err;
    REQUIRE(recording_decode(&read, &file, &err));
    firmware rom = {.name = "built-in", .hash = read.firmware_hash};
    read.run.rom = &rom;
    recording_encode(&again, &read.run, &read.seen);
    CHECK(recording_same(&file, &again));
    rom.hash++;
    buffer_truncate(&again, 0);
    recording_encode(&again, &read.run, &read.seen);
    CHECK(opens(&again) && !recording_same(&file, &again));
    recording_free(&read);
    buffer_free(&again);
    buffer_free(&file);
}

static void no_cut_or_flipped_bit_goes_unnoticed(void)
{
    buffer file = sample_file();
    buffer other = {};
    for (size_t at = 0; at < file.size; at++) {
        buffer_truncate(&other, 0);
        buffer_append(&other, file.data, at);
        CHECK(!opens(&other));
        buffer_append(&other, file.data + at, file.size - at);
        other.data[at] ^= (uint8_t)(1U << at % 8);
        CHECK(!opens(&other) || recording_same(&other, &file));
    }
    buffer_free(&other);
    buffer_free(&file);
}

static void a_body_of_any_other_length_is_refused(void)
{
    buffer file = sample_file();
    buffer body = {};
    REQUIRE(pack_expand(&body, file.data + HEADER_SIZE, file.size - HEADER_SIZE, SIZE_MAX / 2));
    const size_t whole = body.size;
    buffer_number(&body, 0, 1);
    for (size_t size = 0; size <= body.size; size++) {
        buffer_truncate(&file, HEADER_SIZE);
        pack_compress(&file, body.data, size, PACK_QUICK);
        CHECK_EQ(opens(&file), size == whole);
    }
    buffer_free(&body);
    buffer_free(&file);
}

TEST_MAIN(TEST(the_sample_opens_whole), TEST(what_is_read_is_written_again),
          TEST(no_cut_or_flipped_bit_goes_unnoticed), TEST(a_body_of_any_other_length_is_refused))
