/* How one handler leads to the next. */

/* Opcodes by the prefixes before them: none, DD or FD, CB, ED, and DD CB or FD CB. */
typedef enum {
    GROUP_PLAIN,
    GROUP_INDEXED,
    GROUP_BITS,
    GROUP_EXTENDED,
    GROUP_INDEXED_BITS,
    GROUPS,
} opcode_group;

typedef struct {
    opcode_group group;
    unsigned opcode;
    unsigned bytes; /* bit N is set if the byte at PC + N had a say in it */
} opcode_key;

#define IS_PREFIX(byte)                                                                            \
    ((byte) == PREFIX_BITS || (byte) == PREFIX_IX || (byte) == PREFIX_EXTENDED ||                  \
     (byte) == PREFIX_IY)

FORCE_INLINE opcode_key opcode_key_at_pc(const core *c)
{
    const unsigned first = bus_opcode(c, core_pc(c));
    if (!IS_PREFIX(first))
        return (opcode_key){GROUP_PLAIN, first, 0x1};
    const unsigned second = bus_opcode(c, core_after_pc(c, 1));
    if (first == PREFIX_BITS)
        return (opcode_key){GROUP_BITS, second, 0x3};
    if (first == PREFIX_EXTENDED)
        return (opcode_key){GROUP_EXTENDED, second, 0x3};
    if (second != PREFIX_BITS)
        return (opcode_key){GROUP_INDEXED, second, 0x3};
    return (opcode_key){GROUP_INDEXED_BITS, bus_peek(c, core_after_pc(c, 3)), 0xB};
}

/* Opens a handler: makes a core of its parameters. */
#define RESUME(c, is_clear)                                                                        \
    ASSUME(pc <= 0xFFFF && a <= 0xFF && f <= 0xFF);                                                \
    core state = {.pc = pc,                                                                        \
                  .clock = clock,                                                                  \
                  .digest = digest,                                                                \
                  .a = a,                                                                          \
                  .f = f,                                                                          \
                  .fetches = fetches,                                                              \
                  .code_is_clear = (is_clear)};                                                    \
    core *const c = &state;                                                                        \
    host_bind(c, owner)

#define ARGUMENTS_OF(c) owner, (c)->pc, (c)->clock, (c)->digest, (c)->a, (c)->f, (c)->fetches
#define GO_TO(c, handler) TAIL_CALL(handler)(ARGUMENTS_OF(c))

static core_handler run_prefixed; /* by the opcode after the prefix */
static core_handler run_marked;   /* asks the bus first */
static core_handler *const careful_handlers[GROUPS][256];

static NO_INLINE int park(CORE_PARAMETERS)
{
    RESUME(c, false);
    core_park(c);
    return 0;
}

#if CORE_CACHES
#define GO_TO_NEXT(c) GO_TO(c, bus_handler(c))
#else
#define GO_TO_NEXT(c)                                                                              \
    if (UNLIKELY(bus_is_marked(c)))                                                                \
        GO_TO(c, run_marked);                                                                      \
    GO_TO(c, careful_handlers[GROUP_PLAIN][bus_peek(c, (c)->pc)])
#endif

/* Closes a handler. */
#define FINISH(c)                                                                                  \
    end_instruction(c);                                                                            \
    if (UNLIKELY((c)->clock >= (c)->notes->limit))                                                 \
        GO_TO(c, park);                                                                            \
    GO_TO_NEXT(c)

/* Makes the fetches, up to and including that of `opcode`; after DD CB, that of CB. */
FORCE_INLINE void begin_instruction(core *c, opcode_group group, unsigned opcode)
{
    c->flags_were_set = group == GROUP_PLAIN && c->notes->flags_set == c->clock;
    observe_begin(c, STEP_INSTRUCTION);
    if (group == GROUP_INDEXED || group == GROUP_INDEXED_BITS)
        cycle_fetch_index_prefix(c);
    else if (group != GROUP_PLAIN)
        cycle_fetch(c, group == GROUP_BITS ? PREFIX_BITS : PREFIX_EXTENDED);
    cycle_fetch(c, group == GROUP_INDEXED_BITS ? PREFIX_BITS : opcode);
}

FORCE_INLINE void end_instruction(core *c)
{
    c->pc = core_pc(c);
    SETTLE(c->pc);
    if (c->sets_flags)
        c->notes->flags_set = c->clock;
    observe_end(c);
}

#if CORE_CACHES
enum { NO_WORD = -1 };

/* The address of the word that an instruction will read or write, before it has begun. */
FORCE_INLINE ptrdiff_t word_moved_by(const core *c, opcode_group group, unsigned opcode)
{
    enum { CALL = 0xCD, RET = 0xC9, EX_SP = 0xE3, LOAD_HL = 0x2A, STORE_HL = 0x22 };
    enum { CALL_IF = 0xC4, RET_IF = 0xC0, RST = 0xC7, MOVE_PAIR = 0x43 }; /* with any y */
    enum { PUSH = 0xC5, POP = 0xC1 };                                     /* with any pair */
    const unsigned family = opcode & 0307;
    const unsigned pair_family = opcode & 0317;
    const bool is_main = group == GROUP_PLAIN || group == GROUP_INDEXED;
    if (is_main ? opcode == LOAD_HL || opcode == STORE_HL
                : group == GROUP_EXTENDED && family == MOVE_PAIR)
        return clear_word_at(c, core_after_pc(c, group == GROUP_PLAIN ? 1 : 2));
    if (is_main && (opcode == CALL || family == CALL_IF || family == RST || pair_family == PUSH))
        return word_of(core_pair(c, PAIR_SP) - 2);
    if (is_main && (opcode == RET || opcode == EX_SP || family == RET_IF || pair_family == POP))
        return core_pair(c, PAIR_SP);
    return NO_WORD;
}

/* Most words need none of the care that a bus takes over a byte. A clear handler asks once, before
   it has changed anything, and if in doubt leaves the instruction to its careful twin. */
FORCE_INLINE bool clear_the_word(core *c, opcode_group group, unsigned opcode)
{
    const ptrdiff_t address = word_moved_by(c, group, opcode);
    c->word_is_clear = address != NO_WORD;
    return !c->word_is_clear || bus_word_is_clear(c, (size_t)address);
}
#else
#define clear_the_word(c, group, opcode) true
#endif
