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

/* False if it must not be cached: it has been written over, or it or the next instruction may lie
   in another bank. */
FORCE_INLINE bool watch_opcode(machine *m, size_t offset, unsigned bytes)
{
    uint8_t *traits = m->wiring.traits + offset;
    m->cache.page_used[offset / CACHE_PAGE_SIZE] = true;
    if (offset % SPECTRUM_BANK_SIZE >= SPECTRUM_BANK_SIZE - LONGEST_INSTRUCTION)
        return false;
    for (unsigned i = 0; bytes >> i; i++) {
        if (!(bytes >> i & 1))
            continue;
        if (traits[i] & TRAIT_REWRITTEN)
            return false;
        traits[i] |= TRAIT_DECODED;
        m->cache.page_used[(offset + i) / CACHE_PAGE_SIZE] = true;
    }
    return true;
}

/* It guesses by the operand and the registers, which are not watched: each handler is right for
   any. */
FORCE_INLINE core_handler *best_handler(const core *c, opcode_key key, bool clear)
{
    if (key.group == GROUP_PLAIN && key.opcode == OPCODE_DJNZ &&
        bus_peek(c, core_after_pc(c, 1)) == JUMP_TO_ITSELF)
        return clear ? clear_delay_loop : careful_delay_loop;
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
    const bool clear = m->cache.refresh_is_clear && !(m->wiring.traits[offset] & TRAIT_CONTENDED);
    m->cache.handlers[offset] =
        watch_opcode(m, offset, key.bytes) ? best_handler(c, key, clear) : run_marked;
    GO_TO(c, m->cache.handlers[offset]);
}

static void run_cached(machine *m, uint32_t until)
{
    code_cache_open(m, run_undecoded, MAY_PAGE ? SPECTRUM_MOST_MEMORY : ADDRESS_SPACE);
    m->wiring.reads_are_fed = m->recording || deck_has_tape(m);
    core_run(m, until);
    code_cache_close(m);
}
