/* The I/O cycles of the Spectrum's bus. */

/* Each of these kinds meets one device at most, and needs no call. */
enum { ULA_PORT = USUAL_PORT, ODD_PORT, PAGING_PORT };

/* Can the cycle be made without the tape, a recording, the sound log or the picture? */
FORCE_INLINE bool port_needs_no_call(const core *c, bool writing)
{
    return CORE_CACHES && LIKELY(writing ? !c->host.m->sound : !c->host.m->wiring.reads_are_fed);
}

FORCE_INLINE bool bus_port_is(const core *c, unsigned kind, unsigned port, bool writing)
{
    const machine *m = c->host.m;
    if (kind == PAGING_PORT)
        return MAY_PAGE && writing && !is_ula(port) && pages_now(m, port);
    return port_needs_no_call(c, writing) &&
           (kind == ULA_PORT ? is_ula_alone(port) : !is_ula(port) && LIKELY(!pages_now(m, port)));
}

/* After paging, the code itself may be different. */
FORCE_INLINE bool bus_port_may_repeat(const core *c, unsigned port, bool writing)
{
    return (c->port_kind == ULA_PORT || c->port_kind == ODD_PORT) &&
           bus_port_is(c, c->port_kind, port, writing);
}

/* By branches, so that the clock need not wait for the port's address. */
FORCE_INLINE void time_port(core *c, unsigned port)
{
    const bool odd = c->port_kind == ANY_PORT ? !is_ula(port) : c->port_kind != ULA_PORT;
    if (UNLIKELY(slot_is_contended(c, port))) {
        if (UNLIKELY(ula_may_delay(c)))
            core_tick(c, port_delay(c->host.m, c->clock, true, odd));
    } else if (!odd && UNLIKELY(ula_may_delay(c))) {
        core_tick(c, port_delay(c->host.m, c->clock, false, false));
    }
    core_tick(c, PORT_TSTATES);
}

FORCE_INLINE void after_paging(core *c)
{
    c->host.may_have_paged = true;
    move_home(c, c->home);
    if (MAY_PAGE)
        bus_refresh_moved(c);
}

/* A call to ports.c may have paged memory or asked for attention. */
FORCE_INLINE void after_call(core *c, uint32_t tstates)
{
    core_unpark(c);
    core_tick(c, tstates);
    after_paging(c);
    if (UNLIKELY(c->host.m->stop))
        core_break(c);
}

FORCE_INLINE unsigned bus_in(core *c, unsigned port)
{
    machine *m = c->host.m;
    if (c->port_kind == ANY_PORT && (!port_needs_no_call(c, false) || pages_now(m, port))) {
        core_park(c);
        const port_cycle cycle = spectrum_port_read(m, core_tstate(c), port, word_of(c->pc));
        after_call(c, cycle.tstates);
        return cycle.value;
    }
    time_port(c, port);
    switch (c->port_kind) {
    case ULA_PORT: return ula_read(&m->state, port);
    case ODD_PORT: return odd_port_read(m, c->clock - 1, port);
    default: return devices_read(m, c->clock - 1, port);
    }
}

FORCE_INLINE void bus_out(core *c, unsigned port, unsigned value)
{
    machine *m = c->host.m;
    const bool any = c->port_kind == ANY_PORT;
    const bool pages = any ? pages_now(m, port) : c->port_kind == PAGING_PORT;
    if (any && (!port_needs_no_call(c, true) || (pages && !MAY_PAGE))) {
        core_park(c);
        after_call(c, spectrum_port_write(m, core_tstate(c), port, value));
        return;
    }
    time_port(c, port);
    if (any)
        devices_write(m, port, value);
    else if (c->port_kind == ULA_PORT)
        ula_write(&m->state.spectrum, value);
    else if (c->port_kind == ODD_PORT)
        sound_chip_write(m, port, value);
    if (pages) {
        set_paging(m, value);
        after_paging(c);
    }
}
