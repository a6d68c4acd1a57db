/* Steps as lines of text or of JSON. */
#ifndef ZXGOLD_TRACE_FORMAT_H
#define ZXGOLD_TRACE_FORMAT_H

#include "symbols/symbols.h"
#include "z80/step.h"

/* An address as the step saw it: with its bank, where that matters. */
static inline place step_place(const z80_step *step, uint16_t address)
{
    return (place){address, (int8_t)(address >= 0xC000 ? step->bank : BANK_ANY)};
}

/* "call show_points", or "interrupt". `symbols` may be nullptr, here and below. */
void format_instruction(buffer *out, const symbol_table *symbols, const z80_step *step);

/* "score_right+3", as symbols_describe gives it. */
void format_place(buffer *out, const symbol_table *symbols, place where, bool with_line);

/* It remembers the text of each address, which makes it fast. */
typedef struct step_formatter step_formatter;

/* `fields` is the source's own: what it does not tell is left out. */
step_formatter *formatter_new(const symbol_table *symbols, const z80_step *fields, bool json);
void formatter_free(step_formatter *formatter);

/* Appends one line. Text shows the registers that differ from `before`, or all if that is nullptr.
 */
void formatter_line(step_formatter *formatter, buffer *out, const z80_step *step,
                    const z80_step *before);

#endif
