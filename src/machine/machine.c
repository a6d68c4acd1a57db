#include "machine/machine.h"

#include <stddef.h>
#include <string.h>

#include "base/pack.h"
#include "base/utf8.h"
#include "machine/family.h"

machine *machine_new(const machine_model *model, const firmware *rom)
{
    machine *m = mem_alloc(sizeof *m);
    m->model = model;
    m->built_in_firmware = rom->built_in;
    m->loop = LOOP_DIGEST;
    m->state.cpu.pair[Z80_AF] = m->state.cpu.pair[Z80_SP] = 0xFFFF;
    m->state.arrived = true; /* switching on is not a reset */
    model->family->power_on(m, rom);
    machine_state_changed(m);
    return m;
}

void machine_free(machine *m)
{
    free(m);
}

size_t machine_state_size(const machine *m)
{
    return offsetof(machine_state, memory) + m->model->memory_size;
}

machine_state *machine_save(const machine *m)
{
    return mem_copy(&m->state, machine_state_size(m));
}

void machine_restore(machine *m, const machine_state *saved)
{
    memcpy(&m->state, saved, machine_state_size(m));
    machine_set_drawing(m, false);
    machine_state_changed(m);
}

void machine_state_changed(machine *m)
{
    if (m->model->family->state_changed)
        m->model->family->state_changed(m);
}

static uint64_t digest_fold(uint64_t digest, uint64_t value)
{
    return digest * 0x5851F42DU + value;
}

static uint64_t fold_cpu(uint64_t digest, const machine_state *state)
{
    const z80_regs *cpu = &state->cpu;
    for (size_t i = 0; i < Z80_PAIRS; i += 2)
        digest = digest_fold(digest, (uint32_t)cpu->pair[i] << 16 | cpu->pair[i + 1]);
    const unsigned latches =
        (unsigned)(cpu->im | cpu->iff1 << 2 | cpu->iff2 << 3 | cpu->halted << 4 |
                   cpu->flags_fresh << 5 | cpu->after_ei << 6 | cpu->after_ld_ir << 7);
    return digest_fold(digest, (uint64_t)state->now.tstate << 8 | latches);
}

uint64_t machine_digest_part(const machine *m, machine_part part)
{
    return part == PART_CPU ? fold_cpu(0, &m->state) : m->model->family->digest_part(m, part);
}

static unsigned end_frame(machine *m)
{
    machine_state *state = &m->state;
    const unsigned stop = m->model->family->end_frame(m);
    state->now.tstate -= m->model->tstates_per_frame;
    state->now.frame++;
    state->fetches = 0;
    m->frame_digest = pack_hash(nullptr, 0, fold_cpu(state->digest, state));
    state->digest = 0;
    return stop | STOP_FRAME;
}

static unsigned arrive(machine *m)
{
    const uint16_t pc = machine_pc(m);
    const uint32_t tstate = m->state.now.tstate;
    const unsigned marks = m->marks[pc];
    unsigned stop = marks & MARK_TRAP ? m->model->family->trap(m) : 0;
    if (m->state.now.tstate != tstate)
        return stop;
    m->state.arrived = true;
    if (marks & MARK_UNSEEN) {
        machine_clear_marks(m, pc, 1, MARK_UNSEEN);
        m->unseen_cleared++;
    }
    return marks & MARK_BREAK ? stop | STOP_BREAK : stop;
}

unsigned machine_run(machine *m, uint32_t until)
{
    const machine_family *family = m->model->family;
    const uint32_t frame_end = m->model->tstates_per_frame;
    unsigned stop = 0;
    if (m->loop == LOOP_TRACE && m->step_count >= m->step_room)
        return STOP_STEPS;
    until = MIN(until, frame_end);
    while (!stop && m->state.now.tstate < until) {
        m->stop = 0;
        (playback_is_running(m) ? playback_run : family->run)(m, until);
        stop = m->stop & ~(unsigned)(STOP_ARRIVAL | STOP_ATTENTION | STOP_CACHE);
        if (m->stop & STOP_ARRIVAL)
            stop |= arrive(m);
        else if (m->stop & STOP_ATTENTION)
            stop |= family->attend(m);
    }
    if (m->state.now.tstate >= frame_end)
        stop |= end_frame(m);
    m->state.events |= stop & STOP_EVENTS;
    return stop;
}

void machine_restart_clock(machine *m, uint32_t tstate)
{
    machine_state *state = &m->state;
    if (m->model->family->restart_clock)
        m->model->family->restart_clock(m, tstate);
    state->now = (moment){.tstate = tstate};
    state->fetches = 0;
    state->arrived = false;
    state->events = 0;
    state->rows_scanned = 0;
    state->digest = 0;
    state->calls = (call_stack){};
}

