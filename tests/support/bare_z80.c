#ifndef ZXGOLD_NO_FORCED_INLINE
#define ZXGOLD_NO_FORCED_INLINE
#endif

#include "support/bare_z80.h"

#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "support/check.h"

typedef bare_z80 *core_host;
#define CORE_CACHES 0

#include "z80/core.h"

static unsigned log_cycle(core *c, cycle_kind kind, size_t address, unsigned value,
                          uint32_t tstates)
{
    *LIST_PUSH(c->host->cycles) =
        (bus_cycle){kind, core_tstate(c), (uint16_t)address, core_ir(c), (uint8_t)value};
    if (kind == CYCLE_FETCH)
        core_tick_fetch(c, tstates);
    else
        core_tick(c, tstates);
    return value;
}

static void log_idle(core *c, cycle_kind kind, size_t address, unsigned tstates)
{
    while (tstates--)
        log_cycle(c, kind, address, 0, 1);
}

static bool take_nmi(core *c)
{
    const bool due = c->host->nmi_at && core_tstate(c) >= c->host->nmi_at;
    if (due)
        c->host->nmi_at = 0;
    return due;
}

#define bus_peek(c, address) ((unsigned)(c)->host->memory[address])
#define bus_opcode bus_peek
#define bus_locate(c, address) (&(c)->host->memory[address])
#define bus_fetch(c, address, opcode) log_cycle(c, CYCLE_FETCH, address, opcode, 4)
#define bus_operand bus_read
#define bus_idle(c, address, tstates) log_idle(c, CYCLE_IDLE, address, tstates)
#define bus_idle_refresh(c, tstates) log_idle(c, CYCLE_IDLE_REFRESH, core_ir(c), tstates)
#define bus_in(c, port)                                                                            \
    log_cycle(c, CYCLE_IN, port,                                                                   \
              (c)->host->port_value < 0 ? (port) >> 8 : (unsigned)(c)->host->port_value, 4)
#define bus_out(c, port, value) log_cycle(c, CYCLE_OUT, port, value, 4)
#define bus_write(c, address, value)                                                               \
    ((c)->host->memory[address] = (uint8_t)log_cycle(c, CYCLE_WRITE, address, (unsigned)(value), 3))
#define bus_refresh_moved(c) (void)0
#define bus_int_enabled core_break
#define bus_is_marked(c) false
#define bus_may_start(c) true
#define bus_stopped(c) false
#define bus_next_event(c) 0
#define bus_nmi take_nmi
#define bus_int(c) (core_tstate(c) >= (c)->host->int_from && core_tstate(c) < (c)->host->int_until)
#define bus_acknowledge(c, nmi) core_tick_fetch(c, (nmi) ? 5 : 7)
#define bus_halt(c) bus_fetch(c, core_pc(c), bus_peek(c, core_pc(c)))

static unsigned bus_read(core *c, size_t address)
{
    return log_cycle(c, CYCLE_READ, address, bus_peek(c, address), 3);
}

#define observe_begin(...) (void)0
#define observe_byte(c, value) (void)(c)
#define observe_write(...) (void)0
#define observe_port(...) (void)0
#define observe_call(...) (void)0
#define observe_return(...) (void)0
#define observe_end(...) (void)0

static void host_bind(core *c, void *owner)
{
    c->host = owner;
    c->cpu = &c->host->cpu;
    c->notes = &c->host->notes;
}

static void host_enter(core *c)
{
    core_enter(c, c->host->tstate, c->host->fetches);
}

static void host_leave(core *c)
{
    core_leave(c);
    c->host->tstate = core_tstate(c);
    c->host->fetches = core_fetches(c);
}

#include "z80/exec.inc"

void bare_z80_run(bare_z80 *z80, uint32_t until)
{
    core_run(z80, until);
}

char *conformance_path(const char *name)
{
    const char *folder = getenv("ZXGOLD_CONFORMANCE");
    char *path = path_join(folder ? folder : ".", name);
    if (file_exists(path))
        return path;
    printf("skipped: there is no %s\n", path);
    fflush(stdout);
    _Exit(CHECK_SKIPPED);
}
