#include "z80/effects.h"

enum {
    A = HALF_BIT(HALF_A),
    FLAGS = HALF_BIT(HALF_F),
    CARRY = HALF_BIT(HALF_CARRY),
    MAIN_PAIRS = PAIR_BITS(Z80_BC) | PAIR_BITS(Z80_DE) | PAIR_BITS(Z80_HL),
};

static uint32_t registers_in(const z80_operand *operand)
{
    switch (operand->kind) {
    case OPERAND_HALF: return HALF_BIT(operand->which);
    case OPERAND_PAIR: return PAIR_BITS(operand->which) | (operand->which == Z80_AF ? CARRY : 0);
    case OPERAND_CONDITION: return operand->which >> 1 == 1 ? CARRY : FLAGS;
    case OPERAND_PORT_C: return PAIR_BITS(Z80_BC);
    default: return 0;
    }
}

static z80_access at_pair(z80_pair base, uint8_t size, int offset)
{
    return (z80_access){size, (uint8_t)base, (uint16_t)offset};
}

static z80_access access_of(const z80_operand *operand, uint8_t size)
{
    return (z80_access){size, operand->kind == OPERAND_AT_WORD ? NO_BASE : operand->which,
                        operand->value};
}

static void use(z80_effects *out, const z80_operand *operand, uint8_t size)
{
    out->reads |= registers_in(operand);
    if (z80_operand_is_memory(operand))
        out->load = access_of(operand, size);
}

static void set(z80_effects *out, const z80_operand *operand, uint8_t size)
{
    out->writes |= registers_in(operand);
    if (z80_operand_is_memory(operand))
        out->store = access_of(operand, size);
}

static void modify(z80_effects *out, const z80_operand *operand)
{
    use(out, operand, 1);
    set(out, operand, 1);
}

static z80_effects of_arithmetic(unsigned mnemonic, const z80_operand *operand)
{
    const bool wide = operand[0].kind == OPERAND_PAIR;
    z80_effects out = {.reads = wide ? 0 : A, .writes = CARRY};
    use(&out, &operand[0], 1);
    use(&out, &operand[1], 1);
    if (mnemonic == OP_adc || mnemonic == OP_sbc)
        out.reads |= CARRY;
    if (!wide || mnemonic != OP_add)
        out.writes |= FLAGS;
    if (mnemonic != OP_cp)
        out.writes |= wide ? registers_in(&operand[0]) : A;
    return out;
}

static z80_effects of_block(unsigned mnemonic)
{
    const z80_access at_hl = at_pair(Z80_HL, 1, 0);
    const uint32_t steps = PAIR_BITS(Z80_HL) | PAIR_BITS(Z80_BC);
    switch ((mnemonic - OP_ldi) % 4 + OP_ldi) {
    case OP_ldi:
        return (z80_effects){
            .steps = MAIN_PAIRS | FLAGS, .load = at_hl, .store = at_pair(Z80_DE, 1, 0)};
    case OP_cpi: return (z80_effects){.reads = A, .writes = FLAGS, .steps = steps, .load = at_hl};
    case OP_ini: return (z80_effects){.writes = FLAGS | CARRY, .steps = steps, .store = at_hl};
    default: return (z80_effects){.writes = FLAGS | CARRY, .steps = steps, .load = at_hl};
    }
}

static z80_effects of_transfer(unsigned mnemonic, const z80_operand *operand)
{
    const uint8_t size = operand[0].kind == OPERAND_PAIR || operand[1].kind == OPERAND_PAIR ? 2 : 1;
    z80_effects out = {.action = ACTION_COPY};
    if (mnemonic == OP_push) {
        use(&out, &operand[0], size);
        out.store = at_pair(Z80_SP, 2, -2);
        out.steps = PAIR_BITS(Z80_SP);
    } else if (mnemonic == OP_pop) {
        set(&out, &operand[0], size);
        out.load = at_pair(Z80_SP, 2, 0);
        out.steps = PAIR_BITS(Z80_SP);
    } else {
        set(&out, &operand[0], size);
        use(&out, &operand[1], size);
    }
    if (mnemonic == OP_ex) {
        use(&out, &operand[0], size);
        set(&out, &operand[1], size);
        out.action = out.load.size ? ACTION_COPY : ACTION_SWAP;
    } else if (out.reads & PAIR_BITS(Z80_IR)) {
        out.writes |= FLAGS;
        out.action = ACTION_COMPUTE;
    }
    return out;
}

