/* Writing and reading share one description of a step, code_step, so they cannot drift apart. */
#include "trace/codec.h"

#include <string.h>

#include "base/mem.h"
#include "trace/rule.h"

enum {
    ADDRESSES = 0x10000,
    SITE_COUNT = ADDRESSES + 2, /* one for each address, then INT and NMI */
    MEMO_SIZE = 1 << 18,
    RULE_HAS_KEYS = MEMO_SIZE,
    WORDS = LANE_END / 8,
    MOST_PREDICTIONS = 320, /* for one step */
    WINDOW = 2048,          /* errors at hand, besides those */
};

/* The symbol that opens a step: how its site was reached, and what else is new. */
enum {
    WAY_NEXT,
    WAY_AS_BEFORE, /* where the last site last jumped */
    WAY_RETURN,    /* the word that has just left the stack */
    WAY_STATED,
    WAY_MASK = 3,
    NEWS_TIME = 4,
    NEWS_RULES = 8,
};

typedef uint64_t two_words __attribute__((vector_size(16)));

typedef union {
    z80_step step;
    uint64_t word[LANE_ROOM / 8];
    uint8_t lane[LANE_ROOM];
} step_lanes;

typedef struct {
    trace_rule rule;
    uint32_t slot; /* in the memo, before the keys are added; and RULE_HAS_KEYS */
} site_rule;

/* An address that has run. A lane with no rule is as it was on the first visit or, for a register,
   as the step before left it. */
typedef struct {
    _Alignas(two_words) uint32_t salt; /* word 1 of each array is aligned too */
    uint32_t jumped_to;
    uint64_t first[WORDS];
    z80_access load;
    uint8_t least_time[WAY_MASK + 1];
    uint64_t unruled[WORDS]; /* $FF in each lane that has no rule */
    site_rule *rules_end;
    site_rule rules[LANE_END - LANE_FIRST];
} site;

/* The error of the next prediction, with room for a whole step's. */
typedef struct {
    uint8_t *error;
} channel;

struct trace_codec {
    step_lanes before;
    site *last, *sites;
    size_t site_count;
    misses_cursor cursor;
    size_t window_used, window_filled; /* when reading */
    uint8_t window[WINDOW + MOST_PREDICTIONS + MISSES_SLACK];
    site *site_at[SITE_COUNT];
    uint8_t memory[ADDRESSES]; /* as the chunk's own writes left it */
    uint8_t memo[MEMO_SIZE];
};

trace_codec *codec_new(void)
{
    trace_codec *codec = mem_alloc(sizeof *codec);
    codec->sites = mem_alloc((SITE_COUNT + 1) * sizeof(site));
    return codec;
}

void codec_free(trace_codec *codec)
{
    if (codec)
        free(codec->sites);
    free(codec);
}