uint32_t machine_playback_left(const machine *m)
{
    return playback_is_running(m) ? (uint32_t)m->recording->frames.count - m->state.played.frame
                                  : 0;
}

uint64_t machine_elapsed(const machine *m)
{
    return model_tstates_at(m->model, m->state.now);
}

uint8_t machine_peek_place(const machine *m, place where)
{
    return m->state.memory[m->model->family->locate(m, where, false)];
}

uint8_t machine_peek(const machine *m, uint16_t address)
{
    return machine_peek_place(m, place_at(address));
}

uint16_t machine_peek_word(const machine *m, uint16_t address)
{
    return (uint16_t)(machine_peek(m, address) | machine_peek(m, (uint16_t)(address + 1)) << 8);
}

bool machine_poke(machine *m, place where, uint8_t value)
{
    const machine_family *family = m->model->family;
    const int32_t offset = family->locate(m, where, true);
    if (offset == NOWHERE)
        return false;
    if (family->before_poke)
        family->before_poke(m, (uint32_t)offset);
    m->state.memory[offset] = value;
    return true;
}

int32_t machine_locate_ram(const machine *m, place where)
{
    return m->model->family->locate(m, where, true);
}

int machine_bank(const machine *m)
{
    return m->bank;
}

bool machine_is_at(const machine *m, place where)
{
    const machine_family *family = m->model->family;
    return machine_pc(m) == where.address &&
           (where.bank == BANK_ANY ||
            family->locate(m, where, false) == family->locate(m, place_at(where.address), false));
}

static void change_marks(machine *m, uint16_t first, uint32_t count, unsigned cleared, unsigned set)
{
    const uint64_t each_byte = 0x0101010101010101U;
    uint8_t *mark = m->marks + first;
    const uint8_t *end = mark + MIN(count, (uint32_t)(ADDRESS_SPACE - first));
    for (uint64_t eight; end - mark >= 8; mark += 8) {
        memcpy(&eight, mark, 8);
        eight = (eight & ~(cleared * each_byte)) | set * each_byte;
        memcpy(mark, &eight, 8);
    }
    for (; mark < end; mark++)
        *mark = (uint8_t)((*mark & ~cleared) | set);
}

void machine_set_marks(machine *m, uint16_t first, uint32_t count, unsigned marks)
{
    if ((marks & MARK_ARRIVALS) && m->model->family->before_marking)
        m->model->family->before_marking(m, first, count);
    change_marks(m, first, count, 0, marks);
}

void machine_clear_marks(machine *m, uint16_t first, uint32_t count, unsigned marks)
{
    change_marks(m, first, count, marks, 0);
}

void machine_set_drawing(machine *m, bool on)
{
    machine_beam *beam = &m->beam;
    if (on && !beam->drawing) {
        beam->since = m->state.now;
        beam->position = 0;
        beam->has_whole = false;
    }
    beam->drawing = on;
}

void machine_draw_memory(const machine *m, picture *out)
{
    m->model->family->draw_memory(m, out);
}

void machine_read_text(const machine *m, screen_text *out)
{
    m->model->family->read_text(m, out);
}

void machine_describe_text(const machine *m, buffer *out)
{
    enum { SHADED_BLOCK = 0x2592 };
    screen_text text;
    machine_read_text(m, &text);
    for (size_t row = 0; row < TEXT_ROWS; row++) {
        const uint16_t *cell = text.cell[row];
        size_t length = TEXT_COLUMNS;
        while (length && cell[length - 1] == ' ')
            length--;
        for (size_t column = 0; column < length; column++)
            utf8_append(out, cell[column] == TEXT_UNKNOWN ? SHADED_BLOCK : cell[column]);
        buffer_puts(out, "\n");
    }
}

bool machine_cell_place(const machine *m, unsigned row, unsigned column, place *out)
{
    const machine_family *family = m->model->family;
    return family->cell_place && family->cell_place(m, row, column, out);
}

bool machine_pixel(const machine *m, unsigned x, unsigned y)
{
    return x < PAPER_WIDTH && y < PAPER_HEIGHT && m->model->family->pixel(m, x, y);
}

void machine_describe_fault(const machine *m, machine_stop fault, buffer *out)
{
    if (fault == STOP_LOCKED)
        buffer_puts(out, "locked up: HALT with interrupts off");
    else if (fault == STOP_RESET)
        buffer_puts(out, "the machine reset: the program reached address 0");
    else
        m->model->family->describe_fault(m, fault, out);
}
