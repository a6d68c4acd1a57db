/* The commands that look at the machine, and at how it came to be so. */
#include <inttypes.h>
#include <string.h>

#include "debug/session.h"
#include "trace/format.h"
#include "z80/disasm.h"

bool command_print(debugger *self, char *text)
{
    int64_t value;
    if (!words_value(self, text, &value))
        return false;
    buffer_printf(self->out, "%" PRId64, value);
    if (value > 9 && value <= UINT16_MAX)
        buffer_printf(self->out, "  $%0*X", value > UINT8_MAX ? 4 : 2, (unsigned)value);
    buffer_puts(self->out, "\n");
    return true;
}

bool command_registers(debugger *self)
{
    const machine *m = debugger_machine(self);
    const z80_regs *cpu = &m->state.cpu;
    buffer *out = self->out;
    for (z80_pair pair = Z80_AF; pair <= Z80_HL_ALT; pair++)
        buffer_printf(out, "%s=%04X%s", z80_pair_name(pair), cpu->pair[pair],
                      pair == Z80_IR ? "\n" : " ");
    buffer_printf(out, "pc=%04X im=%u iff1=%u iff2=%u", machine_pc(m), cpu->im, cpu->iff1,
                  cpu->iff2);
    if (m->model->paged)
        buffer_printf(out, " bank=%d", machine_bank(m));
    buffer_puts(out, " flags=");
    for (int bit = 7; bit >= 0; bit--)
        buffer_append(out, cpu->pair[Z80_AF] >> bit & 1 ? &"CNP3H5ZS"[bit] : "-", 1);
    buffer_puts(out, "\n");
    return true;
}

