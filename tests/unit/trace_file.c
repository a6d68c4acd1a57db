#include <string.h>

#include "base/pack.h"
#include "base/random.h"
#include "diff/diff.h"
#include "support/check.h"
#include "support/steps.h"
#include "trace/codec.h"
#include "trace/cursor.h"
#include "trace/file.h"
#include "trace/layout.h"
#include "trace/read_ahead.h"

static const char scribbler[] = "        org $8000\n"
                                "start:  ld hl,(seed)\n"
                                "        ld d,h\n"
                                "        ld e,l\n"
                                "        add hl,hl\n"
                                "        add hl,hl\n"
                                "        add hl,de\n"
                                "        inc hl\n"
                                "        ld (seed),hl\n"
                                "        ld l,h\n"
                                "        ld h,$40\n"
                                "        ld b,8\n"
                                "row:    ld a,(hl)\n"
                                "        cpl\n"
                                "        ld (hl),a\n"
                                "        inc h\n"
                                "        djnz row\n"
                                "        jr start\n"
                                "seed:   dw 1\n";

/* With `random`, in batches of any size. */
static buffer stored(const z80_step *steps, size_t count, const symbol_table *symbols,
                     random_stream *random)
{
    char *data;
    size_t size;
    FILE *out = open_memstream(&data, &size);
    trace_writer *writer = trace_writer_open(out, &model_48k, symbols);
    for (size_t done = 0, batch; done < count; done += batch) {
        batch = random ? random_below(random, 3000) : count;
        batch = MIN(batch, count - done);
        trace_writer_add(writer, steps + done, batch);
    }
    trace_writer_close(writer);
    fclose(out);
    return (buffer){(uint8_t *)data, size, size + 1};
}

static trace_file *opened(const buffer *bytes, size_t size, diag *err)
{
    return trace_open_stream(fmemopen(bytes->data, size, "rb"), "a.zxt", err);
}

/* Appends its steps to `out`, and closes it. */
static bool read_all(trace_file *file, buffer *out, diag *err)
{
    if (!file)
        return false;
    step_cursor cursor = {.source = trace_steps(file), .err = err};
    for (; cursor_peek(&cursor); cursor_skip(&cursor, cursor.count))
        buffer_append(out, cursor.steps, cursor.count * sizeof(z80_step));
    cursor.source->close(cursor.source);
    return !cursor.failed;
}

static void check_round_trip(const z80_step *steps, size_t count)
{
    random_stream random = {count};
    buffer whole = stored(steps, count, nullptr, nullptr);
    buffer pieces = stored(steps, count, nullptr, &random);
    buffer back = {};
    diag err;
    CHECK(buffer_equal(&whole, &pieces));
    CHECK(read_all(opened(&whole, whole.size, &err), &back, &err));
    CHECK(buffer_equal(&back, &(buffer){(uint8_t *)steps, count * sizeof *steps, 0}));
    buffer_free(&whole);
    buffer_free(&pieces);
    buffer_free(&back);
}

static void any_steps_come_back_as_they_were_however_they_are_batched(void)
{
    enum { COUNT = 120000 };
    random_stream random = {3};
    z80_step *steps = mem_alloc(COUNT * sizeof *steps);
    for (size_t i = 1; i < COUNT; i++) {
        z80_step *step = &steps[i];
        *step = steps[i - 1 - random_below(&random, (uint32_t)MIN(i, 20))];
        for (uint32_t changes = random_below(&random, i % 7 ? 6 : 200); changes; changes--)
            ((uint8_t *)step)[random_below(&random, sizeof *step)] = (uint8_t)random_next(&random);
        step->kind %= STEP_NMI + 1;
        step->length %= sizeof step->bytes + 1;
        step->write_count %= 3;
        step->port_access %= STEP_PORT_OUT + 1;
        step->bank %= 8;
    }
    for (size_t count = 0; count < 3; count++)
        check_round_trip(steps, count);
    check_round_trip(steps, COUNT);
    free(steps);
}

static void a_long_trace_is_small_and_can_be_entered_at_a_frame(void)
{
    step_run run = steps_of_source(scribbler, 0, 150);
    REQUIRE(run.count > ZXT_CHUNK_STEPS);
    check_round_trip(run.steps, run.count);
    buffer bytes = stored(run.steps, run.count, &run.symbols, nullptr);
    CHECK(bytes.size < run.count / 2);

    diag err;
    buffer late = {};
    trace_file *file = opened(&bytes, bytes.size, &err);
    CHECK(symbols_find(trace_symbols(file), "row", &err) != nullptr);
    trace_skip_to(file, 149);
    CHECK(read_all(file, &late, &err));
    CHECK(buffer_equal(&late, &(buffer){(uint8_t *)(run.steps + ZXT_CHUNK_STEPS),
                                        (run.count - ZXT_CHUNK_STEPS) * sizeof(z80_step), 0}));
    buffer_free(&late);
    buffer_free(&bytes);
    step_run_free(&run);
}

