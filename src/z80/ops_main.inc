/* The unprefixed instructions, which after DD or FD are also the indexed ones. Each is its bus
   cycles after the opcode fetch; the comments give all its T-states. */

/* LD r,r' 4; with (HL) 4,3; with (IX+d) 4,4,3,5,3, and then H and L stay themselves. */
#define OP_LOAD(c, to, from, indexed)                                                              \
    ((to) == REG_MEMORY                                                                            \
         ? cycle_write(c, memory_operand(c, indexed, 5), get_reg(c, from, false))                  \
         : set_reg(c, to, (indexed) && (from) != REG_MEMORY, READ_OPERAND(c, from, indexed)))

/* LD r,n 4,3; LD (HL),n 4,3,3; LD (IX+d),n 4,4,3,5,3, where reading n hides most of the sum. */
FORCE_INLINE void op_load_immediate(core *c, unsigned to, bool indexed)
{
    if (to != REG_MEMORY) {
        set_reg(c, to, indexed, cycle_operand(c));
        return;
    }
    const unsigned address = memory_operand(c, indexed, 0);
    const unsigned value = cycle_operand(c);
    if (indexed)
        cycle_idle_on_operand(c, 2);
    cycle_write(c, address, value);
}

/* LD between A and (BC) or (DE) 4,3, or (nn) 4,3,3,3. */
FORCE_INLINE void op_move_a(core *c, unsigned address, bool load)
{
    if (load)
        c->a = bus_read(c, address);
    else
        cycle_write(c, address, c->a);
    set_memptr(c, load ? address + 1 : c->a << 8 | ((address + 1) & 0xFF));
}

/* LD between a pair and (nn): 4,3,3,3,3. */
FORCE_INLINE void op_move_pair(core *c, unsigned pair, bool indexed, bool load)
{
    const unsigned address = cycle_operand_word(c);
    if (load)
        set_pair(c, pair, indexed, cycle_read_word(c, address));
    else
        cycle_write_word(c, address, get_pair(c, pair, indexed), false);
    set_memptr(c, address + 1);
}

/* INC and DEC: r 4; (HL) 4,4,3. */
FORCE_INLINE void op_count(core *c, unsigned reg, bool indexed, bool down)
{
    if (reg == REG_MEMORY) {
        const unsigned address = memory_operand(c, indexed, 5);
        cycle_write(c, address, alu_count(c, cycle_read_to_modify(c, address), down));
    } else if (reg != REG_A &&
               reg % 2 == 0) { /* a pair's high byte, which nothing carries out of */
        const unsigned pair = get_pair(c, reg / 2, indexed) + (down ? -0x100U : 0x100);
        set_pair(c, reg / 2, indexed, pair);
        alu_counted(c, word_of(pair) >> 8, down);
    } else {
        set_reg(c, reg, indexed, alu_count(c, get_reg(c, reg, indexed), down));
    }
}

/* INC rr and DEC rr: 6. */
FORCE_INLINE void op_count_pair(core *c, unsigned pair, bool indexed, bool down)
{
    bus_idle_refresh(c, 2);
    set_pair(c, pair, indexed, get_pair(c, pair, indexed) + (down ? 0xFFFF : 1));
}

/* ADD HL,rr: 4,4,3. */
FORCE_INLINE void op_add_pair(core *c, unsigned pair, bool indexed)
{
    const unsigned left = get_pair(c, PAIR_HL, indexed);
    bus_idle_refresh(c, 7);
    set_memptr(c, left + 1);
    set_pair(c, PAIR_HL, indexed, alu_add_words(c, left, get_pair(c, pair, indexed)));
}

/* LD SP,HL: 6. */
FORCE_INLINE void op_load_sp(core *c, bool indexed)
{
    bus_idle_refresh(c, 2);
    set_pair(c, PAIR_SP, false, get_pair(c, PAIR_HL, indexed));
}

FORCE_INLINE unsigned get_af(const core *c)
{
    return c->a << 8 | c->f;
}

