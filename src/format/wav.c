#include "format/wav.h"

enum {
    MOST_SECONDS = 600,
    TICK_TSTATES = 16, /* the AY runs at half the CPU's clock, and counts every eighth cycle */
    SPEAKER_LEVEL = 9000,
    VOICES = 3,

    AY_NOISE_PERIOD = 6,
    AY_MIXER = 7,
    AY_VOLUME = 8,
    AY_ENVELOPE_PERIOD = 11,
    AY_ENVELOPE_SHAPE = 13,
    VOLUME_BY_ENVELOPE = 0x10,

    SHAPE_HOLD = 1,
    SHAPE_ALTERNATE = 2,
    SHAPE_ATTACK = 4,
    SHAPE_CONTINUE = 8,
    ENVELOPE_STEPS = 16,
};

typedef struct {
    uint8_t registers[SOUND_SPEAKER + 1];
    uint32_t tone_count[VOICES], noise_count, envelope_count;
    bool tone_high[VOICES];
    uint32_t noise;         /* a 17-bit shift register */
    uint32_t envelope_step; /* since the shape was written */
} synthesiser;

static bool counts_out(uint32_t *count, uint32_t period)
{
    if (++*count < period)
        return false;
    *count = 0;
    return true;
}

static uint32_t register_pair(const synthesiser *synth, unsigned low)
{
    return synth->registers[low] | (uint32_t)synth->registers[low + 1] << 8;
}

static unsigned envelope_volume(const synthesiser *synth)
{
    const unsigned shape = synth->registers[AY_ENVELOPE_SHAPE];
    const unsigned ramp = synth->envelope_step / ENVELOPE_STEPS;
    const unsigned step = synth->envelope_step % ENVELOPE_STEPS;
    const bool attack = shape & SHAPE_ATTACK;
    const bool alternate = shape & SHAPE_ALTERNATE;
    if (ramp && !(shape & SHAPE_CONTINUE))
        return 0;
    if (ramp && shape & SHAPE_HOLD)
        return attack != alternate ? ENVELOPE_STEPS - 1 : 0;
    return attack != (alternate && ramp % 2) ? step : ENVELOPE_STEPS - 1 - step;
}

/* Runs the AY for a tick, and gives the level of its three voices together. */
static int32_t tick_ay(synthesiser *synth)
{
    /* Each step is 3 dB. */
    static const int32_t levels[] = {0,   55,  77,   109,  155,  219,  309,  438,
                                     619, 875, 1237, 1750, 2475, 3500, 4950, 7000};
    if (counts_out(&synth->noise_count, 2 * MAX(synth->registers[AY_NOISE_PERIOD] & 0x1FU, 1)))
        synth->noise = synth->noise >> 1 | ((synth->noise ^ synth->noise >> 3) & 1) << 16;
    if (counts_out(&synth->envelope_count, 2 * MAX(register_pair(synth, AY_ENVELOPE_PERIOD), 1)))
        synth->envelope_step++;
    int32_t level = 0;
    for (unsigned voice = 0; voice < VOICES; voice++) {
        synth->tone_high[voice] ^=
            counts_out(&synth->tone_count[voice], register_pair(synth, 2 * voice) & 0xFFF);
        const unsigned off = (unsigned)synth->registers[AY_MIXER] >> voice;
        const unsigned volume = synth->registers[AY_VOLUME + voice];
        if ((synth->tone_high[voice] || off & 1) && (synth->noise & 1 || off >> VOICES & 1))
            level += levels[volume & VOLUME_BY_ENVELOPE ? envelope_volume(synth) : volume & 0x0F];
    }
    return level;
}

static void apply(synthesiser *synth, const sound_event *event)
{
    if (event->channel <= SOUND_SPEAKER)
        synth->registers[event->channel] = event->value;
    if (event->channel == AY_ENVELOPE_SHAPE)
        synth->envelope_step = synth->envelope_count = 0;
}

static void write_header(buffer *out, uint64_t samples)
{
    enum { SAMPLE_BYTES = 2, FORMAT_SIZE = 16, PCM = 1, CHANNELS = 1, REST_OF_HEADER = 36 };
    buffer_puts(out, "RIFF");
    buffer_number(out, REST_OF_HEADER + samples * SAMPLE_BYTES, 4);
    buffer_puts(out, "WAVEfmt ");
    buffer_number(out, FORMAT_SIZE, 4);
    buffer_number(out, PCM, 2);
    buffer_number(out, CHANNELS, 2);
    buffer_number(out, WAV_RATE, 4);
    buffer_number(out, WAV_RATE * SAMPLE_BYTES, 4);
    buffer_number(out, SAMPLE_BYTES, 2);
    buffer_number(out, SAMPLE_BYTES * 8, 2);
    buffer_puts(out, "data");
    buffer_number(out, samples * SAMPLE_BYTES, 4);
}

void wav_encode(const sound_log *log, const machine_model *model, moment from, uint32_t frames,
                buffer *out)
{
    enum { RESTING_SCALE = 512 }; /* the resting level follows the signal, below about 14 Hz */
    const uint64_t start = model_tstates_at(model, from);
    const uint64_t samples =
        MIN((uint64_t)frames * model->tstates_per_frame * WAV_RATE / model->clock_hz,
            MOST_SECONDS * WAV_RATE);
    write_header(out, samples);

    synthesiser synth = {.noise = 1};
    size_t next = 0;
    uint64_t now = start;
    int32_t resting = 0;
    for (uint64_t sample = 0; sample < samples; sample++) {
        const uint64_t end = start + (sample + 1) * model->clock_hz / WAV_RATE;
        int32_t sum = 0;
        int32_t ticks = 0;
        do {
            while (next < log->count && model_tstates_at(model, log->items[next].when) <= now)
                apply(&synth, &log->items[next++]);
            sum += (synth.registers[SOUND_SPEAKER] ? SPEAKER_LEVEL : 0) +
                   (model->paged ? tick_ay(&synth) : 0);
            ticks++;
            now += TICK_TSTATES;
        } while (now < end);
        const int32_t level = sum / ticks;
        if (sample == 0)
            resting = level * RESTING_SCALE;
        const int32_t value = level - resting / RESTING_SCALE;
        resting += value;
        buffer_number(out, (uint16_t)value, 2);
    }
}
