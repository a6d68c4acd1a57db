/* What an instruction will ask of the bus, known before it begins. Most words and ports need none
   of the care that some do. A handler asks once, and if in doubt leaves the instruction to a twin,
   so that it need not itself keep registers ready for the rare case. */

/* Constant expressions, so that the compiler drops the needless twins unseen. */
#define IS_MAIN(group) ((group) == GROUP_PLAIN || (group) == GROUP_INDEXED)
#define PUSHES(group, op) /* CALL, CALL cc, RST, PUSH */                                           \
    (IS_MAIN(group) &&                                                                             \
     ((op) == 0315 || ((op) & 0307) == 0304 || ((op) & 0307) == 0307 || ((op) & 0317) == 0305))
#define POPS(group, op) /* RET, EX (SP),HL, RET cc, POP */                                         \
    (IS_MAIN(group) &&                                                                             \
     ((op) == 0311 || (op) == 0343 || ((op) & 0307) == 0300 || ((op) & 0317) == 0301))
#define NAMES_WORD(group, op) /* LD between a pair and (nn) */                                     \
    (IS_MAIN(group) ? ((op) & 0367) == 0042 : (group) == GROUP_EXTENDED && ((op) & 0307) == 0103)
#define MODIFIES_BYTE(group, op) /* INC, DEC, the shifts, RES and SET, on (HL) */                  \
    ((group) == GROUP_PLAIN ? ((op) & 0376) == 0064                                                \
                            : (group) == GROUP_BITS && ((op) & 7) == REG_MEMORY && (op) >> 6 != 1)
#define DWELLS_ON_MEMORY(group, op)                                                                \
    (PUSHES(group, op) || POPS(group, op) || NAMES_WORD(group, op) || MODIFIES_BYTE(group, op))
#define USES_PORT(group, op) /* IN and OUT by (n) and by (C), and their block forms */             \
    ((group) == GROUP_PLAIN                                                                        \
         ? ((op) & 0367) == 0323                                                                   \
         : (group) == GROUP_EXTENDED && (((op) & 0306) == 0100 || ((op) & 0346) == 0242))
#define HAS_TWIN(is_clear, group, op)                                                              \
    (CORE_CACHES && (USES_PORT(group, op) || ((is_clear) && DWELLS_ON_MEMORY(group, op))))

#if CORE_CACHES
FORCE_INLINE size_t address_dwelt_on(const core *c, opcode_group group, unsigned opcode)
{
    if (NAMES_WORD(group, opcode))
        return word_after_pc(c, group == GROUP_PLAIN ? 1 : 2);
    if (MODIFIES_BYTE(group, opcode))
        return core_pair(c, PAIR_HL);
    return POPS(group, opcode) ? core_pair(c, PAIR_SP) : word_of(core_pair(c, PAIR_SP) - 2);
}

FORCE_INLINE bool forecast_port(const core *c, opcode_group group, unsigned opcode, unsigned kind)
{
    enum { OUT_BY_NUMBER = 0323 };
    if (group == GROUP_PLAIN)
        return bus_port_is(c, kind, c->a << 8 | *bus_locate_code(c, core_after_pc(c, 1)),
                           opcode == OUT_BY_NUMBER);
    const bool out = opcode & 1;
    return bus_port_is(c, kind, opcode >> 6 == 2 ? block_port(c, out) : core_pair(c, PAIR_BC), out);
}

FORCE_INLINE bool expect_port(core *c, opcode_group group, unsigned opcode, unsigned kind)
{
    c->port_kind = kind;
    c->expects_waits = true;
    return forecast_port(c, group, opcode, kind);
}

FORCE_INLINE bool expect_word(core *c, opcode_group group, unsigned opcode)
{
    c->word_is_clear = true;
    return bus_word_is_clear(c, address_dwelt_on(c, group, opcode));
}

/* For an instruction that HAS_TWIN: false if the twin must run it. */
#define FORECAST(c, group, opcode, port_kind)                                                      \
    (USES_PORT(group, opcode) ? expect_port(c, group, opcode, port_kind)                           \
                              : expect_word(c, group, opcode))
#else
#define FORECAST(c, group, opcode, port_kind) true
#endif
