/* PNG and WAV files. */
#include "format/png_file.h"
#include "format/wav.h"

#include <png.h>
#include <string.h>

#include "base/random.h"
#include "support/check.h"

static picture drawn, read_back;
static buffer file;
static diag err;

static void draw(unsigned colours)
{
    random_stream random = {3};
    uint8_t *pixels = (uint8_t *)drawn.pixel;
    for (size_t i = 0; i < sizeof drawn; i++) {
        const uint8_t colour = (uint8_t)(COLOUR_COUNT - random_below(&random, colours)) % 16;
        pixels[i] = colour == COLOUR_BRIGHT ? COLOUR_BLACK : colour;
    }
    buffer_truncate(&file, 0);
}

static bool reads_back(void)
{
    return png_decode(&read_back, &file, &err) && memcmp(&drawn, &read_back, sizeof drawn) == 0;
}

static void a_picture_survives_its_file(void)
{
    draw(COLOUR_COUNT);
    png_encode(&drawn, &file);
    CHECK(reads_back());
}

static void write_direct(png_uint_32 format)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PICTURE_WIDTH,
                       .height = PICTURE_HEIGHT,
                       .format = format};
    buffer samples = {};
    for (size_t i = 0; i < sizeof drawn; i++)
        buffer_number(&samples, 0xFF000000U | colour_rgb(((uint8_t *)drawn.pixel)[i]),
                      PNG_IMAGE_PIXEL_SIZE(format));
    png_alloc_size_t size = 2 * samples.size;
    CHECK(png_image_write_to_memory(&image, buffer_extend(&file, size), &size, 0, samples.data, 0,
                                    nullptr));
    buffer_truncate(&file, size);
    buffer_free(&samples);
}

static void any_colour_type_is_read_by_its_rgb(void)
{
    static const png_uint_32 formats[] = {PNG_FORMAT_BGR, PNG_FORMAT_BGRA, PNG_FORMAT_GRAY};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        draw(formats[i] == PNG_FORMAT_GRAY ? 2 : COLOUR_COUNT);
        write_direct(formats[i]);
        CHECK(reads_back());
    }
}

static void a_palette_may_be_in_any_order_and_hold_anything(void)
{
    static const uint32_t palette[20] = {0xFFFFFF, 0xD70000, 0xD7FF00, 0x010000};
    memset(&drawn, 19, sizeof drawn);
    for (uint8_t x = 0; x < 4; x++)
        drawn.pixel[0][x] = x;
    buffer_truncate(&file, 0);
    png_encode_indexed((uint8_t *)drawn.pixel, PICTURE_WIDTH, PICTURE_HEIGHT, palette, 20, &file);
    REQUIRE(png_decode(&read_back, &file, &err));
    CHECK(memcmp(read_back.pixel[0], "\x0F\x02\xFF\xFF\x00", 5) == 0);
}

static void a_wrong_size_or_damage_is_an_error(void)
{
    draw(1);
    png_encode_indexed((uint8_t *)drawn.pixel, 256, 192, (uint32_t[]){0}, 1, &file);
    CHECK(!png_decode(&read_back, &file, &err));
    CHECK_CONTAINS(err.text, "256x192");

    draw(1);
    png_encode(&drawn, &file);
    for (size_t at = 0; at < file.size; at++) {
        file.data[at] ^= 0x10;
        CHECK(!png_decode(&read_back, &file, &err) || reads_back());
        file.data[at] ^= 0x10;
        CHECK(!png_decode(&read_back, &(buffer){file.data, at, at}, &err));
    }
}

static const machine_model chip_model = {
    .paged = true, .clock_hz = 3500000, .tstates_per_frame = 70000};

/* The pitch of a second of the log, by how often the wave rises well past its middle. */
static int hertz(const sound_log *log)
{
    enum { HEADER_SIZE = 44 };
    buffer_truncate(&file, 0);
    wav_encode(log, &chip_model, (moment){}, 50, &file);
    CHECK_EQ(file.size, HEADER_SIZE + 2 * WAV_RATE);
    int rises = 0;
    bool high = false;
    for (size_t at = HEADER_SIZE; at < file.size; at += 2) {
        const int16_t sample = (int16_t)(file.data[at] | file.data[at + 1] << 8);
        rises += !high && sample > 1000;
        high = sample > (high ? 0 : 1000);
    }
    return rises;
}

static void write_ay(sound_log *log, uint8_t channel, uint8_t value)
{
    *LIST_PUSH(*log) = (sound_event){{0}, channel, value};
}

static void sound_has_the_right_pitch(void)
{
    sound_log log = {};
    CHECK_EQ(hertz(&log), 0);
    for (uint32_t edge = 1; edge < 1000; edge++)
        *LIST_PUSH(log) = (sound_event){{edge / 20, edge % 20 * 3500}, SOUND_SPEAKER, edge % 2};
    CHECK(abs(hertz(&log) - 500) <= 5);

    log.count = 0;
    write_ay(&log, 2, 250); /* 1.75 MHz / 16 / 250 */
    write_ay(&log, 7, 0x3D);
    write_ay(&log, 9, 15);
    CHECK(abs(hertz(&log) - 437) <= 8);

    write_ay(&log, 7, 0x3F); /* a sawtooth envelope alone: 1.75 MHz / 256 / 50 */
    write_ay(&log, 9, 0x10);
    write_ay(&log, 11, 50);
    write_ay(&log, 13, 12);
    CHECK(abs(hertz(&log) - 137) <= 5);

    write_ay(&log, 7, 0x2F); /* noise alone */
    write_ay(&log, 9, 15);
    write_ay(&log, 6, 31);
    CHECK(hertz(&log) > 500);
    LIST_FREE(log);
}

TEST_MAIN(TEST(a_picture_survives_its_file), TEST(any_colour_type_is_read_by_its_rgb),
          TEST(a_palette_may_be_in_any_order_and_hold_anything),
          TEST(a_wrong_size_or_damage_is_an_error), TEST(sound_has_the_right_pitch))
