/* The pieces of text that several commands print. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "debug/session.h"
#include "trace/format.h"
#include "z80/decode.h"

void show_moment(const debugger *self, moment when)
{
    buffer_printf(self->out, "frame %u:%u", when.frame, when.tstate);
}

void show_place(const debugger *self, place where, bool with_line)
{
    symbols_describe(self->out, &self->shown->run->symbols, where, with_line);
}

/* A recording keeps no source, and today's files may no longer be what was accepted. */
static bool read_source(const debugger *self, const source_line *line, buffer *text, diag *err)
{
    const symbol_table *symbols = &self->shown->run->symbols;
    if (line->file >= symbols->file_paths.count || self->shown == &self->accepted)
        return diag_fail(err, "the source of the accepted build is not kept; try \"disassemble\"");
    return file_read_text(symbols->file_paths.items[line->file], LIMIT_PROGRAM_BYTES, text, err);
}

static const char *skip_lines(const char *text, uint32_t count)
{
    for (; count && *text; count--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

/* Control characters in a file must not reach the terminal. */
static void put_line(buffer *out, const char *text, bool squeeze)
{
    enum { LONGEST = 200 };
    for (size_t i = 0; i < LONGEST && text[i] && text[i] != '\n' && text[i] != '\r'; i++) {
        const bool blank = (unsigned char)text[i] <= ' ';
        if (!blank || (text[i] == '\t' && !squeeze))
            buffer_append(out, &text[i], 1);
        else if (!squeeze || out->data[out->size - 1] != ' ')
            buffer_puts(out, " ");
    }
}

bool show_source(const debugger *self, const source_line *marked, uint32_t first, uint32_t last)
{
    buffer text = {};
    const bool ok = read_source(self, marked, &text, self->err);
    const char *line = skip_lines(buffer_text(&text), first - 1);
    for (uint32_t number = first; ok && number <= last && *line; number++) {
        buffer_printf(self->out, "%s%4u%s", number == marked->line ? "=>" : "  ", number,
                      strchr("\r\n", *line) ? "" : "  ");
        put_line(self->out, line, false);
        buffer_puts(self->out, "\n");
        line = skip_lines(line, 1);
    }
    buffer_free(&text);
    return ok;
}

static void put_origin(const debugger *self, place where, size_t line_start)
{
    enum { SOURCE_COLUMN = 46 };
    const symbol_table *symbols = &self->shown->run->symbols;
    const source_line *line = symbols_line(symbols, where);
    if (!line)
        return;
    buffer *out = self->out;
    buffer_printf(out, "%*s%s:%u", MAX(SOURCE_COLUMN - (int)(out->size - line_start), 1), "",
                  symbols->files.items[line->file], line->line);
    buffer text = {};
    diag unused;
    if (read_source(self, line, &text, &unused)) {
        buffer_puts(out, ": ");
        put_line(out, skip_lines(buffer_text(&text), line->line - 1), true);
    }
    buffer_free(&text);
}

unsigned show_instruction(const debugger *self, const machine *m, place where, const char *margin)
{
    enum { ZX81_CPU_BIT = 0x40 }; /* without it, a display byte goes to the ULA */
    buffer *out = self->out;
    const size_t line_start = out->size;
    z80_step step = {.pc = where.address,
                     .bank = (uint8_t)(where.bank == BANK_ANY ? machine_bank(m) : where.bank)};
    for (unsigned i = 0; i < Z80_LONGEST; i++)
        step.bytes[i] = machine_peek_place(m, (place){(uint16_t)(where.address + i), where.bank});
    const bool is_picture = where.address >= machine_code_end(m) && !(step.bytes[0] & ZX81_CPU_BIT);
    step.length = is_picture ? 1 : z80_decode(step.bytes, Z80_LONGEST, step.pc).length;
    buffer_printf(out, "%s$%04X  ", margin, where.address);
    for (unsigned i = 0; i < step.length; i++)
        buffer_printf(out, "%02X", step.bytes[i]);
    buffer_printf(out, "%*s", 2 * (Z80_LONGEST - step.length + 1), "");
    if (is_picture)
        buffer_puts(out, "nop ; a character of the picture");
    else
        format_instruction(out, &self->shown->run->symbols, &step);
    put_origin(self, where, line_start);
    buffer_puts(out, "\n");
    return step.length;
}

void show_position(const debugger *self)
{
    const machine *m = debugger_machine(self);
    const bool halted = m->state.cpu.halted;
    const place where = machine_place(m, (uint16_t)(machine_pc(m) - halted));
    buffer_puts(self->out, self->shown == &self->accepted ? "accepted build, " : "");
    show_moment(self, m->state.now);
    buffer_puts(self->out, halted ? ", halted at " : " at ");
    show_place(self, where, false);
    buffer_puts(self->out, "\n");
    show_instruction(self, m, where, "=> ");
}

/* The calls by which BASIC came to start the program tell nothing about it. */
static uint32_t count_rom_calls(const machine *m)
{
    const call_stack *calls = &m->state.calls;
    uint32_t count = 0;
    while (count < calls->depth && !calls->frames[count].interrupt &&
           machine_locate_ram(m, place_at(calls->frames[count].site)) < 0)
        count++;
    const uint16_t next = count < calls->depth ? calls->frames[count].site : machine_pc(m);
    return machine_locate_ram(m, place_at(next)) < 0 ? 0 : count;
}

void show_callers(const debugger *self, const machine *m)
{
    const call_stack *calls = &m->state.calls;
    const uint32_t hidden = count_rom_calls(m);
    for (uint32_t depth = calls->depth; depth-- > hidden;) {
        const call_frame *call = &calls->frames[depth];
        buffer_puts(self->out, call->interrupt ? "   interrupting " : "   called from ");
        show_place(self, machine_place(m, call->site), true);
        buffer_puts(self->out, "\n");
    }
    if (calls->depth == CALL_STACK_DEPTH)
        buffer_puts(self->out, "   and perhaps from more: only the innermost calls are kept\n");
}

bool show_move(const debugger *self, move_end end)
{
    switch (end) {
    case MOVE_DONE: break;
    case MOVE_AT_START: buffer_puts(self->out, "This is the start of the run\n"); break;
    case MOVE_LOCKED: buffer_puts(self->out, "The machine is locked up\n"); break;
    case MOVE_GAVE_UP:
        buffer_printf(self->out, "Nothing stopped it in %d frames\n", DEBUG_FARTHEST);
        break;
    case MOVE_INTERRUPTED: buffer_puts(self->out, "Interrupted; you have not moved\n"); break;
    }
    const finding_list *failures = &self->shown->failures;
    for (size_t i = 0; i < failures->count; i++)
        if (moment_equal(failures->items[i].when, track_now(self->shown)))
            buffer_printf(self->out, "FAIL %s\n", failures->items[i].message);
    show_position(self);
    return true;
}
