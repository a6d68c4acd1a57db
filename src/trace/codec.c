/* Writing and reading share one description of a step, code_step, so they cannot drift apart. */
#include "trace/codec.h"

#include <string.h>

#include "base/mem.h"
#include "trace/sites.h"

/* The error of the next prediction, with room for a whole step's. */
typedef struct {
    uint8_t *error;
} channel;

trace_codec *codec_new(void)
{
    trace_codec *codec = mem_alloc(sizeof *codec);
    codec->sites = mem_alloc((SITE_COUNT + 1) * sizeof(site));
    return codec;
}

static void free_rules(trace_codec *codec)
{
    for (size_t i = 0; i < codec->site_count; i++)
        free(codec->sites[i].rules);
}

void codec_free(trace_codec *codec)
{
    if (!codec)
        return;
    free_rules(codec);
    free(codec->sites);
    free(codec);
}

void codec_reset(trace_codec *codec)
{
    site *sites = codec->sites;
    free_rules(codec);
    memset(codec, 0, sizeof *codec);
    sites[0] = (site){};
    codec->sites = codec->last = sites;
    codec->site_count = 1;
}

/* One byte: `actual` when writing, ignored when reading. Gives the true value either way. */
FORCE_INLINE uint8_t code(channel *io, bool reading, unsigned predicted, unsigned actual)
{
    if (reading)
        return (uint8_t)(predicted + *io->error++);
    *io->error++ = (uint8_t)(actual - predicted);
    return (uint8_t)actual;
}

FORCE_INLINE uint64_t code_number(channel *io, bool reading, uint64_t predicted, uint64_t actual,
                                  unsigned bytes)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 8 * bytes; shift += 8)
        value |=
            (uint64_t)code(io, reading, (uint8_t)(predicted >> shift), (uint8_t)(actual >> shift))
            << shift;
    return value;
}

[[gnu::cold]] static site *code_new_site(trace_codec *codec, channel *io, bool reading,
                                         const site *last, const z80_step *step)
{
    site *here = &codec->sites[codec->site_count++];
    *here = (site){.salt = (uint32_t)codec->site_count * 0x9E3779B1U >> 8};
    memset(here->unruled, 0xFF, sizeof here->unruled);
    for (unsigned word = 1; word < WORDS; word++)
        if (!holds_registers(word))
            here->first[word] = code_number(io, reading, last->first[word], word_of(step, word), 8);
    const z80_access load = reading ? here->load : trace_step_effects(step).load;
    here->load.size = code(io, reading, 0, load.size);
    here->load.base = code(io, reading, 0, load.base);
    here->load.offset = (uint16_t)code_number(io, reading, 0, load.offset, 2);
    if (here->load.base >= STEP_PAIRS)
        here->load.base = NO_BASE;
    return here;
}

static void code_rule(channel *io, bool reading, site *here, trace_rule rule)
{
    rule.base = code(io, reading, rule.lane, rule.base) % LANE_ROOM;
    rule.key[0] = code(io, reading, LANE_ZERO, rule.key[0]) % LANE_ROOM;
    rule.key[1] = code(io, reading, LANE_ZERO, rule.key[1]) % LANE_ROOM;
    const size_t count = (here->rules ? (size_t)(here->rules_end - here->rules) : 0) + 1;
    const uint32_t slot = (uint32_t)(here->salt + 4099 * count) % MEMO_SIZE;
    const bool has_keys = rule.key[0] != LANE_ZERO || rule.key[1] != LANE_ZERO;
    here->rules = mem_resize(here->rules, count * sizeof(site_rule));
    here->rules_end = here->rules + count;
    here->rules[count - 1] = (site_rule){rule, slot + (has_keys ? RULE_HAS_KEYS : 0)};
    here->unruled[rule.lane / 8] &= ~((uint64_t)0xFF << rule.lane % 8 * 8);
}

/* Gives a rule to each lane that has changed for the first time. */
[[gnu::cold]] static void code_new_rules(trace_codec *codec, channel *io, bool reading, site *here,
                                         const z80_step *step)
{
    for (unsigned lane = LANE_FIRST; lane < LANE_END; lane++) {
        const unsigned shift = lane % 8 * 8;
        if (!(here->unruled[lane / 8] >> shift & 1))
            continue;
        const bool changed = (uint8_t)(unruled_changes(codec, here, step, lane / 8) >> shift);
        if (code(io, reading, 0, changed))
            code_rule(io, reading, here,
                      reading ? (trace_rule){.lane = (uint8_t)lane}
                              : trace_rule_for(step, &codec->before.step, lane));
    }
}

