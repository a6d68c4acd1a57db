#include <string.h>

#include "diff/diff.h"
#include "trace/cursor.h"
#include "trace/file.h"
#include "trace/format.h"
#include "trace/import.h"
#include "z80/disasm.h"

enum { CONTEXT_STEPS = 5 };

typedef struct {
    diff_side side[2]; /* was, now */
    step_cursor cursor[2];
    bool imported;   /* either side is */
    z80_step fields; /* the register bits that both sides have */
    int fuller;      /* the side to show the context from */
    z80_step head[2];
    bool has_head[2];
    z80_step recent[CONTEXT_STEPS + 1];
    size_t recent_count;
    uint64_t passed;
} comparison;

static void note_field(buffer *out, const char *name, int digits, unsigned was, unsigned now)
{
    if (was == now)
        return;
    buffer_printf(out, digits ? "%s%s is $%0*X, was $%0*X" : "%s%s is %*u, was %*u",
                  out->size ? "; " : "", name, digits, now, digits, was);
}

static void note_change(buffer *out, const char *what, bool differs)
{
    if (differs)
        buffer_printf(out, "%s%s", out->size ? "; " : "", what);
}

static void note_registers(buffer *out, const z80_step *fields, const z80_step *was,
                           const z80_step *now)
{
    for (z80_pair pair = 0; pair < (z80_pair)STEP_PAIRS; pair++)
        note_field(out, z80_pair_name(pair), 4, was->pair[pair] & fields->pair[pair],
                   now->pair[pair] & fields->pair[pair]);
}

static void note_all_fields(buffer *out, const z80_step *fields, const z80_step *was,
                            const z80_step *now)
{
    note_field(out, "the frame", 0, was->frame, now->frame);
    note_field(out, "the T-state", 0, was->tstate, now->tstate);
    note_field(out, "pc", 4, was->pc, now->pc);
    note_change(out, "the instruction differs",
                was->kind != now->kind || was->length != now->length ||
                    memcmp(was->bytes, now->bytes, sizeof was->bytes) != 0);
    note_registers(out, fields, was, now);
    note_change(out, "the writes differ",
                was->write_count != now->write_count ||
                    memcmp(was->write_address, now->write_address, sizeof was->write_address) !=
                        0 ||
                    memcmp(was->write_value, now->write_value, sizeof was->write_value) != 0);
    note_change(out, "the port access differs",
                was->port_access != now->port_access || was->port != now->port ||
                    was->port_value != now->port_value);
    note_change(out, "the interrupt mode or flags differ", was->mode != now->mode);
    note_field(out, "the bank", 0, was->bank, now->bank);
}

/* By their text, as text does not tell apart the encodings that read alike. */
static bool read_differently(const z80_step *was, const z80_step *now)
{
    if (!was->length || !now->length || memcmp(was->bytes, now->bytes, sizeof was->bytes) == 0)
        return false;
    buffer one = {};
    buffer other = {};
    format_instruction(&one, nullptr, was);
    format_instruction(&other, nullptr, now);
    const bool differs = !buffer_equal(&one, &other);
    buffer_free(&one);
    buffer_free(&other);
    return differs;
}

static void note_common_fields(buffer *out, const z80_step *fields, const z80_step *was,
                               const z80_step *now)
{
    if (imported_lacks(was, IMPORTED_ADDRESS) || imported_lacks(now, IMPORTED_ADDRESS))
        return;
    note_field(out, "pc", 4, was->pc, now->pc);
    note_change(out, "the instruction differs", read_differently(was, now));
    if (!imported_lacks(was, IMPORTED_REGISTERS) && !imported_lacks(now, IMPORTED_REGISTERS))
        note_registers(out, fields, was, now);
}

static void remember(comparison *self, const z80_step *steps, size_t count)
{
    const size_t room = COUNT_OF(self->recent);
    const size_t added = MIN(count, room);
    const size_t kept = MIN(self->recent_count, room - added);
    memmove(self->recent, self->recent + self->recent_count - kept, kept * sizeof(z80_step));
    memcpy(self->recent + kept, steps + count - added, added * sizeof(z80_step));
    self->recent_count = kept + added;
    self->passed += count;
}

/* Text traces have no steps for interrupts. */
static bool read_head(comparison *self, int side)
{
    step_cursor *cursor = &self->cursor[side];
    while (self->imported && cursor_peek(cursor) && cursor->steps->kind != STEP_INSTRUCTION)
        cursor_skip(cursor, 1);
    self->has_head[side] = cursor_peek(cursor);
    if (self->has_head[side])
        self->head[side] = *cursor->steps;
    return self->has_head[side];
}

static bool read_heads(comparison *self)
{
    const bool has_old = read_head(self, 0);
    return !self->cursor[0].failed && read_head(self, 1) && has_old;
}

/* These two stop at the end of either side, or at the first difference, which they name. */