void codec_reset(trace_codec *codec)
{
    site *sites = codec->sites;
    memset(codec, 0, sizeof *codec);
    sites[0] = (site){0};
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

FORCE_INLINE bool holds_registers(unsigned word)
{
    return word >= LANE_PAIRS / 8 && word < LANE_WRITES / 8;
}

FORCE_INLINE uint64_t usual_word(const trace_codec *codec, const site *here, unsigned word)
{
    return holds_registers(word) ? codec->before.word[word] : here->first[word];
}

FORCE_INLINE uint64_t word_of(const z80_step *step, unsigned word)
{
    uint64_t value;
    memcpy(&value, (const uint8_t *)step + 8 * word, sizeof value);
    return value;
}

FORCE_INLINE uint64_t unruled_changes(const trace_codec *codec, const site *here,
                                      const z80_step *step, unsigned word)
{
    return (word_of(step, word) ^ usual_word(codec, here, word)) & here->unruled[word];
}

FORCE_INLINE two_words two_words_at(const void *words, unsigned first)
{
    two_words both;
    memcpy(&both, (const uint8_t *)words + 8 * first, sizeof both);
    return both;
}

/* Whether any word has unruled_changes, looking at two at a time. */
FORCE_INLINE bool needs_rules(const trace_codec *codec, const site *here, const z80_step *step)
{
    const two_words code_and_registers = {here->first[1], codec->before.word[2]};
    const two_words changes =
        ((two_words_at(step, 1) ^ code_and_registers) & two_words_at(here->unruled, 1)) |
        ((two_words_at(step, 3) ^ two_words_at(&codec->before, 3)) &
         two_words_at(here->unruled, 3)) |
        ((two_words_at(step, 5) ^ two_words_at(here->first, 5)) & two_words_at(here->unruled, 5));
    return changes[0] | changes[1];
}

/* In the pieces that needs_rules will load: one that straddled two would make the host wait. */
FORCE_INLINE void remember(trace_codec *codec, const z80_step *step)
{
    codec->before.word[0] = word_of(step, 0);
#pragma GCC unroll 4
    for (unsigned word = 1; word < WORDS; word += 2) {
        const two_words both = two_words_at(step, word);
        memcpy(&codec->before.word[word], &both, sizeof both);
    }
}

FORCE_INLINE uint32_t site_by_way(const trace_codec *codec, const site *last, unsigned way)
{
    const z80_step *before = &codec->before.step;
    if (way == WAY_NEXT)
        return (uint16_t)(before->pc + before->length);
    if (way == WAY_AS_BEFORE)
        return last->jumped_to;
    const uint16_t sp = before->pair[Z80_SP];
    return codec->memory[(uint16_t)(sp - 2)] | (uint32_t)codec->memory[(uint16_t)(sp - 1)] << 8;
}

FORCE_INLINE uint32_t site_index(const z80_step *step)
{
    return LIKELY(step->kind == STEP_INSTRUCTION) ? step->pc : ADDRESSES + (step->kind & 1U);
}

/* The frames in the low half, and where there are none the T-states in the high half. */
FORCE_INLINE uint64_t time_taken(const trace_codec *codec, const z80_step *step)
{
    return word_of(step, 0) - codec->before.word[0];
}

FORCE_INLINE bool has_time_news(const trace_codec *codec, const z80_step *step)
{
    return time_taken(codec, step) & ~((uint64_t)UINT8_MAX << 32);
}

FORCE_INLINE bool has_rule_news(const trace_codec *codec, const z80_step *step)
{
    const site *here = codec->site_at[site_index(step)];
    return !here || needs_rules(codec, here, step);
}

/* The step's site, if choose_opening would give just `way` where that is the likely one. */
FORCE_INLINE site *site_plainly_reached(const trace_codec *codec, const site *last,
                                        const z80_step *step, unsigned way)
{
    site *here = codec->site_at[step->pc];
    return LIKELY(step->kind == STEP_INSTRUCTION) &&
                   LIKELY(site_by_way(codec, last, way) == step->pc) &&
                   LIKELY(!has_time_news(codec, step)) && LIKELY(here) &&
                   LIKELY(!needs_rules(codec, here, step))
               ? here
               : NULL;
}

FORCE_INLINE unsigned choose_opening(const trace_codec *codec, const site *last,
                                     const z80_step *step, unsigned likely_way)
{
    const uint32_t index = site_index(step);
    unsigned way = likely_way;
    if (way == WAY_STATED || site_by_way(codec, last, way) != index)
        for (way = WAY_NEXT; way < WAY_STATED && site_by_way(codec, last, way) != index;)
            way++;
    return way | (has_time_news(codec, step) ? NEWS_TIME : 0) |
           (has_rule_news(codec, step) ? NEWS_RULES : 0);
}

static COLD site *code_new_site(trace_codec *codec, channel *io, bool reading, const site *last,
                                const z80_step *step)
{
    site *here = &codec->sites[codec->site_count++];
    *here =
        (site){.salt = (uint32_t)codec->site_count * 0x9E3779B1U >> 8, .rules_end = here->rules};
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
    const uint32_t number = (uint32_t)(here->rules_end - here->rules) + 1;
    const bool has_keys = rule.key[0] != LANE_ZERO || rule.key[1] != LANE_ZERO;
    *here->rules_end++ = (site_rule){rule, (here->salt + 4099 * number) % MEMO_SIZE +
                                               (has_keys ? RULE_HAS_KEYS : 0)};
    here->unruled[rule.lane / 8] &= ~((uint64_t)0xFF << rule.lane % 8 * 8);
}

/* Gives a rule to each lane that has changed for the first time. */
static COLD void code_new_rules(trace_codec *codec, channel *io, bool reading, site *here,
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
    for (const site_rule *each = here->rules, *end = here->rules_end; each < end; each++) {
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
    for (const site_rule *each = here->rules, *end = here->rules_end; each < end; each++)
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
   NULL, with nothing done, if the step is not so. */
FORCE_INLINE site *code_plain_step(trace_codec *codec, channel *io, bool reading, site *last,
                                   uint8_t *way, unsigned likely_way, z80_step *step)
{
    site *here = NULL;
    if (!reading)
        here = site_plainly_reached(codec, last, step, likely_way);
    else if (LIKELY(!*io->error))
        here = codec->site_at[site_by_way(codec, last, likely_way)];
    if (UNLIKELY(!here))
        return NULL;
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
    site *here = NULL;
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
