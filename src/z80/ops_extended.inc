/* The instructions after ED. T-states in the comments follow the two fetches. */

/* A block instruction that is not done takes 5 T-states to wind PC back, and shows it in F. */
FORCE_INLINE void block_repeat(core *c, unsigned address)
{
    bus_idle(c, address, 5);
    c->pc = core_after_pc(c, -2);
    set_memptr(c, c->pc + 1);
    c->f = (c->f & ~(unsigned)FLAGS_53) | ((unsigned)c->pc >> 8 & FLAGS_53);
}

/* Counts BC down, and adds the flags that LDI and CPI share. `address` is left on the bus. */
FORCE_INLINE void block_count(core *c, unsigned leak, bool repeat, unsigned address)
{
    if (LIKELY(add_to_pair(c, PAIR_BC, -1U))) {
        c->f |= Z80_FLAG_PV;
        if (repeat) {
            block_repeat(c, address);
            return;
        }
    }
    c->f |= (leak & Z80_FLAG_3) | (leak << 4 & Z80_FLAG_5);
}

/* LDI: 3,5. */
FORCE_INLINE void block_load(core *c, unsigned step, bool repeat)
{
    const unsigned from = core_pair(c, PAIR_HL);
    const unsigned to = core_pair(c, PAIR_DE);
    set_pair(c, PAIR_HL, false, from + step);
    set_pair(c, PAIR_DE, false, to + step);
    const unsigned value = bus_read(c, from);
    cycle_write(c, to, value);
    bus_idle(c, to, 2);
    set_flags(c, c->f & (Z80_FLAG_S | Z80_FLAG_Z | Z80_FLAG_C));
    block_count(c, c->a + value, repeat, to);
}

/* CPI: 3,5. */
FORCE_INLINE void block_compare(core *c, unsigned step, bool repeat)
{
    const unsigned address = core_pair(c, PAIR_HL);
    const unsigned kept = carry(c);
    const unsigned result = alu_subtract(c, c->a, bus_read(c, address), 0);
    bus_idle(c, address, 5);
    set_pair(c, PAIR_HL, false, address + step);
    set_memptr(c, c->cpu->pair[Z80_MEMPTR] + step);
    c->f = (c->f & (Z80_FLAG_S | Z80_FLAG_Z | Z80_FLAG_H | Z80_FLAG_N)) | kept;
    block_count(c, result - (c->f >> 4 & 1), repeat && result, address);
}

/* The flags of INI and OUTI, which add the byte moved to `addend`; a repeat works on B again. */
FORCE_INLINE void block_port_finish(core *c, unsigned value, unsigned addend, bool repeat,
                                    unsigned address)
{
    const unsigned b = get_reg(c, REG_B, false);
    const unsigned sum = value + (addend & 0xFF);
    const unsigned carried = sum >> 8;
    const unsigned n_and_c = (value >> 6 & Z80_FLAG_N) | carried;
    if (repeat && LIKELY(b)) {
        const unsigned next = value & 0x80 ? b - carried : b + carried;
        set_flags(c, (z80_flags.sz53p[((sum ^ next) & 7) ^ b] & (Z80_FLAG_S | Z80_FLAG_PV)) |
                         ((b ^ next) & Z80_FLAG_H) | n_and_c);
        block_repeat(c, address);
    } else {
        set_flags(c, z80_flags.sz53c[b] | (z80_flags.sz53p[(sum & 7) ^ b] & Z80_FLAG_PV) |
                         carried * Z80_FLAG_H | n_and_c);
    }
}

/* INI: 1,4,3. */
FORCE_INLINE void block_in(core *c, unsigned step, bool repeat)
{
    const unsigned port = core_pair(c, PAIR_BC);
    const unsigned address = core_pair(c, PAIR_HL);
    bus_idle_refresh(c, 1);
    const unsigned value = cycle_in(c, port);
    cycle_write(c, address, value);
    set_memptr(c, port + step);
    count_down_b(c);
    set_pair(c, PAIR_HL, false, address + step);
    block_port_finish(c, value, port + step, repeat, address);
}

/* OUTI: 1,3,4. */
FORCE_INLINE void block_out(core *c, unsigned step, bool repeat)
{
    bus_idle_refresh(c, 1);
    const unsigned value = bus_read(c, core_pair(c, PAIR_HL));
    count_down_b(c);
    const unsigned port = core_pair(c, PAIR_BC);
    cycle_out(c, port, value);
    set_memptr(c, port + step);
    block_port_finish(c, value, add_to_pair(c, PAIR_HL, step), repeat, port);
}

/* IN r,(C) and OUT (C),r: 4. In (HL)'s place, IN only sets flags and OUT writes 0. */
FORCE_INLINE void op_port_c(core *c, unsigned reg, bool out)
{
    const unsigned port = core_pair(c, PAIR_BC);
    set_memptr(c, port + 1);
    if (out) {
        cycle_out(c, port, reg == REG_MEMORY ? 0 : get_reg(c, reg, false));
        return;
    }
    const unsigned value = cycle_in(c, port);
    set_flags(c, carry(c) | z80_flags.sz53p[value]);
    if (reg != REG_MEMORY)
        set_reg(c, reg, false, value);
}

/* ADC HL,rr and SBC HL,rr: 4,3. */
FORCE_INLINE void op_carry_pair(core *c, unsigned pair, bool subtract)
{
    bus_idle_refresh(c, 7);
    set_memptr(c, core_pair(c, PAIR_HL) + 1);
    alu_carry_words(c, get_pair(c, pair, false), subtract);
}

