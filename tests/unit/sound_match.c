/* The tolerances of sound, from both sides. */
#include "golden/sound_match.h"

#include "support/check.h"

enum { FRAME = 69888, WINDOW_FRAMES = 50, VOLUME = 8, ENVELOPE_SHAPE = 13 };

/* Speaker edges `half` T-states apart or, with no `edges`, a write to the sound chip. A list of
   them ends at a `start` of 0. */
typedef struct {
    uint32_t start, half, edges;
    uint8_t channel, value;
} tone;

#define TUNE(...) ((const tone[]){__VA_ARGS__, {0}})
#define NOTE(at, apart, count) {.start = (at), .half = (apart), .edges = (count)}
#define WRITE(at, number, byte) {.start = (at), .channel = (number), .value = (byte)}

static const tone silence[] = {{0}};

static sound_log log_of(const tone *tune)
{
    sound_log log = {};
    for (; tune->start; tune++) {
        for (uint32_t i = 0; i < MAX(tune->edges, 1); i++) {
            const uint32_t time = tune->start + i * tune->half;
            if (time < WINDOW_FRAMES * FRAME)
                *LIST_PUSH(log) = (sound_event){{time / FRAME, time % FRAME},
                                                tune->edges ? SOUND_SPEAKER : tune->channel,
                                                tune->edges ? i % 2 == 0 : tune->value};
        }
    }
    return log;
}

/* `words` is part of the expected complaint, or nullptr if the two must match. */
static void check_sounds(const tone *was, const tone *now, bool exact, const char *words)
{
    sound_log logs[2] = {log_of(was), log_of(now)};
    const moment end = {.frame = WINDOW_FRAMES};
    buffer why = {};
    moment when;
    diag unused;
    const bool same =
        sound_match((sound_window){&logs[0], {0}, end}, (sound_window){&logs[1], {0}, end},
                    model_find("48k", &unused), exact, &why, &when);
    CHECK_EQ(same, !words);
    if (words)
        CHECK_CONTAINS(buffer_text(&why), words);
    else
        CHECK_TEXT(buffer_text(&why), "");
    buffer_free(&why);
    LIST_FREE(logs[0]);
    LIST_FREE(logs[1]);
}

static void alike(const tone *was, const tone *now)
{
    check_sounds(was, now, false, nullptr);
}

static void unlike(const tone *was, const tone *now, const char *words)
{
    check_sounds(was, now, false, words);
}

static void exact_means_to_the_tstate(void)
{
    const tone *was = TUNE(NOTE(FRAME, 2000, 100));
    check_sounds(was, was, true, nullptr);
    check_sounds(was, TUNE(NOTE(FRAME + 1, 2000, 100)), true, "event 1 is");
    check_sounds(was, TUNE(NOTE(FRAME, 2000, 99)), true, "event 100 is nothing");
}

static void pitch_may_be_three_percent_off(void)
{
    const tone *was = TUNE(NOTE(FRAME, 2000, 100));
    alike(was, TUNE(NOTE(FRAME, 2060, 100)));
    alike(was, TUNE(NOTE(FRAME, 1940, 100)));
    unlike(was, TUNE(NOTE(FRAME, 2070, 100)), "note 1 is 845 Hz, was 875 Hz");
    unlike(was, TUNE(NOTE(FRAME, 1930, 100)), "note 1 is 906 Hz");
}

static void length_may_be_five_percent_off(void)
{
    const tone *was = TUNE(NOTE(FRAME, 2000, 1000));
    alike(was, TUNE(NOTE(FRAME, 2000, 1050)));
    alike(was, TUNE(NOTE(FRAME, 2000, 950)));
    unlike(was, TUNE(NOTE(FRAME, 2000, 1054)), "note 1 lasts 601 ms, was 570 ms");
    unlike(was, TUNE(NOTE(FRAME, 2000, 946)), "note 1 lasts");
}

static void a_tune_may_start_later_but_keeps_its_rhythm(void)
{
    const tone *tune = TUNE(NOTE(FRAME, 2000, 20), NOTE(11 * FRAME, 1000, 20));
    alike(tune, TUNE(NOTE(9 * FRAME, 2000, 20), NOTE(20 * FRAME, 1000, 20)));
    unlike(tune, TUNE(NOTE(FRAME, 2000, 20), NOTE(13 * FRAME, 1000, 20)), "note 2 starts 239 ms");
    unlike(tune, TUNE(NOTE(FRAME, 2000, 20)), "note 2 is missing");
    unlike(silence, tune, "note 1 is new");
}

static void an_interrupt_within_a_note_is_no_change_of_pitch(void)
{
    alike(TUNE(NOTE(FRAME, 2000, 100)),
          TUNE(NOTE(FRAME, 2000, 50), NOTE(FRAME + 101000, 2000, 50)));
}

static void a_wrong_note_counts_with_no_rest_before_it(void)
{
    const uint32_t second = FRAME + 66 * 2000;
    unlike(TUNE(NOTE(FRAME, 2000, 66), NOTE(second, 1000, 40)),
           TUNE(NOTE(FRAME, 2000, 66), NOTE(second, 1100, 40)), "Hz");
    unlike(TUNE(NOTE(FRAME, 2000, 66), NOTE(second, 1000, 10)),
           TUNE(NOTE(FRAME, 2000, 66), NOTE(second, 1100, 10)), "Hz");
}

static void the_end_of_the_window_may_cut_differently(void)
{
    alike(TUNE(NOTE(45 * FRAME, 2000, 1000)), TUNE(NOTE(45 * FRAME + 50000, 2000, 1000)));
    alike(TUNE(NOTE(FRAME, 2000, 20), NOTE(50 * FRAME - 900, 2000, 20)),
          TUNE(NOTE(FRAME, 2000, 20), NOTE(50 * FRAME + 900, 2000, 20)));
    unlike(TUNE(NOTE(49 * FRAME + 900, 2000, 20)), silence, "note 1 is missing");
}

static void the_sound_chip_is_compared_by_its_changes(void)
{
    const tone *was = TUNE(WRITE(FRAME, VOLUME, 15), WRITE(5 * FRAME, VOLUME, 0));
    alike(was, TUNE(WRITE(FRAME + 99, VOLUME, 15), WRITE(2 * FRAME, VOLUME, 15),
                    WRITE(5 * FRAME + 900, VOLUME, 0)));
    unlike(was, TUNE(WRITE(FRAME, VOLUME, 14), WRITE(5 * FRAME, VOLUME, 0)), "register 8 = 14");
    unlike(was, TUNE(WRITE(FRAME, VOLUME, 15), WRITE(6 * FRAME, VOLUME, 0)), "event 2 is");
    unlike(TUNE(WRITE(49 * FRAME + 900, VOLUME, 15)), silence, "event 1 is nothing");
    unlike(TUNE(WRITE(FRAME, ENVELOPE_SHAPE, 0)),
           TUNE(WRITE(FRAME, ENVELOPE_SHAPE, 0), WRITE(2 * FRAME, ENVELOPE_SHAPE, 0)), "event 2");
}

TEST_MAIN(TEST(exact_means_to_the_tstate), TEST(pitch_may_be_three_percent_off),
          TEST(length_may_be_five_percent_off), TEST(a_tune_may_start_later_but_keeps_its_rhythm),
          TEST(an_interrupt_within_a_note_is_no_change_of_pitch),
          TEST(a_wrong_note_counts_with_no_rest_before_it),
          TEST(the_end_of_the_window_may_cut_differently),
          TEST(the_sound_chip_is_compared_by_its_changes))