/* Waits only ever add to an instruction's time, so its shortest so far is the best guess. */
FORCE_INLINE uint64_t code_time(trace_codec *codec, channel *io, bool reading, site *last,
                                unsigned opening, const z80_step *step)
{
    const uint64_t before = codec->before.word[0];
    if (UNLIKELY(opening & NEWS_TIME))
        return code_number(io, reading, (uint32_t)before, word_of(step, 0), 8);
    uint8_t *least = &last->least_time[opening & WAY_MASK];
    const uint8_t so_far = *least;
    const uint8_t time = code(io, reading, so_far, (unsigned)(time_taken(codec, step) >> 32));
    if (UNLIKELY((uint8_t)(so_far - 1) >= time))
        *least = time;
    return before + ((uint64_t)time << 32);
}

/* Writing takes the step's lanes; reading gives the value of each rule's lane in turn. */
FORCE_INLINE void code_lanes(trace_codec *codec, channel *io, bool reading, const site *here,
                             uint8_t *lanes)
{
    uint8_t *in = codec->before.lane;
    if (here->load.size) {
        const uint16_t address = z80_access_address(here->load, codec->before.step.pair);
        in[LANE_LOADED] = codec->memory[address];
        in[LANE_LOADED + 1] = codec->memory[(uint16_t)(address + 1)];
    }
    in[LANE_CARRY] = in[LANE_PAIRS + HALF_F] & Z80_FLAG_C;
    for (const site_rule *each = here->rules, *end = here->rules_end; each != end; each++) {
        const trace_rule *rule = &each->rule;
        size_t slot = each->slot;
        if (UNLIKELY(slot >= RULE_HAS_KEYS))
            slot = (slot + in[rule->key[0]] + in[rule->key[1]] * (size_t)257) % MEMO_SIZE;
        const uint8_t base = in[rule->base];
        const uint8_t excess = code(io, reading, codec->memo[slot],
                                    reading ? 0 : (unsigned)(lanes[rule->lane] - base));
        codec->memo[slot] = excess;
        SETTLE(io->error);
        if (reading)
            *lanes++ = (uint8_t)(base + excess);
    }
}

/* Building the step elsewhere and copying it here would make the next one wait for the copy. */
FORCE_INLINE void update_in_place(trace_codec *codec, const site *here, uint64_t time,
                                  const uint8_t *values)
{
    codec->before.word[0] = time;
#pragma GCC unroll 8
    for (unsigned word = 1; word < WORDS; word++)
        if (!holds_registers(word))
            codec->before.word[word] = here->first[word];
    for (const site_rule *each = here->rules, *end = here->rules_end; each != end; each++)
        codec->before.lane[each->rule.lane] = *values++;
}

/* All that follows the rules. */
FORCE_INLINE void code_body(trace_codec *codec, channel *io, bool reading, const site *here,
                            uint64_t time, z80_step *step)
{
    if (reading) {
        uint8_t values[LANE_END];
        code_lanes(codec, io, true, here, values);
        update_in_place(codec, here, time, values);
        *step = codec->before.step;
        step = &codec->before.step;
    } else {
        code_lanes(codec, io, false, here, (uint8_t *)step);
        remember(codec, step);
    }

    if (step->write_count)
        codec->memory[step->write_address[0]] = step->write_value[0];
    if (step->write_count > 1)
        codec->memory[step->write_address[1]] = step->write_value[1];
}

/* Any step. `way` is where the likely way from `last` is kept. */
FORCE_INLINE site *code_any_step(trace_codec *codec, channel *io, bool reading, site *last,
                                 uint8_t *way, z80_step *step)
{
    const unsigned likely_way = *way & WAY_MASK;
    const unsigned opening =
        code(io, reading, likely_way, reading ? 0 : choose_opening(codec, last, step, likely_way));
    uint32_t index = site_index(step);
    if ((opening & WAY_MASK) == WAY_STATED)
        index = (uint32_t)code_number(io, reading, ADDRESSES, index, 3) % SITE_COUNT;
    else if (reading)
        index = site_by_way(codec, last, opening & WAY_MASK);
    if ((opening & WAY_MASK) != WAY_NEXT && index < ADDRESSES)
        last->jumped_to = index;
    if (index < ADDRESSES)
        *way = opening & WAY_MASK;
    const uint64_t time = code_time(codec, io, reading, last, opening, step);

    site *here = codec->site_at[index];
    if (UNLIKELY(!here || opening & NEWS_RULES)) {
        channel rare = *io; /* so that `io` need not live in memory */
        if (!here)
            here = codec->site_at[index] = code_new_site(codec, &rare, reading, last, step);
        code_new_rules(codec, &rare, reading, here, step);
        *io = rare;
    }
    code_body(codec, io, reading, here, time, step);
    return here;
}