static void the_exact_diff_counts_the_chunks_that_it_skips(void)
{
    step_run run = steps_of_source(scribbler, 0, 270);
    const size_t changed = 2 * ZXT_CHUNK_STEPS + 1;
    REQUIRE(run.count > changed);
    buffer was = stored(run.steps, run.count, nullptr, nullptr);
    run.steps[changed].pair[Z80_IX] = 0x1234;
    buffer now = stored(run.steps, run.count, nullptr, nullptr);
    diag err;
    diff_result result;
    step_source *old = trace_steps(opened(&was, was.size, &err));
    step_source *new = trace_steps(opened(&now, now.size, &err));
    CHECK(diff_exact(&result, (diff_side){old, nullptr}, (diff_side){new, nullptr}, &err));
    CHECK_EQ(result.when.tstate, run.steps[changed].tstate);
    CHECK_CONTAINS(buffer_text(&result.text), "the traces part at step 2097154,");
    CHECK_CONTAINS(buffer_text(&result.text), "\nix is $1234, was $");
    old->close(old);
    new->close(new);
    diff_result_free(&result);
    buffer_free(&was);
    buffer_free(&now);
    step_run_free(&run);
}

static void the_exact_diff_names_a_change_in_any_field(void)
{
    step_run run = steps_of_source(scribbler, 0, 1);
    for (size_t lane = 0; lane < offsetof(z80_step, spare); lane++) {
        z80_step *other = mem_copy(run.steps, run.count * sizeof *other);
        ((uint8_t *)&other[100 + lane])[lane] ^= 1;
        step_source *old = steps_as_source(run.steps, run.count, 7);
        step_source *new = steps_as_source(other, run.count, 64);
        diag err;
        diff_result result;
        CHECK(diff_exact(&result, (diff_side){old, nullptr}, (diff_side){new, nullptr}, &err));
        CHECK(result.differs);
        CHECK_EQ(result.compared, 100 + lane);
        CHECK(strchr(strstr(buffer_text(&result.text), "\nnow  ") + 1, '\n')[1] != '\0');
        old->close(old);
        new->close(new);
        diff_result_free(&result);
        free(other);
    }
    step_run_free(&run);
}

static void every_cut_and_every_damaged_byte_is_an_error(void)
{
    step_run run = steps_of_source(scribbler, 0, 1);
    buffer bytes = stored(run.steps, 30, nullptr, nullptr);
    buffer unused = {};
    diag err;
    for (size_t at = 1; at < bytes.size; at++) {
        CHECK(!read_all(opened(&bytes, at, &err), &unused, &err));
        CHECK_CONTAINS(err.text, "a.zxt: the trace is cut off");
        bytes.data[at] ^= 0x10;
        CHECK(!read_all(opened(&bytes, bytes.size, &err), &unused, &err));
        bytes.data[at] ^= 0x10;
    }
    bytes.data[ZXT_MAGIC_SIZE]++;
    CHECK(!opened(&bytes, bytes.size, &err));
    CHECK_CONTAINS(err.text, "format 2, from a newer zxgold");
    buffer_free(&unused);
    buffer_free(&bytes);
    step_run_free(&run);
}

static void reading_ahead_gives_the_same_steps_and_the_same_error(void)
{
    step_run run = steps_of_source(scribbler, 0, 150);
    buffer bytes = stored(run.steps, run.count, nullptr, nullptr);
    const size_t sizes[] = {bytes.size, bytes.size - 100, bytes.size};
    const size_t wanted[] = {SIZE_MAX, SIZE_MAX, run.count / 2};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        diag err = {""};
        step_source *inner = trace_steps(opened(&bytes, sizes[i], &err));
        step_cursor cursor = {.source = read_ahead(inner), .err = &err};
        size_t done = 0;
        while (done < wanted[i] && cursor_peek(&cursor) &&
               memcmp(cursor.steps, run.steps + done, cursor.count * sizeof(z80_step)) == 0) {
            done += cursor.count;
            cursor_skip(&cursor, cursor.count);
        }
        CHECK(done >= MIN(wanted[i], sizes[i] < bytes.size ? ZXT_CHUNK_STEPS : run.count));
        CHECK_EQ(strstr(err.text, "cut off") != nullptr, sizes[i] < bytes.size);
        cursor.source->close(cursor.source);
        inner->close(inner);
    }
    buffer_free(&bytes);
    step_run_free(&run);
}

static void the_decoder_refuses_noise(void)
{
    random_stream random = {4};
    trace_codec *codec = codec_new();
    z80_step steps[500];
    for (size_t round = 0; round < 200; round++) {
        trace_misses noise = {};
        for (size_t i = 0; i < 300; i++) {
            buffer_number(&noise.runs, random_below(&random, 9), 1);
            buffer_number(&noise.errors, random_next(&random), 1);
        }
        codec_reset(codec);
        CHECK(!codec_decode(codec, &noise, steps, COUNT_OF(steps)));
        buffer_free(&noise.runs);
        buffer_free(&noise.errors);
    }
    codec_free(codec);
}

/* Users' stored traces must go on meaning what they did. */
static void a_trace_in_format_1_still_reads_the_same(void)
{
    diag err;
    buffer steps = {};
    CHECK(read_all(trace_open("tests/fixtures/format-1.zxt", &err), &steps, &err));
    CHECK_EQ(steps.size / sizeof(z80_step), 75105);
    CHECK_EQ(pack_hash(steps.data, steps.size, 0) >> 32, 0x6FED8A67);
    buffer_free(&steps);
}

TEST_MAIN(TEST(any_steps_come_back_as_they_were_however_they_are_batched),
          TEST(a_long_trace_is_small_and_can_be_entered_at_a_frame),
          TEST(the_exact_diff_counts_the_chunks_that_it_skips),
          TEST(the_exact_diff_names_a_change_in_any_field),
          TEST(every_cut_and_every_damaged_byte_is_an_error), TEST(the_decoder_refuses_noise),
          TEST(reading_ahead_gives_the_same_steps_and_the_same_error),
          TEST(a_trace_in_format_1_still_reads_the_same))
