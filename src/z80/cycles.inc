/* Bus cycles with their observers, and the registers as instructions number them. */

FORCE_INLINE unsigned displaced(size_t address, unsigned offset)
{
    return word_of(address + (size_t)(int8_t)offset);
}

FORCE_INLINE unsigned load_word(const uint8_t *bytes)
{
    uint16_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

#if !CORE_CACHES
#define bus_locate_code bus_locate
#endif

/* In clear code, the word that many bytes after PC. */
FORCE_INLINE unsigned word_after_pc(const core *c, int bytes)
{
    return load_word(bus_locate_code(c, core_after_pc(c, bytes)));
}

FORCE_INLINE void cycle_fetch(core *c, unsigned opcode)
{
    bus_fetch(c, core_pc(c), opcode);
    observe_byte(c, opcode);
    c->pc++;
}

FORCE_INLINE void cycle_fetch_index_prefix(core *c)
{
    const unsigned prefix = bus_peek(c, core_pc(c));
    ASSUME(prefix >= PREFIX_IX);
    c->index = core_index(c, prefix);
    cycle_fetch(c, prefix);
}

/* For an instruction that has just jumped to itself: if nothing is due in between, ends it and
   makes the next one's first fetch, so that it can go round without being decoded again. The
   caller knows that the code has not been written over. */
FORCE_INLINE bool cycle_fetch_again(core *c, unsigned opcode)
{
    if (c->clock >= c->notes->limit || (!c->code_is_clear && bus_is_marked(c)))
        return false;
    observe_end(c);
    observe_begin(c, STEP_INSTRUCTION);
    cycle_fetch(c, opcode);
    return true;
}

FORCE_INLINE unsigned cycle_operand(core *c)
{
    const unsigned value = bus_operand(c, core_pc(c));
    observe_byte(c, value);
    c->pc++;
    return value;
}

FORCE_INLINE unsigned cycle_operand_word(core *c)
{
    const unsigned low = cycle_operand(c);
    const unsigned high = cycle_operand(c);
    return c->code_is_clear ? word_after_pc(c, -2) : low | high << 8;
}

/* Internal T-states, with the last operand's address still on the bus. */
FORCE_INLINE void cycle_idle_on_operand(core *c, unsigned tstates)
{
    if (c->code_is_clear)
        core_tick(c, tstates);
    else
        bus_idle(c, core_after_pc(c, -1), tstates);
}

FORCE_INLINE void cycle_write(core *c, size_t address, size_t value)
{
    observe_write(c, address, value);
    bus_write(c, address, value);
}

FORCE_INLINE unsigned cycle_read_word(core *c, unsigned address)
{
    if (c->word_is_clear) {
        core_tick(c, 2 * MEMORY_TSTATES);
        return load_word(bus_locate(c, address));
    }
    const unsigned low = bus_read(c, address);
    return low | bus_read(c, word_of(address + 1)) << 8;
}

/* Byte 0 or 1 of a word that is being written. */
FORCE_INLINE void cycle_write_half(core *c, unsigned address, unsigned word, unsigned half)
{
    const unsigned value = word >> 8 * half & 0xFF;
    if (c->word_is_clear) {
        observe_write(c, address + half, value);
        core_tick(c, MEMORY_TSTATES);
    } else {
        cycle_write(c, word_of(address + half), value);
    }
}

FORCE_INLINE void cycle_write_word(core *c, unsigned address, unsigned word, bool high_first)
{
    if (c->word_is_clear)
        memcpy(bus_locate(c, address), &(uint16_t){(uint16_t)word}, sizeof(uint16_t));
    cycle_write_half(c, address, word, high_first);
    cycle_write_half(c, address, word, !high_first);
}

FORCE_INLINE unsigned cycle_in(core *c, unsigned port)
{
    const unsigned value = bus_in(c, port);
    c->changes_more = true;
    observe_port(c, STEP_PORT_IN, port, value);
    return value;
}

FORCE_INLINE void cycle_out(core *c, unsigned port, unsigned value)
{
    bus_out(c, port, value);
    c->changes_more = true;
    observe_port(c, STEP_PORT_OUT, port, value);
}

FORCE_INLINE void set_pc(core *c, unsigned target)
{
    c->pc = target;
    c->has_jumped = true;
}

FORCE_INLINE void set_memptr(core *c, size_t value)
{
    c->cpu->pair[Z80_MEMPTR] = (uint16_t)value;
}

FORCE_INLINE void set_interrupt_state(core *c, unsigned mode, bool iff1, bool iff2)
{
    c->cpu->im = (uint8_t)mode;
    c->cpu->iff1 = iff1;
    c->cpu->iff2 = iff2;
    c->changes_more = true;
}

/* After DD or FD, `indexed` turns HL into IX or IY. */
FORCE_INLINE unsigned get_pair(const core *c, unsigned pair, bool indexed)
{
    if (!indexed || pair != PAIR_HL)
        return core_pair(c, pair);
    ASSUME(*c->index <= 0xFFFF);
    return *c->index;
}

FORCE_INLINE void set_pair(core *c, unsigned pair, bool indexed, size_t value)
{
    const bool is_index = indexed && pair == PAIR_HL;
    *(is_index ? c->index : &c->notes->pair[pair]) = word_of(value);
    c->changes_more |= is_index;
}

/* Gives the new value. */
FORCE_INLINE unsigned add_to_pair(core *c, unsigned pair, unsigned addend)
{
    set_pair(c, pair, false, core_pair(c, pair) + addend);
    return core_pair(c, pair);
}

FORCE_INLINE void cycle_push(core *c, size_t value)
{
    cycle_write_word(c, add_to_pair(c, PAIR_SP, -2U), (unsigned)value, true);
}

FORCE_INLINE unsigned cycle_pop(core *c)
{
    const unsigned sp = core_pair(c, PAIR_SP);
    add_to_pair(c, PAIR_SP, 2);
    return cycle_read_word(c, sp);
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
        return core_pair(c, PAIR_HL);
    const unsigned address = displaced(*c->index, cycle_operand(c));
    if (adding)
        cycle_idle_on_operand(c, adding);
    set_memptr(c, address);
    return address;
}

#define READ_OPERAND(c, reg, indexed)                                                              \
    ((reg) == REG_MEMORY ? bus_read(c, memory_operand(c, indexed, 5)) : get_reg(c, reg, indexed))

/* The read of a read-modify-write: the address stays on the bus while the CPU works. */
FORCE_INLINE unsigned cycle_read_to_modify(core *c, unsigned address)
{
    const unsigned value = bus_read(c, address);
    bus_idle(c, address, 1);
    return value;
}