/* A short cut through code_any_step, for a known site that is reached by `likely_way` with no news.
   nullptr, with nothing done, if the step is not so. */
FORCE_INLINE site *code_plain_step(trace_codec *codec, channel *io, bool reading, site *last,
                                   uint8_t *way, unsigned likely_way, z80_step *step)
{
    site *here = nullptr;
    if (!reading)
        here = site_plainly_reached(codec, last, step, likely_way);
    else if (LIKELY(!*io->error))
        here = codec->site_at[site_by_way(codec, last, likely_way)];
    if (UNLIKELY(!here))
        return nullptr;
    *way = code(io, reading, likely_way, likely_way);
    code_body(codec, io, reading, here, code_time(codec, io, reading, last, likely_way, step),
              step);
    return here;
}

/* Changes `step` only when reading. Gives its site, which is `last` for the next. */
FORCE_INLINE site *code_step(trace_codec *codec, channel *io, bool reading, site *last,
                             z80_step *step)
{
    const uint8_t *in = codec->before.lane;
    size_t slot = last->salt;
    if (UNLIKELY(last->jumped_to))
        slot += (in[LANE_PAIRS + HALF_F] & 0xC5U) | (in[LANE_PAIRS + HALF_B] ? 0 : 2);
    uint8_t *way = &codec->memo[slot % MEMO_SIZE];
    site *here = nullptr;
    if (SHORT_CUTS && LIKELY((*way & WAY_MASK) == WAY_NEXT))
        here = code_plain_step(codec, io, reading, last, way, WAY_NEXT, step);
    else if (SHORT_CUTS && (*way & WAY_MASK) == WAY_AS_BEFORE)
        here = code_plain_step(codec, io, reading, last, way, WAY_AS_BEFORE, step);
    return LIKELY(here) ? here : code_any_step(codec, io, reading, last, way, step);
}

void codec_encode(trace_codec *codec, const z80_step *steps, size_t count, trace_misses *out)
{
    for (const z80_step *end = steps + count; steps < end;) {
        channel io = {codec->window};
        site *last = codec->last;
        while (steps < end && io.error < codec->window + WINDOW)
            last = code_step(codec, &io, false, last, (z80_step *)steps++);
        codec->last = last;
        misses_add(out, &codec->cursor, codec->window, (size_t)(io.error - codec->window));
    }
}

void codec_finish(trace_codec *codec, trace_misses *out)
{
    misses_finish(out, &codec->cursor);
}

static void refill_window(trace_codec *codec, const trace_misses *in)
{
    const size_t kept = codec->window_filled - codec->window_used;
    memmove(codec->window, codec->window + codec->window_used, kept);
    codec->window_used = 0;
    codec->window_filled = kept + misses_take(in, &codec->cursor, codec->window + kept,
                                              WINDOW + MOST_PREDICTIONS - kept);
}

static bool is_well_formed(const z80_step *step)
{
    return step->kind <= STEP_NMI && step->length <= sizeof step->bytes && step->write_count <= 2 &&
           step->port_access <= STEP_PORT_OUT && step->bank < 8;
}

bool codec_decode(trace_codec *codec, const trace_misses *in, z80_step *steps, size_t count)
{
    if (!in->runs.size || in->runs.size != in->errors.size)
        return false;
    bool sound = true;
    for (const z80_step *end = steps + count; sound && steps < end;) {
        refill_window(codec, in);
        channel io = {codec->window};
        site *last = codec->last;
        while (steps < end && io.error < codec->window + WINDOW) {
            last = code_step(codec, &io, true, last, steps++);
            sound &= is_well_formed(&codec->before.step);
        }
        codec->last = last;
        codec->window_used = (size_t)(io.error - codec->window);
        sound &= codec->window_used <= codec->window_filled;
    }
    return sound;
}