static z80_effects of_branch(const z80_instruction *decoded)
{
    const z80_operand *first = &decoded->operand[0];
    z80_effects out = {.reads = registers_in(first)};
    if (decoded->mnemonic == OP_djnz)
        out.reads = out.writes = HALF_BIT(HALF_B);
    if (first->kind == OPERAND_AT_PAIR)
        out.reads = PAIR_BITS(first->which);
    if (decoded->flow == FLOW_CALL)
        out.store = at_pair(Z80_SP, 2, -2);
    if (decoded->flow == FLOW_RETURN)
        out.load = at_pair(Z80_SP, 2, 0);
    if (decoded->flow != FLOW_JUMP)
        out.steps = PAIR_BITS(Z80_SP);
    return out;
}

static z80_effects of_others(unsigned mnemonic, const z80_operand *operand)
{
    const uint32_t swapped = MAIN_PAIRS | MAIN_PAIRS << 2 * Z80_AF_ALT;
    const z80_access at_hl = at_pair(Z80_HL, 1, 0);
    z80_effects out = {};
    switch (mnemonic) {
    case OP_rlca:
    case OP_rrca: return (z80_effects){.reads = A, .writes = A | CARRY};
    case OP_rla:
    case OP_rra: return (z80_effects){.reads = A | CARRY, .writes = A | CARRY};
    case OP_daa: return (z80_effects){.reads = A | FLAGS | CARRY, .writes = A | FLAGS | CARRY};
    case OP_cpl: return (z80_effects){.reads = A, .writes = A};
    case OP_scf: return (z80_effects){.writes = CARRY};
    case OP_ccf: return (z80_effects){.reads = CARRY, .writes = CARRY};
    case OP_neg: return (z80_effects){.reads = A, .writes = A | FLAGS | CARRY};
    case OP_rrd:
    case OP_rld:
        return (z80_effects){.reads = A, .writes = A | FLAGS, .load = at_hl, .store = at_hl};
    case OP_exx: return (z80_effects){.reads = swapped, .writes = swapped, .action = ACTION_SWAP};
    case OP_bit:
        use(&out, &operand[1], 1);
        out.writes = FLAGS;
        break;
    case OP_res:
    case OP_set:
        modify(&out, &operand[1]);
        set(&out, &operand[2], 1);
        break;
    case OP_inc:
    case OP_dec:
        modify(&out, &operand[0]);
        out.writes |= operand[0].kind == OPERAND_PAIR ? 0 : FLAGS;
        break;
    case OP_in:
        out.reads = operand[1].kind == OPERAND_PORT ? A : registers_in(&operand[1]);
        out.writes = registers_in(&operand[0]) | (operand[1].kind == OPERAND_PORT ? 0 : FLAGS);
        break;
    case OP_out: out.reads = registers_in(&operand[0]) | registers_in(&operand[1]); break;
    default: break;
    }
    return out;
}

z80_effects z80_effects_of(const z80_instruction *decoded)
{
    const unsigned mnemonic = decoded->mnemonic;
    if (mnemonic <= OP_cp)
        return of_arithmetic(mnemonic, decoded->operand);
    if (mnemonic <= OP_srl) {
        z80_effects out = {.reads = mnemonic == OP_rl || mnemonic == OP_rr ? CARRY : 0,
                           .writes = FLAGS | CARRY | registers_in(&decoded->operand[1])};
        modify(&out, &decoded->operand[0]);
        return out;
    }
    if (mnemonic >= OP_ldi && mnemonic <= OP_otdr)
        return of_block(mnemonic);
    if (mnemonic >= OP_ld && mnemonic <= OP_ex)
        return of_transfer(mnemonic, decoded->operand);
    if (mnemonic >= OP_jp && mnemonic <= OP_retn)
        return of_branch(decoded);
    return of_others(mnemonic, decoded->operand);
}
