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
                  .home = pc,                                                                      \
                  .clock = clock,                                                                  \
                  .digest = digest,                                                                \
                  .a = a,                                                                          \
                  .f = f,                                                                          \
                  .fetches = fetches,                                                              \
                  .code_is_clear = (is_clear),                                                     \
                  .expects_waits = CORE_CACHES && !(is_clear)};                                    \
    core *const c = &state;                                                                        \
    host_bind(c, owner)

#define ARGUMENTS_OF(c) owner, (c)->pc, (c)->clock, (c)->digest, (c)->a, (c)->f, (c)->fetches
#define GO_TO(c, handler) TAIL_CALL(handler)(ARGUMENTS_OF(c))

static CORE_HANDLER(run_prefixed); /* by the opcode after the prefix */
static CORE_HANDLER(run_marked);   /* asks the bus first */
static core_handler *const careful_handlers[GROUPS][256];

/* Goes back to core_run. */
[[gnu::noinline]] static CORE_HANDLER(park)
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
#define BEGIN(c, group, opcode)                                                                    \
    (c)->flags_were_set = (group) == GROUP_PLAIN && (c)->notes->flags_set == (c)->clock;           \
    observe_begin(c, STEP_INSTRUCTION);                                                            \
    if ((group) == GROUP_INDEXED || (group) == GROUP_INDEXED_BITS)                                 \
        cycle_fetch_index_prefix(c);                                                               \
    else if ((group) != GROUP_PLAIN)                                                               \
        cycle_fetch(c, (group) == GROUP_BITS ? PREFIX_BITS : PREFIX_EXTENDED);                     \
    cycle_fetch(c, (group) == GROUP_INDEXED_BITS ? PREFIX_BITS : (opcode))

FORCE_INLINE void end_instruction(core *c)
{
    c->pc = core_pc(c);
    SETTLE(c->pc);
    if (c->sets_flags)
        c->notes->flags_set = c->clock;
    observe_end(c);
}