bool command_memory(debugger *self, char *text)
{
    enum { ROW = 16, USUAL = 4 * ROW };
    const machine *m = debugger_machine(self);
    int64_t count = USUAL;
    place where;
    if (!words_count(self, words_cut_count(text), 1, ADDRESS_SPACE, &count) ||
        !words_place(self, text, &where, nullptr))
        return false;
    for (; count > 0; count -= ROW) {
        char letters[ROW + 1] = {};
        const int length = (int)MIN(count, ROW);
        buffer_printf(self->out, "$%04X ", where.address);
        for (int i = 0; i < length; i++, where.address++) {
            const uint8_t byte = machine_peek_place(m, where);
            buffer_printf(self->out, " %02X", byte);
            letters[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
        }
        if (!m->model->is_zx81) /* which has no ASCII */
            buffer_printf(self->out, "%*s  %s", 3 * (ROW - length), "", letters);
        buffer_puts(self->out, "\n");
    }
    return true;
}

static bool place_or_pc(const debugger *self, const char *text, place *where)
{
    const machine *m = debugger_machine(self);
    *where = machine_place(m, (uint16_t)(machine_pc(m) - m->state.cpu.halted));
    return !*text || words_place(self, text, where, nullptr);
}

bool command_disassemble(debugger *self, char *text)
{
    enum { USUAL = 10, MOST = 1000 };
    const machine *m = debugger_machine(self);
    int64_t count = USUAL;
    place where;
    if (!words_count(self, words_cut_count(text), 1, MOST, &count) ||
        !place_or_pc(self, text, &where))
        return false;
    while (count--) {
        const symbol *label = symbols_nearest(&self->shown->run->symbols, where);
        if (label && label->where.address == where.address)
            buffer_printf(self->out, "%s:\n", label->name);
        where.address +=
            (uint16_t)show_instruction(self, m, where, machine_is_at(m, where) ? "=> " : "   ");
    }
    return true;
}

bool command_source(debugger *self, char *text)
{
    enum { AROUND = 6 };
    place where;
    if (!place_or_pc(self, text, &where))
        return false;
    const source_line *line = symbols_line(&self->shown->run->symbols, where);
    if (!line)
        return diag_fail(self->err, "no source line is known for $%04X; try \"disassemble\"",
                         where.address);
    return show_source(self, line, line->line - MIN(line->line - 1, AROUND), line->line + AROUND);
}

bool command_stack(debugger *self)
{
    place where;
    place_or_pc(self, "", &where);
    show_place(self, where, true);
    buffer_puts(self->out, "\n");
    show_callers(self, debugger_machine(self));
    return true;
}

bool command_where(debugger *self)
{
    const take *run = self->shown->run;
    const machine *m = debugger_machine(self);
    key_set keys = m->state.keys;
    for (size_t i = self->shown->view.next_input;
         i < run->inputs.count && !moment_before(m->state.now, run->inputs.items[i].when); i++)
        if (run->inputs.items[i].kind == INPUT_KEYS)
            keys = run->inputs.items[i].value;
    show_position(self);
    buffer_puts(self->out, "keys down: ");
    keys_describe(self->out, run->model, keys);
    buffer_puts(self->out, "\n");
    return true;
}

bool command_history(debugger *self, char *text)
{
    enum { USUAL = 10, MOST = 100000 };
    int64_t count = USUAL;
    if (!words_count(self, text, 1, MOST, &count))
        return false;
    step_list steps = {};
    const move_end end = stepping_recall(self->shown, (size_t)count + 1, &steps);
    step_formatter *formatter = formatter_new(&self->shown->run->symbols, nullptr, false);
    for (size_t i = end == MOVE_DONE; i < steps.count; i++)
        formatter_line(formatter, self->out, &steps.items[i], i ? &steps.items[i - 1] : nullptr);
    formatter_free(formatter);
    LIST_FREE(steps);
    return end == MOVE_DONE || show_move(self, end);
}

/* The expression language knows where a pixel or an attribute is kept, on every machine. */
static bool find_on_screen(const debugger *self, const char *function, char *operands, place *out)
{
    const machine *m = debugger_machine(self);
    const expr_scope scope = track_scope(self->shown);
    const char *second = *operands == '(' ? "" : words_cut_count(operands);
    if (*operands != '(' && !*second)
        return diag_fail(self->err, "usage: who pixel X Y, or who attr ROW COL");
    char *text = *second ? mem_format("%s(%s, %s)", function, operands, second)
                         : mem_format("%s%s", function, operands);
    int64_t value;
    place_list reads = {};
    expr *compiled =
        words_value(self, text, &value) ? expr_compile(text, &scope, self->err) : nullptr;
    if (compiled)
        expr_reads(&reads, compiled, m, m->state.now.frame);
    const bool ok = reads.count;
    if (ok) {
        *out = reads.items[reads.count - 1];
        buffer_printf(self->out, "%s is %" PRId64 ", and is kept in $%04X\n", text, value,
                      out->address);
    } else if (compiled) {
        diag_set(self->err, "no byte of the display file makes %s", text);
    }
    LIST_FREE(reads);
    expr_free(compiled);
    free(text);
    return ok;
}

static bool find_subject(const debugger *self, char *text, place *out)
{
    static const char *const functions[] = {"pixel", "attr"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const size_t length = strlen(functions[i]);
        if (strncmp(text, functions[i], length) == 0 && strchr(" \t(", text[length]))
            return find_on_screen(self, functions[i], words_trim(text + length), out);
    }
    return words_place(self, text, out, nullptr);
}

static void show_writer(const debugger *self, const machine_write *write)
{
    track *along = self->shown;
    step_list steps = {};
    bool by_interrupt = false;
    track_trace(along, write->when.frame, &steps);
    for (size_t i = 0; i < steps.count; i++)
        by_interrupt |=
            steps.items[i].tstate == write->when.tstate && steps.items[i].kind != STEP_INSTRUCTION;
    LIST_FREE(steps);
    timeline_go(&along->line, &along->scout, write->when);
    const machine *m = along->scout.m;
    buffer_puts(self->out, by_interrupt ? "an interrupt, before " : "");
    show_place(self, machine_place(m, write->pc), false);
    buffer_puts(self->out, "\n");
    show_instruction(self, m, machine_place(m, write->pc), "   ");
    show_callers(self, m);
}

bool command_who(debugger *self, char *text)
{
    const machine *m = debugger_machine(self);
    place where;
    if (!find_subject(self, text, &where))
        return false;
    if (where.bank == BANK_ANY)
        where = machine_place(m, where.address);
    if (machine_locate_ram(m, where) < 0)
        return diag_fail(self->err, "$%04X is not in RAM, so nothing writes it", where.address);
    machine_write write;
    const writer_kind kind = hunt_writer(self->shown, where, &write);
    if (kind == WRITER_INTERRUPTED)
        return show_move(self, MOVE_INTERRUPTED);
    show_place(self, where, false);
    if (kind == WRITER_NONE) {
        buffer_printf(self->out, " is %u, as it was loaded: nothing has written it since frame 0\n",
                      machine_peek_place(m, where));
        return true;
    }
    buffer_printf(self->out, " %u -> %u in ", write.before, write.after);
    show_moment(self, write.when);
    buffer_puts(self->out, ", by ");
    if (kind == WRITER_CPU)
        show_writer(self, &write);
    else
        buffer_puts(self->out,
                    kind == WRITER_TAPE ? "a block from the tape\n" : "a \"poke\" step\n");
    return true;
}