static void pass_whole_steps(comparison *self, buffer *differences)
{
    while (read_heads(self) && memcmp(&self->head[0], &self->head[1], sizeof(z80_step)) == 0) {
        const z80_step *was = self->cursor[0].steps;
        const z80_step *now = self->cursor[1].steps;
        size_t equal = MIN(self->cursor[0].count, self->cursor[1].count);
        if (memcmp(was, now, equal * sizeof *was) != 0)
            for (equal = 0; memcmp(was + equal, now + equal, sizeof *was) == 0;)
                equal++;
        remember(self, now, equal);
        cursor_skip(&self->cursor[0], equal);
        cursor_skip(&self->cursor[1], equal);
    }
    if (self->has_head[0] && self->has_head[1])
        note_all_fields(differences, &self->fields, &self->head[0], &self->head[1]);
}

/* MAME's registers come from the next line, by when it has taken any interrupt. */
static bool agree_after_interrupt(comparison *self)
{
    const z80_step *next = cursor_peek(&self->cursor[self->fuller]);
    if (!next || next->kind == STEP_INSTRUCTION)
        return false;
    z80_step interrupted = self->head[self->fuller];
    memcpy(interrupted.pair, next->pair, sizeof next->pair);
    buffer differences = {};
    note_common_fields(&differences, &self->fields, &interrupted, &self->head[!self->fuller]);
    const bool agree = !differences.size;
    buffer_free(&differences);
    return agree;
}

static void pass_imported_steps(comparison *self, buffer *differences)
{
    while (read_heads(self)) {
        cursor_skip(&self->cursor[0], 1);
        cursor_skip(&self->cursor[1], 1);
        note_common_fields(differences, &self->fields, &self->head[0], &self->head[1]);
        if (differences->size && !agree_after_interrupt(self))
            return;
        buffer_truncate(differences, 0);
        remember(self, &self->head[self->fuller], 1);
    }
}

static void show_step(const comparison *self, buffer *out, int side, const char *margin,
                      const z80_step *step, const z80_step *before)
{
    buffer_puts(out, margin);
    if (!step) {
        buffer_puts(out, "(the end)\n");
        return;
    }
    step_formatter *formatter =
        self->imported ? formatter_new(self->side[self->fuller].symbols, &self->fields, false)
                       : formatter_new(self->side[side].symbols, nullptr, false);
    formatter_line(formatter, out, step, before);
    formatter_free(formatter);
}

static void describe(const comparison *self, diff_result *out, const buffer *differences)
{
    const z80_step *heads[] = {self->has_head[0] ? &self->head[0] : nullptr,
                               self->has_head[1] ? &self->head[1] : nullptr};
    const int side = heads[self->fuller] ? self->fuller : !self->fuller;
    const z80_step *step = &self->head[side];
    out->when = (moment){step->frame, step->tstate};
    buffer_printf(&out->text, "the traces part at step %llu", (unsigned long long)self->passed + 1);
    if (!self->side[side].steps->fields)
        buffer_printf(&out->text, ", frame %u, T-state %u", step->frame, step->tstate);
    buffer_puts(&out->text, ", at ");
    format_place(&out->text, self->side[side].symbols, step_place(step, step->pc), true);
    buffer_puts(&out->text, "\n");

    const z80_step *before = nullptr;
    for (size_t i = 0; i < self->recent_count; before = &self->recent[i++])
        if ((i || self->recent_count <= CONTEXT_STEPS) &&
            !imported_lacks(&self->recent[i], IMPORTED_ADDRESS))
            show_step(self, &out->text, self->fuller, "     ", &self->recent[i], before);
    show_step(self, &out->text, 0, "was  ", heads[0], before);
    show_step(self, &out->text, 1, "now  ", heads[1], before);
    if (differences->size)
        buffer_printf(&out->text, "%s\n", buffer_text(differences));
}

bool diff_exact(diff_result *out, diff_side was, diff_side now, diag *err)
{
    *out = (diff_result){};
    comparison self = {.side = {was, now}, .fuller = !now.steps->fields};
    memset(&self.fields, 0xFF, sizeof self.fields);
    for (int side = 0; side < 2; side++) {
        self.cursor[side] = (step_cursor){.source = self.side[side].steps, .err = err};
        const z80_step *fields = self.side[side].steps->fields;
        self.imported |= fields != nullptr;
        for (size_t pair = 0; fields && pair < STEP_PAIRS; pair++)
            self.fields.pair[pair] &= fields->pair[pair];
    }
    if (!trace_skip_common(was.steps, now.steps, &self.passed, err))
        return false;

    buffer differences = {};
    if (self.imported)
        pass_imported_steps(&self, &differences);
    else
        pass_whole_steps(&self, &differences);
    out->compared = self.passed;
    out->differs = self.has_head[0] || self.has_head[1];
    if (out->differs && !self.cursor[0].failed && !self.cursor[1].failed)
        describe(&self, out, &differences);
    buffer_free(&differences);
    return !self.cursor[0].failed && !self.cursor[1].failed;
}
