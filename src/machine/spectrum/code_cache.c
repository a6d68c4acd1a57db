/* Keeps the code cache true to memory. Operands are read afresh, so only opcodes matter. */
#include "machine/spectrum/spectrum.h"

/* Once code has changed, each write to it replaces a handler, and an instruction with a prefix is
   decoded each time. Most such changes happen once, as when a level loads, so now and then all get
   another chance. */
enum { FRAMES_TO_RETRY = 256 };

static void empty(machine *m)
{
    code_cache *cache = &m->cache;
    for (size_t page = 0; page < COUNT_OF(cache->page_used); page++) {
        if (!cache->page_used[page])
            continue;
        for (size_t at = page * CACHE_PAGE_SIZE; at < (page + 1) * CACHE_PAGE_SIZE; at++) {
            cache->handlers[at] = cache->undecoded;
            m->wiring.traits[at] &= (uint8_t)~(TRAIT_DECODED | TRAIT_REWRITTEN);
        }
        cache->page_used[page] = false;
    }
    cache->stale = false;
    cache->has_slow_code = spectrum_refresh_is_contended(m);
    cache->refresh_is_clear = !cache->has_slow_code;
    cache->emptied_in = m->state.now.frame;
}

void code_cache_open(machine *m, core_handler *undecoded, size_t memory_size)
{
    code_cache *cache = &m->cache;
    if (cache->undecoded != undecoded) {
        for (size_t at = 0; at < memory_size; at++)
            cache->handlers[at] = undecoded;
        cache->undecoded = undecoded;
        cache->stale = true;
    }
    if (cache->stale || (cache->refresh_is_clear && spectrum_refresh_is_contended(m)) ||
        (cache->has_slow_code && m->state.now.frame - cache->emptied_in >= FRAMES_TO_RETRY))
        empty(m);
}

void code_cache_close(machine *m)
{
    code_cache *cache = &m->cache;
    const uint32_t offset = cache->rewritten;
    if (!offset)
        return;
    /* The same instruction may have written to a neighbour first. */
    for (uint32_t at = offset - 1; at <= offset + 1; at++)
        code_cache_forget(m, at);
    m->wiring.traits[offset] |= TRAIT_REWRITTEN;
    cache->has_slow_code = true;
    cache->rewritten = 0;
}

void code_cache_forget(machine *m, uint32_t offset)
{
    if (!(m->wiring.traits[offset] & TRAIT_DECODED))
        return;
    m->wiring.traits[offset] &= (uint8_t)~TRAIT_DECODED;
    for (uint32_t back = 0; back < LONGEST_INSTRUCTION && back <= offset; back++)
        m->cache.handlers[offset - back] = m->cache.undecoded;
}

void code_cache_forget_addresses(machine *m, uint16_t first, uint32_t count)
{
    if (count > 1) {
        m->cache.stale = true;
        return;
    }
    /* In whichever bank may be paged in there. */
    for (uint32_t at = first % SPECTRUM_BANK_SIZE; at < m->model->memory_size;
         at += SPECTRUM_BANK_SIZE)
        code_cache_forget(m, at);
}
