/* Arithmetic and its flags. Nothing here touches the bus. */

enum {
    FLAGS_53 = Z80_FLAG_5 | Z80_FLAG_3,
    FLAGS_SZP = Z80_FLAG_S | Z80_FLAG_Z | Z80_FLAG_PV,
};

FORCE_INLINE void set_flags(core *c, unsigned flags)
{
    c->f = flags;
    c->sets_flags = true;
}

FORCE_INLINE unsigned carry(const core *c)
{
    return c->f & Z80_FLAG_C;
}

/* NZ, Z, NC, C, PO, PE, P, M. */
FORCE_INLINE bool condition(const core *c, unsigned code)
{
    const unsigned flags =
        Z80_FLAG_Z | Z80_FLAG_C << 8 | Z80_FLAG_PV << 16 | (unsigned)Z80_FLAG_S << 24;
    return ((c->f & (flags >> (code / 2 * 8) & 0xFF)) != 0) == code % 2;
}

/* The flags of an 8-bit sum or difference with its ninth bit, given its operands XORed. */
FORCE_INLINE unsigned sum_flags(size_t result, size_t operands, bool subtract)
{
    return z80_flags.sz53c[result] | z80_flags.hvn[subtract][result ^ operands];
}

FORCE_INLINE void alu_add(core *c, unsigned value, unsigned carry_in)
{
    const unsigned result = c->a + value + carry_in;
    set_flags(c, sum_flags(result, c->a ^ value, false));
    c->a = result & 0xFF;
}

FORCE_INLINE unsigned alu_subtract(core *c, unsigned from, unsigned value, unsigned borrow)
{
    const unsigned result = (from - value - borrow) & 0x1FF;
    set_flags(c, sum_flags(result, from ^ value, true));
    return result & 0xFF;
}

FORCE_INLINE void alu_logic(core *c, unsigned result, const uint8_t *flags)
{
    c->a = result;
    set_flags(c, flags[result]);
}

/* ADD, ADC, SUB, SBC, AND, XOR, OR, CP. */
FORCE_INLINE void alu_accumulate(core *c, unsigned operation, unsigned value)
{
    switch (operation) {
    case 0: alu_add(c, value, 0); break;
    case 1: alu_add(c, value, carry(c)); break;
    case 2: c->a = alu_subtract(c, c->a, value, 0); break;
    case 3: c->a = alu_subtract(c, c->a, value, carry(c)); break;
    case 4: alu_logic(c, c->a & value, z80_flags.sz53ph); break;
    case 5: alu_logic(c, c->a ^ value, z80_flags.sz53p); break;
    case 6: alu_logic(c, c->a | value, z80_flags.sz53p); break;
    default:
        alu_subtract(c, c->a, value, 0);
        c->f = (c->f & ~(unsigned)FLAGS_53) | (value & FLAGS_53);
    }
}

/* The flags of INC or DEC, which gave that result. */
FORCE_INLINE unsigned alu_counted(core *c, unsigned result, bool down)
{
    set_flags(c, carry(c) | (down ? z80_flags.dec : z80_flags.inc)[result]);
    return result;
}

FORCE_INLINE unsigned alu_count(core *c, unsigned value, bool down)
{
    return alu_counted(c, (down ? value - 1 : value + 1) & 0xFF, down);
}

/* RLC, RRC, RL, RR, SLA, SRA, SLL, SRL. */
FORCE_INLINE unsigned shifted(const core *c, unsigned operation, unsigned value)
{
    switch (operation) {
    case 0: return (value << 1 | value >> 7) & 0xFF;
    case 1: return (value >> 1 | value << 7) & 0xFF;
    case 2: return (2 * value + carry(c)) & 0xFF;
    case 3: return value >> 1 | carry(c) << 7;
    case 4: return 2 * value & 0xFF;
    case 5: return value >> 1 | (value & 0x80);
    case 6: return (2 * value + 1) & 0xFF;
    default: return value >> 1;
    }
}