/* Loading F is not setting the flags, as far as SCF and CCF can tell. */
FORCE_INLINE void load_af(core *c, unsigned value)
{
    c->a = value >> 8;
    c->f = value & 0xFF;
}

/* PUSH: 5,3,3. Here and in POP, AF has SP's number. */
FORCE_INLINE void op_push(core *c, unsigned pair, bool indexed)
{
    bus_idle_refresh(c, 1);
    cycle_push(c, pair == PAIR_SP ? get_af(c) : get_pair(c, pair, indexed));
}

/* POP: 4,3,3. */
FORCE_INLINE void op_pop(core *c, unsigned pair, bool indexed)
{
    if (pair == PAIR_SP)
        load_af(c, cycle_pop(c));
    else
        set_pair(c, pair, indexed, cycle_pop(c));
}

FORCE_INLINE unsigned exchange(core *c, z80_pair with, unsigned value)
{
    uint32_t *alternate = &c->notes->alternate[with - Z80_AF_ALT];
    const unsigned before = *alternate;
    ASSUME(before <= 0xFFFF);
    *alternate = value;
    c->changes_more = true;
    return before;
}

FORCE_INLINE void op_exchange_de_hl(core *c)
{
    const unsigned de = core_pair(c, PAIR_DE);
    set_pair(c, PAIR_DE, false, core_pair(c, PAIR_HL));
    set_pair(c, PAIR_HL, false, de);
}

FORCE_INLINE void op_exx(core *c)
{
    set_pair(c, PAIR_BC, false, exchange(c, Z80_BC_ALT, core_pair(c, PAIR_BC)));
    set_pair(c, PAIR_DE, false, exchange(c, Z80_DE_ALT, core_pair(c, PAIR_DE)));
    set_pair(c, PAIR_HL, false, exchange(c, Z80_HL_ALT, core_pair(c, PAIR_HL)));
}

/* EX (SP),HL: 4,3,4,3,5. */
FORCE_INLINE void op_exchange_stack(core *c, bool indexed)
{
    const unsigned sp = core_pair(c, PAIR_SP);
    const unsigned held = get_pair(c, PAIR_HL, indexed);
    const unsigned stacked = cycle_read_word(c, sp);
    bus_idle(c, word_of(sp + 1), 1);
    cycle_write_word(c, sp, held, true);
    bus_idle(c, sp, 2);
    set_pair(c, PAIR_HL, indexed, stacked);
    set_memptr(c, stacked);
}

FORCE_INLINE void jump(core *c, unsigned target)
{
    set_pc(c, target);
    set_memptr(c, target);
}

FORCE_INLINE void jump_by(core *c, unsigned offset)
{
    cycle_idle_on_operand(c, 5);
    jump(c, displaced(c->pc, offset));
}

enum { OPCODE_DJNZ = 0x10, OPCODE_JR = 0x18, JUMP_TO_ITSELF = 0xFE };

/* True if it has jumped to itself, and was `expected` to. */
FORCE_INLINE bool jump_expecting_itself(core *c, unsigned offset, bool expected)
{
    if (!expected || UNLIKELY(offset != JUMP_TO_ITSELF)) {
        jump_by(c, offset);
        return false;
    }
    jump_by(c, JUMP_TO_ITSELF); /* as a constant, so that PC need not wait for the operand */
    return true;
}

/* JR: 4,3, and 5 more if taken. */
FORCE_INLINE bool op_jump_relative(core *c, bool taken, bool expects_itself)
{
    const unsigned offset = cycle_operand(c);
    return taken && jump_expecting_itself(c, offset, expects_itself);
}

FORCE_INLINE void op_jr_repeatedly(core *c)
{
    while (op_jump_relative(c, true, true) && cycle_fetch_again(c, OPCODE_JR))
        continue;
}

FORCE_INLINE unsigned count_down_b(core *c)
{
    return add_to_pair(c, PAIR_BC, -0x100U) >> 8;
}

