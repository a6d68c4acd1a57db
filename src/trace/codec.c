/* Writing and reading share one description of a step, code_step, so they cannot drift apart. */
#include "trace/codec.h"

#include <string.h>

#include "base/mem.h"
#include "trace/rule.h"

enum {
    ADDRESSES = 0x10000,
    SITE_COUNT = ADDRESSES + 2, /* one for each address, then INT and NMI */
    MEMO_SIZE = 1 << 18,
    LONGEST_RUN = 255,
    WORDS = LANE_END / 8,
    ENCODE_BATCH = 256,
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

typedef union {
    z80_step step;
    uint64_t word[LANE_ROOM / 8];
    uint8_t lane[LANE_ROOM];
} step_lanes;

/* An address that has run. A lane with no rule is as it was on the first visit or, for a register,
   as the step before left it. */
typedef struct {
    uint64_t first[WORDS];
    uint64_t ruled[WORDS]; /* $FF in each lane that has a rule */
    uint32_t salt, jumped_to;
    z80_access load;
    uint8_t least_time[WAY_MASK + 1];
    uint8_t rule_count;
    trace_rule rules[LANE_END - LANE_FIRST];
} site;

/* The place in trace_misses, kept in registers while a batch is coded. */
typedef struct {
    uint8_t *runs, *errors;
    size_t at, size;
    unsigned run; /* right predictions: so far when writing, still to come when reading */
    bool damaged;
} channel;

struct trace_codec {
    step_lanes before;
    site *last, *sites;
    size_t site_count, at;
    unsigned run;
    bool begun;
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
    if (reading) {
        if (LIKELY(io->run--))
            return (uint8_t)predicted;
        if (UNLIKELY(io->at + 1 >= io->size)) {
            io->damaged = true;
            return 0;
        }
        io->run = io->runs[++io->at];
        return (uint8_t)(predicted + io->errors[io->at - 1]);
    }
    const uint8_t error = (uint8_t)(actual - predicted);
    if (UNLIKELY(error || io->run == LONGEST_RUN)) {
        io->runs[io->at] = (uint8_t)io->run;
        io->errors[io->at++] = error;
        io->run = 0;
    } else {
        io->run++;
    }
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
    return (word_of(step, word) ^ usual_word(codec, here, word)) & ~here->ruled[word];
}

typedef uint64_t two_words __attribute__((vector_size(16)));

/* Whether any word has unruled_changes, looking at two at a time. */
FORCE_INLINE bool needs_rules(const trace_codec *codec, const site *here, const z80_step *step)
{
    two_words changes = {0};
#pragma GCC unroll 4
    for (unsigned word = 1; word < WORDS; word += 2) {
        const two_words actual = {word_of(step, word), word_of(step, word + 1)};
        const two_words usual = {usual_word(codec, here, word), usual_word(codec, here, word + 1)};
        const two_words ruled = {here->ruled[word], here->ruled[word + 1]};
        changes |= (actual ^ usual) & ~ruled;
    }
    return changes[0] | changes[1];
}

FORCE_INLINE uint32_t site_by_way(const trace_codec *codec, unsigned way)
{
    const z80_step *before = &codec->before.step;
    if (way == WAY_NEXT)
        return (uint16_t)(before->pc + before->length);
    if (way == WAY_AS_BEFORE)
        return codec->last->jumped_to;
    const uint16_t sp = before->pair[Z80_SP];
    return codec->memory[(uint16_t)(sp - 2)] | (uint32_t)codec->memory[(uint16_t)(sp - 1)] << 8;
}

FORCE_INLINE unsigned choose_opening(const trace_codec *codec, const z80_step *step, uint32_t index,
                                     unsigned likely_way)
{
    unsigned opening = likely_way;
    if (UNLIKELY(opening == WAY_STATED || site_by_way(codec, opening) != index))
        for (opening = WAY_NEXT; opening < WAY_STATED && site_by_way(codec, opening) != index;)
            opening++;
    if (step->frame != codec->before.step.frame ||
        step->tstate - codec->before.step.tstate > UINT8_MAX)
        opening |= NEWS_TIME;
    const site *here = codec->site_at[index];
    if (!here)
        return opening | NEWS_RULES;
    return needs_rules(codec, here, step) ? opening | NEWS_RULES : opening;
}

static COLD site *code_new_site(trace_codec *codec, channel *io, bool reading, const z80_step *step)
{
    site *here = &codec->sites[codec->site_count++];
    *here = (site){.salt = (uint32_t)codec->site_count * 0x9E3779B1U >> 8};
    for (unsigned word = 1; word < WORDS; word++)
        if (!holds_registers(word))
            here->first[word] =
                code_number(io, reading, codec->last->first[word], word_of(step, word), 8);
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
    here->rules[here->rule_count++] = rule;
    here->ruled[rule.lane / 8] |= (uint64_t)0xFF << rule.lane % 8 * 8;
}

/* Gives a rule to each lane that has changed for the first time. */
static COLD void code_new_rules(trace_codec *codec, channel *io, bool reading, site *here,
                                const z80_step *step)
{
    for (unsigned lane = LANE_FIRST; lane < LANE_END; lane++) {
        const unsigned shift = lane % 8 * 8;
        if (here->ruled[lane / 8] >> shift & 1)
            continue;
        const bool changed = (uint8_t)(unruled_changes(codec, here, step, lane / 8) >> shift);
        if (code(io, reading, 0, changed))
            code_rule(io, reading, here,
                      reading ? (trace_rule){.lane = (uint8_t)lane}
                              : trace_rule_for(step, &codec->before.step, lane));
    }
}

/* Waits only ever add to an instruction's time, so its shortest so far is the best guess. */
FORCE_INLINE uint64_t code_time(trace_codec *codec, channel *io, bool reading, unsigned opening,
                                const z80_step *step)
{
    const uint64_t before = codec->before.word[0];
    if (UNLIKELY(opening & NEWS_TIME))
        return code_number(io, reading, (uint32_t)before, word_of(step, 0), 8);
    uint8_t *least = &codec->last->least_time[opening & WAY_MASK];
    const uint8_t time = code(io, reading, *least, step->tstate - codec->before.step.tstate);
    if (UNLIKELY((uint8_t)(*least - 1) >= time))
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
    uint32_t salt = here->salt;
    for (const trace_rule *rule = here->rules, *end = rule + here->rule_count; rule < end; rule++) {
        salt += 4099;
        uint8_t *excess =
            &codec->memo[(salt + in[rule->key[0]] + in[rule->key[1]] * 257U) % MEMO_SIZE];
        const uint8_t base = in[rule->base];
        *excess = code(io, reading, *excess, reading ? 0 : (unsigned)(lanes[rule->lane] - base));
        if (reading)
            *lanes++ = (uint8_t)(base + *excess);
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
    for (unsigned i = 0, count = here->rule_count; i < count; i++)
        codec->before.lane[here->rules[i].lane] = values[i];
}

/* Changes `step` only when reading. */
FORCE_INLINE void code_step(trace_codec *codec, channel *io, bool reading, z80_step *step)
{
    const uint8_t *in = codec->before.lane;
    const unsigned tested = (in[LANE_PAIRS + HALF_F] & 0xC5U) | (in[LANE_PAIRS + HALF_B] ? 0 : 2);
    const bool has_jumped = codec->last->jumped_to;
    uint8_t *way = &codec->memo[(codec->last->salt + (has_jumped ? tested : 0)) % MEMO_SIZE];
    const unsigned likely_way = *way & WAY_MASK;
    uint32_t index = step->kind == STEP_INSTRUCTION ? step->pc : ADDRESSES + (step->kind & 1U);
    const unsigned opening =
        code(io, reading, likely_way, reading ? 0 : choose_opening(codec, step, index, likely_way));
    if (UNLIKELY((opening & WAY_MASK) == WAY_STATED))
        index = (uint32_t)code_number(io, reading, ADDRESSES, index, 3) % SITE_COUNT;
    else if (reading)
        index = site_by_way(codec, opening & WAY_MASK);
    if ((opening & WAY_MASK) != WAY_NEXT && index < ADDRESSES)
        codec->last->jumped_to = index;
    if (index < ADDRESSES)
        *way = opening & WAY_MASK;
    const uint64_t time = code_time(codec, io, reading, opening, step);

    site *here = codec->site_at[index];
    if (UNLIKELY(!here || opening & NEWS_RULES)) {
        channel rare = *io; /* so that `io` need not live in memory */
        if (!here)
            here = codec->site_at[index] = code_new_site(codec, &rare, reading, step);
        code_new_rules(codec, &rare, reading, here, step);
        *io = rare;
    }
    if (reading) {
        uint8_t values[LANE_END];
        code_lanes(codec, io, true, here, values);
        update_in_place(codec, here, time, values);
        *step = codec->before.step;
        step = &codec->before.step;
    } else {
        code_lanes(codec, io, false, here, (uint8_t *)step);
        codec->before.step = *step;
    }

    if (step->write_count)
        codec->memory[step->write_address[0]] = step->write_value[0];
    if (step->write_count > 1)
        codec->memory[step->write_address[1]] = step->write_value[1];
    codec->last = here;
}

void codec_encode(trace_codec *codec, const z80_step *steps, size_t count, trace_misses *out)
{
    uint8_t runs[ENCODE_BATCH + CODEC_MOST_MISSES];
    uint8_t errors[sizeof runs];
    channel io = {.runs = runs, .errors = errors, .run = codec->run};
    for (const z80_step *end = steps + count; steps < end; io.at = 0) {
        while (steps < end && io.at < ENCODE_BATCH)
            code_step(codec, &io, false, (z80_step *)steps++);
        buffer_append(&out->runs, runs, io.at);
        buffer_append(&out->errors, errors, io.at);
    }
    codec->run = io.run;
}

void codec_finish(trace_codec *codec, trace_misses *out)
{
    buffer_number(&out->runs, codec->run, 1);
    buffer_number(&out->errors, 0, 1);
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
    channel io = {.runs = in->runs.data,
                  .errors = in->errors.data,
                  .at = codec->at,
                  .size = in->runs.size,
                  .run = codec->begun ? codec->run : in->runs.data[0]};
    for (size_t i = 0; i < count; i++) {
        code_step(codec, &io, true, &steps[i]);
        io.damaged |= !is_well_formed(&codec->before.step);
    }
    codec->at = io.at;
    codec->run = io.run;
    codec->begun = true;
    return !io.damaged;
}