FORCE_INLINE unsigned shifted_out(unsigned operation, unsigned value)
{
    return operation % 2 ? value & 1 : value >> 7;
}

FORCE_INLINE unsigned alu_shift(core *c, unsigned operation, unsigned value)
{
    const unsigned result = shifted(c, operation, value);
    set_flags(c, z80_flags.sz53p[result] | shifted_out(operation, value));
    return result;
}

/* Flags 5 and 3 come from `leak`: the register tested, or else the high byte of MEMPTR. */
FORCE_INLINE void alu_bit(core *c, unsigned bit, unsigned value, unsigned leak)
{
    const unsigned tested = z80_flags.sz53p[value & 1U << bit] & FLAGS_SZP;
    set_flags(c, carry(c) | Z80_FLAG_H | tested | (leak & FLAGS_53));
}

/* By branches, which SETTLE keeps, so that the next instruction need not wait for each test. */
FORCE_INLINE void alu_daa(core *c)
{
    unsigned correction = 0;
    unsigned flags = 0;
    if (UNLIKELY((c->f & Z80_FLAG_H) || (c->a & 0x0F) > 9)) {
        correction = 0x06;
        SETTLE(correction);
    }
    if (UNLIKELY(carry(c)) || UNLIKELY(c->a > 0x99)) {
        correction |= 0x60;
        flags = Z80_FLAG_C;
        SETTLE(correction);
    }
    if (UNLIKELY(c->f & Z80_FLAG_N)) {
        correction = -correction;
        flags |= Z80_FLAG_N;
        SETTLE(correction);
    }
    const unsigned result = (c->a + correction) & 0xFF;
    set_flags(c, z80_flags.sz53p[result] | ((c->a ^ result) & Z80_FLAG_H) | flags);
    c->a = result;
}

/* SCF and CCF take flags 5 and 3 from A, and from F too unless the last instruction set F. */
FORCE_INLINE void alu_set_carry(core *c, unsigned half_and_carry)
{
    const bool fresh = c->flags_were_set;
    set_flags(c, (c->f & FLAGS_SZP) | ((fresh ? c->a : c->a | c->f) & FLAGS_53) | half_and_carry);
}

/* RLCA, RRCA, RLA, RRA, DAA, CPL, SCF, CCF. */
FORCE_INLINE void alu_on_a(core *c, unsigned operation)
{
    if (operation < 4) {
        const unsigned result = shifted(c, operation, c->a);
        set_flags(c, (c->f & FLAGS_SZP) | (result & FLAGS_53) | shifted_out(operation, c->a));
        c->a = result;
    } else if (operation == 4) {
        alu_daa(c);
    } else if (operation == 5) {
        c->a ^= 0xFF;
        set_flags(c,
                  (c->f & (FLAGS_SZP | Z80_FLAG_C)) | (c->a & FLAGS_53) | Z80_FLAG_H | Z80_FLAG_N);
    } else {
        alu_set_carry(c, operation == 7 && carry(c) ? Z80_FLAG_H : Z80_FLAG_C);
    }
}

FORCE_INLINE unsigned alu_add_words(core *c, unsigned left, unsigned right)
{
    const unsigned result = left + right;
    set_flags(c, (c->f & FLAGS_SZP) |
                     (z80_flags.c53h[result >> 8] ^ ((left ^ right) >> 8 & Z80_FLAG_H)));
    return word_of(result);
}

/* ADC HL and SBC HL. */
FORCE_INLINE void alu_carry_words(core *c, unsigned value, bool subtract)
{
    const unsigned hl = core_pair(c, PAIR_HL);
    const unsigned result = (subtract ? hl - value - carry(c) : hl + value + carry(c)) & 0x1FFFF;
    const unsigned flags = sum_flags(result >> 8, (hl ^ value) >> 8, subtract);
    set_pair(c, PAIR_HL, false, result);
    set_flags(c, word_of(result) ? flags & ~(unsigned)Z80_FLAG_Z : flags);
}