/* DJNZ: 5,3, and 5 more if taken. */
FORCE_INLINE bool op_djnz(core *c, bool expects_itself)
{
    bus_idle_refresh(c, 1);
    const unsigned offset = cycle_operand(c);
    return count_down_b(c) && jump_expecting_itself(c, offset, expects_itself);
}

FORCE_INLINE void op_djnz_repeatedly(core *c)
{
    while (op_djnz(c, true) && cycle_fetch_again(c, OPCODE_DJNZ))
        continue;
}

/* JP: 4,3,3. */
FORCE_INLINE void op_jump(core *c, bool taken)
{
    const unsigned target = cycle_operand_word(c);
    set_memptr(c, target);
    if (taken)
        set_pc(c, target);
}

FORCE_INLINE void call(core *c, unsigned target)
{
    cycle_push(c, c->pc);
    jump(c, target);
    observe_call(c, false);
}

/* CALL: 4,3,3; taken, 4,3,4,3,3. */
FORCE_INLINE void op_call(core *c, bool taken)
{
    const unsigned target = cycle_operand_word(c);
    set_memptr(c, target);
    if (taken) {
        cycle_idle_on_operand(c, 1);
        call(c, target);
    }
}

/* RST: 5,3,3. */
FORCE_INLINE void op_restart(core *c, unsigned target)
{
    bus_idle_refresh(c, 1);
    call(c, target);
}

/* RET: 4,3,3. */
FORCE_INLINE void op_return(core *c)
{
    jump(c, cycle_pop(c));
    observe_return(c);
}

/* RET cc: 5; taken, 5,3,3. */
FORCE_INLINE void op_return_if(core *c, bool taken)
{
    bus_idle_refresh(c, 1);
    if (taken)
        op_return(c);
}

/* IN A,(n): 4,3,4. */
FORCE_INLINE void op_in_a(core *c)
{
    const unsigned port = c->a << 8 | cycle_operand(c);
    c->a = cycle_in(c, port);
    set_memptr(c, port + 1);
}

/* OUT (n),A: 4,3,4. */
FORCE_INLINE void op_out_a(core *c)
{
    const unsigned low = cycle_operand(c);
    cycle_out(c, c->a << 8 | low, c->a);
    set_memptr(c, c->a << 8 | ((low + 1) & 0xFF));
}

FORCE_INLINE void op_halt(core *c)
{
    c->cpu->halted = true;
    core_break(c);
}

FORCE_INLINE void op_enable_interrupts(core *c, bool enable)
{
    set_interrupt_state(c, c->cpu->im, enable, enable);
    if (enable) {
        c->notes->ei = c->clock;
        bus_int_enabled(c);
    }
}

/* Before DD, ED or FD, a DD or FD has no effect but to hold off INT. It counts as an instruction of
   its own, so that none is endless. */
FORCE_INLINE void op_lone_prefix(core *c)
{
    cycle_fetch_index_prefix(c);
    c->notes->ei = c->clock;
}

/* NMI 5,3,3; IM 0 and IM 1 7,3,3; IM 2 7,3,3,3,3. Nothing drives the bus on these machines, so
   IM 0 reads RST $38 and IM 2 takes its vector from the last byte of page I. */
FORCE_INLINE void op_interrupt(core *c, bool nmi)
{
    z80_regs *cpu = c->cpu;
    observe_begin(c, nmi ? STEP_NMI : STEP_INT);
    if (!nmi && c->notes->ld_ir == c->clock)
        c->f &= ~(unsigned)Z80_FLAG_PV;
    bus_acknowledge(c, nmi);
    cpu->halted = false;
    set_interrupt_state(c, cpu->im, false, cpu->iff2 && nmi);
    cycle_push(c, c->pc);
    if (nmi)
        jump(c, 0x66);
    else
        jump(c, cpu->im == 2 ? cycle_read_word(c, cpu->pair[Z80_IR] | 0xFFU) : 0x38);
    observe_call(c, true);
    observe_end(c);
}
