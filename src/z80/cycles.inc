/* Bus cycles with their observers, and the registers as instructions number them. */

FORCE_INLINE unsigned word_of(unsigned value)
{
    return value & 0xFFFF;
}

FORCE_INLINE unsigned displaced(unsigned address, unsigned offset)
{
    return address + (unsigned)(int8_t)offset;
}

FORCE_INLINE unsigned observed(core *c, unsigned byte)
{
    observe_byte(c, byte);
    return byte;
}

/* PC steps past an opcode in the code for that opcode, so that it moves just once there. */
FORCE_INLINE unsigned cycle_fetch_in_place(core *c)
{
    return observed(c, bus_fetch(c, core_pc(c)));
}

FORCE_INLINE unsigned cycle_fetch(core *c)
{
    const unsigned opcode = cycle_fetch_in_place(c);
    c->pc++;
    return opcode;
}

/* For an instruction that has just jumped to itself: if nothing is due in between, ends it and
   makes the next one's first fetch, so that it can go round without being decoded again. The
   caller knows that the code has not been written over. */
FORCE_INLINE bool cycle_fetch_again(core *c)
{
    if (c->clock >= c->notes->limit || !bus_may_repeat(c))
        return false;
    observe_end(c);
    observe_begin(c, STEP_INSTRUCTION);
    cycle_fetch(c);
    return true;
}

FORCE_INLINE unsigned cycle_operand(core *c)
{
    return observed(c, bus_operand(c, word_of(c->pc++)));
}

FORCE_INLINE unsigned cycle_operand_word(core *c)
{
    const unsigned low = cycle_operand(c);
    return low | cycle_operand(c) << 8;
}

/* Internal T-states, with the last operand's address still on the bus. */
FORCE_INLINE void cycle_idle_on_operand(core *c, unsigned tstates)
{
    bus_idle(c, word_of(c->pc - 1), tstates);
}

FORCE_INLINE void cycle_write(core *c, unsigned address, unsigned value)
{
    observe_write(c, address, value);
    bus_write(c, address, value);
}

FORCE_INLINE unsigned cycle_read_word(core *c, unsigned address)
{
    const unsigned low = bus_read(c, address);
    return low | bus_read(c, word_of(address + 1)) << 8;
}

FORCE_INLINE unsigned cycle_in(core *c, unsigned port)
{
    const unsigned value = bus_in(c, port);
    observe_port(c, STEP_PORT_IN, port, value);
    return value;
}

FORCE_INLINE void cycle_out(core *c, unsigned port, unsigned value)
{
    bus_out(c, port, value);
    observe_port(c, STEP_PORT_OUT, port, value);
}

FORCE_INLINE void cycle_push(core *c, unsigned value)
{
    const unsigned sp = c->sp;
    c->sp = word_of(sp - 2);
    cycle_write(c, word_of(sp - 1), value >> 8 & 0xFF);
    cycle_write(c, word_of(sp - 2), value & 0xFF);
}

FORCE_INLINE unsigned cycle_pop(core *c)
{
    const unsigned sp = c->sp;
    c->sp = word_of(sp + 2);
    return cycle_read_word(c, sp);
}

FORCE_INLINE void set_memptr(core *c, unsigned value)
{
    c->cpu->pair[Z80_MEMPTR] = (uint16_t)value;
}

/* Bits 5 and 4 of an opcode. After DD or FD, `indexed` turns HL into IX or IY. */
enum { PAIR_BC, PAIR_DE, PAIR_HL, PAIR_SP };

FORCE_INLINE unsigned get_pair(const core *c, unsigned pair, bool indexed)
{
    if (pair == PAIR_HL)
        return indexed ? *c->notes->index : c->hl;
    if (pair == PAIR_SP)
        return c->sp;
    return pair == PAIR_BC ? c->bc : c->de;
}

FORCE_INLINE void set_pair(core *c, unsigned pair, bool indexed, unsigned value)
{
    if (pair == PAIR_BC)
        c->bc = word_of(value);
    else if (pair == PAIR_DE)
        c->de = word_of(value);
    else if (pair == PAIR_SP)
        c->sp = word_of(value);
    else if (indexed)
        *c->notes->index = (uint16_t)value;
    else
        c->hl = word_of(value);
}

/* A three-bit field of an opcode. */
enum { REG_B, REG_C, REG_D, REG_E, REG_H, REG_L, REG_MEMORY, REG_A };

FORCE_INLINE unsigned get_reg(const core *c, unsigned reg, bool indexed)
{
    if (reg == REG_A)
        return c->a;
    const unsigned pair = get_pair(c, reg / 2, indexed);
    return reg % 2 ? pair & 0xFF : pair >> 8;
}

FORCE_INLINE void set_reg(core *c, unsigned reg, bool indexed, unsigned value)
{
    if (reg == REG_A) {
        c->a = value;
        return;
    }
    const unsigned pair = get_pair(c, reg / 2, indexed);
    set_pair(c, reg / 2, indexed, reg % 2 ? (pair & 0xFF00) | value : (pair & 0xFF) | value << 8);
}

/* The address of (HL) or (IX+d); the CPU takes `adding` T-states over the sum. */
FORCE_INLINE unsigned memory_operand(core *c, bool indexed, unsigned adding)
{
    if (!indexed)
        return c->hl;
    const unsigned address = word_of(displaced(*c->notes->index, cycle_operand(c)));
    if (adding)
        cycle_idle_on_operand(c, adding);
    set_memptr(c, address);
    return address;
}

FORCE_INLINE unsigned read_operand(core *c, unsigned reg, bool indexed)
{
    return reg == REG_MEMORY ? bus_read(c, memory_operand(c, indexed, 5))
                             : get_reg(c, reg, indexed);
}

/* The read of a read-modify-write: the address stays on the bus while the CPU works. */
FORCE_INLINE unsigned cycle_read_to_modify(core *c, unsigned address)
{
    const unsigned value = bus_read(c, address);
    bus_idle(c, address, 1);
    return value;
}
