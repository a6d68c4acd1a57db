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

#define OP_BITS(c, opcode, reg)                                                                    \
    ((reg) == REG_MEMORY ? (void)bits_in_memory(c, opcode, core_pair(c, PAIR_HL))                  \
                         : bits_in_register(c, opcode, reg))

/* DD CB d op: 4,4,3,5, then as on (HL). The opcode is read like an operand, and one that names a
   register leaves the result there too. */
FORCE_INLINE void op_bits_indexed(core *c, unsigned opcode)
{
    const unsigned address = memory_operand(c, true, 0);
    cycle_operand(c);
    cycle_idle_on_operand(c, 2);
    const unsigned value = bits_in_memory(c, opcode, address);
    if ((opcode & 7) != REG_MEMORY && !is_bit_test(opcode))
        set_reg(c, opcode & 7, false, value);
}
