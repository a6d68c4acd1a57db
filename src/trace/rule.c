#include "trace/rule.h"

static trace_rule rule(unsigned lane, unsigned base, unsigned first_key, unsigned second_key)
{
    return (trace_rule){(uint8_t)lane, (uint8_t)base, {(uint8_t)first_key, (uint8_t)second_key}};
}

static trace_rule follows(unsigned lane, unsigned base)
{
    return rule(lane, base, LANE_ZERO, LANE_ZERO);
}

static unsigned lane_of(uint32_t registers)
{
    if (!registers)
        return LANE_ZERO;
    const unsigned half = (unsigned)__builtin_ctz(registers);
    return half == HALF_CARRY ? LANE_CARRY : LANE_PAIRS + half;
}

/* Memory that the trace never saw written, such as a table, is learnt by its address. */
static unsigned address_key(z80_access load)
{
    return load.base == NO_BASE || load.base == Z80_SP ? LANE_ZERO : LANE_PAIRS + 2U * load.base;
}

/* `high` tells which byte of a 16-bit result the lane holds. */
static trace_rule rule_for_result(const z80_effects *effects, unsigned lane, unsigned high)
{
    uint32_t reads = effects->reads;
    if (effects->action == ACTION_COPY && effects->load.size && lane < LANE_WRITES)
        return rule(lane, LANE_LOADED + high, address_key(effects->load), LANE_ZERO);
    if (effects->action == ACTION_COPY)
        return follows(lane, reads ? lane_of(reads) + high : LANE_ZERO);
    if (effects->load.size && !reads && lane >= LANE_WRITES)
        return follows(lane, LANE_LOADED);
    if (effects->load.size)
        return rule(lane, LANE_ZERO, LANE_LOADED, lane_of(reads));
    if (__builtin_popcount(reads) > 3 && lane >= LANE_PAIRS + HALF_C) { /* 16-bit arithmetic */
        const uint32_t other = reads & ~effects->writes;
        return rule(lane, lane, other ? lane_of(other) + high : lane, LANE_ZERO);
    }
    reads &= ~HALF_BIT(HALF_F);
    const uint32_t others = reads & (reads - 1);
    if (lane == LANE_PAIRS + HALF_F && !others)
        return rule(lane, LANE_ZERO, lane_of(reads),
                    effects->writes & HALF_BIT(HALF_F) ? LANE_CARRY : lane);
    return rule(lane, LANE_ZERO, lane_of(reads), lane_of(others));
}

static trace_rule rule_for_register(const z80_step *step, const z80_effects *effects, unsigned half)
{
    const unsigned lane = LANE_PAIRS + half;
    const uint32_t written = effects->writes & ~HALF_BIT(HALF_CARRY);
    if (half == HALF_F && effects->action == ACTION_COMPUTE)
        return rule_for_result(effects, lane, 0);
    const unsigned mnemonic = z80_decode(step->bytes, step->length, step->pc).mnemonic;
    if (!(written & HALF_BIT(half)) || mnemonic == OP_inc || mnemonic == OP_dec ||
        mnemonic == OP_djnz)
        return follows(lane, lane);
    if (effects->action == ACTION_SWAP)
        return follows(lane, lane ^ (written >> 2 * Z80_AF_ALT ? 2 * Z80_AF_ALT : HALF_E ^ HALF_L));
    const bool wide = (written & PAIR_BITS(half / 2)) == PAIR_BITS(half / 2) &&
                      (half != HALF_A || effects->action == ACTION_COPY);
    return rule_for_result(effects, lane, wide ? half & 1 : 0);
}

z80_effects trace_step_effects(const z80_step *step)
{
    static const uint8_t like_an_interrupt = 0xFF; /* rst $38 */
    const z80_instruction decoded = step->kind == STEP_INSTRUCTION
                                        ? z80_decode(step->bytes, step->length, step->pc)
                                        : z80_decode(&like_an_interrupt, 1, step->pc);
    return z80_effects_of(&decoded);
}

trace_rule trace_rule_for(const z80_step *step, const z80_step *before, unsigned lane)
{
    const z80_effects effects = trace_step_effects(step);
    if (lane >= LANE_PAIRS && lane < LANE_WRITES)
        return rule_for_register(step, &effects, lane - LANE_PAIRS);
    if (lane >= LANE_WRITES && lane < LANE_VALUES && effects.store.size &&
        effects.store.base != NO_BASE)
        return follows(lane, LANE_PAIRS + 2U * effects.store.base + (lane & 1));
    if (lane == LANE_VALUES || lane == LANE_VALUES + 1) {
        const uint16_t lowest = z80_access_address(effects.store, before->pair);
        const bool high = step->write_address[lane - LANE_VALUES] != lowest;
        return rule_for_result(&effects, lane, effects.store.size == 2 && high);
    }
    return follows(lane, LANE_ZERO);
}
