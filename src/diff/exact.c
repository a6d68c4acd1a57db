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
    buffer one = {0};
    buffer other = {0};
    format_instruction(&one, NULL, was);
    format_instruction(&other, NULL, now);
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

static void pass(comparison *self, size_t count)
{
    const size_t room = COUNT_OF(self->recent);
    const size_t added = MIN(count, room);
    const size_t kept = MIN(self->recent_count, room - added);
    memmove(self->recent, self->recent + self->recent_count - kept, kept * sizeof(z80_step));
    memcpy(self->recent + kept, self->cursor[self->fuller].steps + count - added,
           added * sizeof(z80_step));
    self->recent_count = kept + added;
    self->passed += count;
    cursor_skip(&self->cursor[0], count);
    cursor_skip(&self->cursor[1], count);
}

/* Text traces have no steps for interrupts. */
static const z80_step *head(comparison *self, int side)
{
    step_cursor *cursor = &self->cursor[side];
    while (self->imported && cursor_peek(cursor) && cursor->steps->kind != STEP_INSTRUCTION)
        cursor_skip(cursor, 1);
    return cursor_peek(cursor);
}

/* Stops at the end of either side, or at the first difference, which it names. */
static void pass_equal_steps(comparison *self, buffer *differences)
{
    const z80_step *was;
    const z80_step *now;
    while ((was = head(self, 0)) && (now = head(self, 1))) {
        size_t equal = self->imported ? 1 : MIN(self->cursor[0].count, self->cursor[1].count);
        if (self->imported) {
            note_common_fields(differences, &self->fields, was, now);
            equal = !differences->size;
        } else if (memcmp(was, now, equal * sizeof *was) != 0) {
            for (equal = 0; memcmp(was + equal, now + equal, sizeof *was) == 0;)
                equal++;
            note_all_fields(differences, &self->fields, was + equal, now + equal);
            note_change(differences, "unused fields differ", !differences->size);
        }
        pass(self, equal);
        if (differences->size)
            return;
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
                       : formatter_new(self->side[side].symbols, NULL, false);
    formatter_line(formatter, out, step, before);
    formatter_free(formatter);
}

static void describe(comparison *self, diff_result *out, const buffer *differences)
{
    const z80_step *heads[] = {head(self, 0), head(self, 1)};
    const int side = heads[self->fuller] ? self->fuller : !self->fuller;
    const z80_step *step = heads[side];
    out->when = (moment){step->frame, step->tstate};
    buffer_printf(&out->text, "the traces part at step %llu", (unsigned long long)self->passed + 1);
    if (!self->side[side].steps->fields)
        buffer_printf(&out->text, ", frame %u, T-state %u", step->frame, step->tstate);
    buffer_puts(&out->text, ", at ");
    format_place(&out->text, self->side[side].symbols, step_place(step, step->pc), true);
    buffer_puts(&out->text, "\n");

    const z80_step *before = NULL;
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
    *out = (diff_result){0};
    comparison self = {.side = {was, now}, .fuller = !now.steps->fields};
    memset(&self.fields, 0xFF, sizeof self.fields);
    for (int side = 0; side < 2; side++) {
        self.cursor[side] = (step_cursor){.source = self.side[side].steps, .err = err};
        const z80_step *fields = self.side[side].steps->fields;
        self.imported |= fields != NULL;
        for (size_t pair = 0; fields && pair < STEP_PAIRS; pair++)
            self.fields.pair[pair] &= fields->pair[pair];
    }
    if (!trace_skip_common(was.steps, now.steps, &self.passed, err))
        return false;

    buffer differences = {0};
    pass_equal_steps(&self, &differences);
    out->compared = self.passed;
    out->differs = head(&self, 0) || (!self.cursor[0].failed && head(&self, 1));
    if (out->differs && !self.cursor[0].failed && !self.cursor[1].failed)
        describe(&self, out, &differences);
    buffer_free(&differences);
    return !self.cursor[0].failed && !self.cursor[1].failed;
}
