/* Fills the code cache. It follows z80/exec.inc in a loop that has CORE_CACHES. */

/* Banks 5 and 2 can be paged in at two addresses, and a handler serves both. */
FORCE_INLINE bool may_be_marked(const core *c, size_t offset)
{
    const uint8_t *marks = c->host.m->marks;
    unsigned found = marks[c->pc];
    if (MAY_PAGE && offset >= SPECTRUM_BANK_SIZE && offset < SPECTRUM_TOP_SLOT)
        found |= marks[offset] | marks[SPECTRUM_TOP_SLOT + offset % SPECTRUM_BANK_SIZE];
    return found & MARK_ARRIVALS;
}

/* May a handler be chosen by all of those bytes, rather than by the first alone? */
FORCE_INLINE bool is_settled(const machine *m, size_t offset, unsigned bytes)
{
    if (bytes == 1)
        return true;
    for (; bytes; bytes >>= 1)
        if (m->wiring.traits[offset++] & TRAITS_FOLLOWED)
            return false;
    return true;
}

FORCE_INLINE void watch(machine *m, size_t offset, unsigned bytes)
{
    for (; bytes; bytes >>= 1, offset++) {
        if (bytes & 1) {
            m->wiring.traits[offset] |= TRAIT_DECODED;
            m->cache.page_used[offset / CACHE_PAGE_SIZE] = true;
        }
    }
}

/* Neither the instruction nor the start of the next may lie in another bank. */
FORCE_INLINE bool is_clear(const machine *m, size_t offset)
{
    return m->cache.refresh_is_clear && !(m->wiring.traits[offset] & TRAIT_CONTENDED) &&
           offset % SPECTRUM_BANK_SIZE < SPECTRUM_BANK_SIZE - LONGEST_INSTRUCTION;
}

/* It guesses by the operand and the registers, which are not watched: each handler is right for
   any. */
FORCE_INLINE core_handler *best_handler(const core *c, opcode_key key, bool clear)
{
    if (key.group == GROUP_PLAIN && bus_peek(c, core_after_pc(c, 1)) == JUMP_TO_ITSELF) {
        if (key.opcode == OPCODE_DJNZ)
            return clear ? clear_delay_loop : careful_delay_loop;
        if (key.opcode == OPCODE_JR)
            return clear ? clear_endless_loop : careful_endless_loop;
    }
    for (unsigned kind = SECOND_PORT; kind <= THIRD_PORT; kind++)
        if (USES_PORT(key.group, key.opcode) && forecast_port(c, key.group, key.opcode, kind))
            return (clear ? clear_port_handlers
                          : careful_port_handlers)[key.opcode][kind - SECOND_PORT];
    return (clear ? clear_handlers : careful_handlers)[key.group][key.opcode];
}

/* A marked address stays undecoded, so taking its mark away needs no word to the cache. */
static CORE_HANDLER(run_undecoded)
{
    RESUME(c, false);
    machine *m = c->host.m;
    const size_t offset = offset_of(c, pc);
    if (may_be_marked(c, offset))
        GO_TO(c, run_marked);
    const opcode_key key = opcode_key_at_pc(c);
    const bool settled = is_settled(m, offset, key.bytes);
    watch(m, offset, settled ? key.bytes : 1);
    m->cache.handlers[offset] = settled ? best_handler(c, key, is_clear(m, offset)) : run_prefixed;
    GO_TO(c, m->cache.handlers[offset]);
}

static void run_cached(machine *m, uint32_t until)
{
    code_cache_open(m, run_undecoded, MAY_PAGE ? SPECTRUM_MOST_MEMORY : ADDRESS_SPACE);
    m->cache.by_first_byte = careful_handlers[GROUP_PLAIN];
    m->wiring.reads_are_fed = m->recording || deck_has_tape(m);
    core_run(m, until);
    code_cache_close(m);
}