/* LD I,A, LD R,A, LD A,I and LD A,R: 1. */
FORCE_INLINE void op_move_ir(core *c, bool r, bool load)
{
    bus_idle_refresh(c, 1);
    const unsigned ir = core_ir(c);
    if (load) {
        c->a = r ? ir & 0xFF : ir >> 8;
        set_flags(c, carry(c) | z80_flags.sz53c[c->a] | (c->cpu->iff2 ? Z80_FLAG_PV : 0));
        c->notes->ld_ir = c->clock;
    } else {
        core_set_ir(c, r ? (ir & 0xFF00) | c->a : c->a << 8 | (ir & 0xFF));
        bus_refresh_moved(c);
    }
}

/* RRD and RLD: 3,4,3. */
FORCE_INLINE void op_rotate_digits(core *c, bool left)
{
    const unsigned hl = core_pair(c, PAIR_HL);
    const unsigned value = bus_read(c, hl);
    bus_idle(c, hl, 4);
    cycle_write(c, hl, (left ? value << 4 | (c->a & 0x0F) : c->a << 4 | value >> 4) & 0xFF);
    c->a = (c->a & 0xF0) | (left ? value >> 4 : value & 0x0F);
    set_flags(c, carry(c) | z80_flags.sz53p[c->a]);
    set_memptr(c, hl + 1);
}

/* RETI and RETN, which differ only to Zilog's peripherals: 3,3. */
FORCE_INLINE void op_return_from_interrupt(core *c)
{
    if (c->cpu->iff1 != c->cpu->iff2)
        bus_int_enabled(c);
    set_interrupt_state(c, c->cpu->im, c->cpu->iff2, c->cpu->iff2);
    op_return(c);
}

FORCE_INLINE void op_interrupt_mode(core *c, unsigned y)
{
    set_interrupt_state(c, y & 2 ? (y & 1) + 1 : 0, c->cpu->iff1, c->cpu->iff2);
}

enum { BLOCK_USES_PORT = 0x02 }; /* a bit of its opcode */

/* The port that INI or OUTI is about to use. */
FORCE_INLINE unsigned block_port(const core *c, bool out)
{
    return word_of(core_pair(c, PAIR_BC) - (out ? 0x100 : 0));
}

FORCE_INLINE bool block_may_go_round(const core *c, unsigned opcode)
{
    if (!(opcode & BLOCK_USES_PORT))
        return core_pair(c, PAIR_BC) != 0;
#if CORE_CACHES
    return get_reg(c, REG_B, false) &&
           bus_port_may_repeat(c, block_port(c, opcode & 1), opcode & 1);
#else
    return false;
#endif
}

/* Before a step of LDIR or INIR, which may write over its own code. Where that is clear, the bus
   sees to it. */
FORCE_INLINE void block_guard(core *c, unsigned opcode)
{
    enum { SMALLEST_MIRROR = 1024 };
    const unsigned to = core_pair(c, opcode & BLOCK_USES_PORT ? PAIR_HL : PAIR_DE);
    if (!c->code_is_clear && !(opcode & 1) && UNLIKELY((to + 2 - c->pc) % SMALLEST_MIRROR < 2))
        core_break(c);
}

FORCE_INLINE bool block_fetch_again(core *c, unsigned opcode)
{
    if (!block_may_go_round(c, opcode) || !cycle_fetch_again(c, PREFIX_EXTENDED))
        return false;
    cycle_fetch(c, opcode);
    return true;
}

/* Any other opcode does nothing. */
#define IS_EXTENDED(opcode) ((opcode) >> 6 == 1 || ((opcode) & 0xE4) == 0xA0)

/* clang-format off */
/* ED 40 to ED 7F. */
#define OP_EXTENDED_COLUMN(c, y, z) \
    ((z) < 2  ? op_port_c(c, y, z) : \
     (z) == 2 ? op_carry_pair(c, (y) / 2, (y) % 2 == 0) : \
     (z) == 3 ? op_move_pair(c, (y) / 2, false, (y) % 2) : \
     (z) == 4 ? (void)((c)->a = alu_subtract(c, 0, (c)->a, 0)) : \
     (z) == 5 ? op_return_from_interrupt(c) : \
     (z) == 6 ? op_interrupt_mode(c, y) : \
     (y) < 4  ? op_move_ir(c, (y) & 1, (y) & 2) : \
     (y) < 6  ? op_rotate_digits(c, (y) & 1) : (void)0)

#define BLOCK_STEP(y) ((y) & 1 ? 0xFFFF : 1)
#define OP_BLOCK(c, y, z) \
    ((z) == 0 ? block_load(c, BLOCK_STEP(y), (y) & 2) : \
     (z) == 1 ? block_compare(c, BLOCK_STEP(y), (y) & 2) : \
     (z) == 2 ? block_in(c, BLOCK_STEP(y), (y) & 2) : block_out(c, BLOCK_STEP(y), (y) & 2))

/* LDIR, INIR, OTIR and those that count down have a loop to themselves. */
#define OP_EXTENDED(c, x, y, z) \
    if ((x) == 1) \
        OP_EXTENDED_COLUMN(c, y, z); \
    else if ((y) < 6 || (z) == 1) \
        OP_BLOCK(c, y, z); \
    else \
        do { \
            block_guard(c, 0##x##y##z); \
            OP_BLOCK(c, y, z); \
        } while (block_fetch_again(c, 0##x##y##z))
/* clang-format on */
