/* What the codec has learnt from a chunk so far, and how a step stands to that. Only codec.c needs
   this. */
#ifndef ZXGOLD_TRACE_SITES_H
#define ZXGOLD_TRACE_SITES_H

#include <string.h>

#include "base/compiler.h"
#include "trace/codec.h"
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
    alignas(two_words) uint32_t salt; /* word 1 of each array is aligned too */
    uint32_t jumped_to;
    uint64_t first[WORDS];
    z80_access load;
    uint8_t least_time[WAY_MASK + 1];
    uint64_t unruled[WORDS]; /* $FF in each lane that has no rule */
    site_rule *rules, *rules_end;
} site;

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
    if (UNLIKELY(step->kind != STEP_INSTRUCTION) ||
        UNLIKELY(site_by_way(codec, last, way) != step->pc) ||
        UNLIKELY(has_time_news(codec, step)) || UNLIKELY(!here) ||
        UNLIKELY(needs_rules(codec, here, step)))
        return nullptr;
    return here;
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

#endif
