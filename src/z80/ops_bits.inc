/* The instructions after CB: shifts, BIT, RES and SET. */

FORCE_INLINE bool is_bit_test(unsigned opcode)
{
    return opcode >> 6 == 1;
}

FORCE_INLINE unsigned modify_bits(core *c, unsigned opcode, unsigned value)
{
    const unsigned y = opcode >> 3 & 7;
    if (opcode < 0x40)
        return alu_shift(c, y, value);
    return opcode & 0x40 ? value | 1U << y : value & ~(1U << y);
}

/* On memory: 4,4,4 for BIT, and 3 more for the rest. Gives what it wrote. */
FORCE_INLINE unsigned bits_in_memory(core *c, unsigned opcode, unsigned address)
{
    unsigned value = cycle_read_to_modify(c, address);
    if (is_bit_test(opcode)) {
        alu_bit(c, opcode >> 3 & 7, value, c->cpu->pair[Z80_MEMPTR] >> 8);
    } else {
        value = modify_bits(c, opcode, value);
        cycle_write(c, address, value);
    }
    return value;
}

/* On a register: 4,4. */
FORCE_INLINE void bits_in_register(core *c, unsigned opcode, unsigned reg)
{
    const unsigned value = get_reg(c, reg, false);
    if (is_bit_test(opcode))
        alu_bit(c, opcode >> 3 & 7, value, value);
    else
        set_reg(c, reg, false, modify_bits(c, opcode, value));
}

FORCE_INLINE void bits_on(core *c, unsigned opcode)
{
    if ((opcode & 7) == REG_MEMORY)
        bits_in_memory(c, opcode, c->hl);
    else
        bits_in_register(c, opcode, opcode & 7);
}

/* clang-format off */
#define BITS_CASE(known, from_opcode) case known: bits_on(c, (known) | (opcode & (from_opcode))); break;
#define BITS_ROW(row, from_opcode) \
    BITS_CASE((row) + 0, from_opcode) BITS_CASE((row) + 1, from_opcode) \
    BITS_CASE((row) + 2, from_opcode) BITS_CASE((row) + 3, from_opcode) \
    BITS_CASE((row) + 4, from_opcode) BITS_CASE((row) + 5, from_opcode) \
    BITS_CASE((row) + 6, from_opcode) BITS_CASE((row) + 7, from_opcode)

/* One jump leads to a copy for each operation and register. Only a bit's number stays variable. */
FORCE_INLINE void op_bits(core *c)
{
    enum { BIT_NUMBER = 070 };
    const unsigned opcode = cycle_fetch(c);
    switch (opcode < 0100 ? opcode : opcode & ~(unsigned)BIT_NUMBER) {
    BITS_ROW(0000, 0) BITS_ROW(0010, 0) BITS_ROW(0020, 0) BITS_ROW(0030, 0)
    BITS_ROW(0040, 0) BITS_ROW(0050, 0) BITS_ROW(0060, 0) BITS_ROW(0070, 0)
    BITS_ROW(0100, BIT_NUMBER) BITS_ROW(0200, BIT_NUMBER) BITS_ROW(0300, BIT_NUMBER)
    default: break;
    }
}
/* clang-format on */

/* DD CB d op: 4,4,3,5, then as on (HL). The opcode is read like an operand, and one that names a
   register leaves the result there too. */
FORCE_INLINE void op_bits_indexed(core *c)
{
    const unsigned address = memory_operand(c, true, 0);
    const unsigned opcode = cycle_operand(c);
    cycle_idle_on_operand(c, 2);
    const unsigned value = bits_in_memory(c, opcode, address);
    if (UNLIKELY((opcode & 7) != REG_MEMORY) && !is_bit_test(opcode))
        set_reg(c, opcode & 7, false, value);
}
