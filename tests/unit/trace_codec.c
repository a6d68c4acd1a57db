/* The quick ways of coding a trace against the plain ones. */
#include <string.h>

#include "base/mem.h"
#include "base/random.h"
#include "support/check.h"
#include "support/plain.h"
#include "support/steps.h"

enum { SEEDS = 40, MOST_ERRORS = 3000 };

static void misses_free(trace_misses *misses)
{
    buffer_free(&misses->runs);
    buffer_free(&misses->errors);
}

static void check_same_misses(const trace_misses *one, const trace_misses *other)
{
    CHECK(buffer_equal(&one->runs, &other->runs));
    CHECK(buffer_equal(&one->errors, &other->errors));
}

/* As docs/formats.md has it, a byte at a time. */
static trace_misses misses_by_definition(const uint8_t *errors, size_t count)
{
    trace_misses out = {};
    unsigned run = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && !errors[i] && run < UINT8_MAX) {
            run++;
            continue;
        }
        buffer_number(&out.runs, run, 1);
        buffer_number(&out.errors, i < count ? errors[i] : 0, 1);
        run = 0;
    }
    return out;
}

static void errors_are_stored_and_come_back_however_they_are_batched(void)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        random_stream random = {seed};
        const size_t count = 1 + random_below(&random, MOST_ERRORS);
        uint8_t errors[MOST_ERRORS] = {};
        uint8_t batch[MOST_ERRORS + MISSES_SLACK];
        for (size_t at = 0; at < count; at += 1 + random_below(&random, 1U << seed % 11))
            errors[at] = (uint8_t)random_next(&random);

        trace_misses stored = {};
        misses_cursor cursor = {};
        for (size_t done = 0, size; done < count; done += size) {
            size = 1 + random_below(&random, (uint32_t)(count - done));
            misses_add(&stored, &cursor, memcpy(batch, errors + done, size), size);
        }
        misses_finish(&stored, &cursor);
        trace_misses expected = misses_by_definition(errors, count);
        check_same_misses(&stored, &expected);

        cursor = (misses_cursor){};
        for (size_t done = 0, size; done < count; done += size) {
            size = 1 + random_below(&random, (uint32_t)(count - done));
            CHECK_EQ(misses_take(&stored, &cursor, batch, size), size);
            CHECK(memcmp(batch, errors + done, size) == 0);
        }
        CHECK_EQ(misses_take(&stored, &cursor, batch, 1), 0);
        misses_free(&stored);
        misses_free(&expected);
    }
}

static void the_short_cuts_change_no_byte(void)
{
    step_run run = steps_of_source("        org $8000\n"
                                   "start:  ld b,5\n"
                                   "again:  call mix\n"
                                   "        djnz again\n"
                                   "        jr start\n"
                                   "mix:    ld a,r\n"
                                   "        xor (hl)\n"
                                   "        ld ($9000),a\n"
                                   "        inc l\n"
                                   "        ret c\n"
                                   "        jp pe,mix\n"
                                   "        ret\n",
                                   0, 2);
    const size_t size = run.count * sizeof(z80_step);
    z80_step *back = mem_alloc(size);
    trace_codec *codec = codec_new();
    random_stream random = {1};
    for (unsigned round = 0; round < SEEDS; round++) {
        trace_misses quick = {};
        trace_misses plain = {};
        codec_reset(codec);
        codec_encode(codec, run.steps, run.count, &quick);
        codec_finish(codec, &quick);
        plain_encode(run.steps, run.count, &plain);
        check_same_misses(&quick, &plain);
        CHECK(plain_decode(&quick, back, run.count) && memcmp(back, run.steps, size) == 0);
        codec_reset(codec);
        CHECK(codec_decode(codec, &plain, back, run.count) && memcmp(back, run.steps, size) == 0);
        misses_free(&quick);
        misses_free(&plain);

        /* Each round has more surprises than the last, in any field that may hold any value. */
        for (unsigned i = 0; i < 8; i++) {
            uint8_t *step = (uint8_t *)&run.steps[random_below(&random, (uint32_t)run.count)];
            const size_t lane = random_below(&random, offsetof(z80_step, write_count));
            if (lane != offsetof(z80_step, kind) && lane != offsetof(z80_step, length))
                step[lane] = (uint8_t)random_next(&random);
        }
    }
    codec_free(codec);
    free(back);
    step_run_free(&run);
}

TEST_MAIN(TEST(errors_are_stored_and_come_back_however_they_are_batched),
          TEST(the_short_cuts_change_no_byte))
