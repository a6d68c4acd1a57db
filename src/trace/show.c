#include "trace/show.h"

#include "trace/cursor.h"
#include "trace/format.h"
#include "trace/import.h"
#include "trace/service.h"

enum { FLUSH_BYTES = 1 << 16, PAGED_START = 0xC000 };

/* Narrows the addresses to those of the routine. */
static show_options narrowed(show_options chosen, const symbol_table *symbols)
{
    if (!chosen.routine)
        return chosen;
    const place start = chosen.routine->where;
    place last = start;
    for (; last.address < UINT16_MAX; last.address++) {
        const symbol *label = symbols_nearest(symbols, (place){last.address + 1, start.bank});
        if (!label || label->where.address != start.address)
            break;
    }
    chosen.first_address = MAX(chosen.first_address, start.address);
    chosen.last_address = MIN(chosen.last_address, last.address);
    return chosen;
}

static bool is_wanted(const show_options *chosen, const z80_step *step)
{
    if (step->frame < chosen->first_frame || step->pc < chosen->first_address ||
        step->pc > chosen->last_address || imported_lacks(step, IMPORTED_ADDRESS))
        return false;
    return !chosen->routine || chosen->routine->where.bank == BANK_ANY || step->pc < PAGED_START ||
           (uint8_t)chosen->routine->where.bank == step->bank;
}

static void flush(FILE *out, buffer *text)
{
    fwrite(buffer_text(text), 1, text->size, out);
    buffer_truncate(text, 0);
}

bool trace_show(FILE *out, opened_trace *trace, const show_options *chosen, diag *err)
{
    const show_options wanted = narrowed(*chosen, trace->symbols);
    const bool folds = trace->model && trace->model->is_zx81 && !wanted.with_display;
    if (trace->file)
        trace_skip_to(trace->file, wanted.first_frame);
    step_formatter *formatter = formatter_new(trace->symbols, trace->steps->fields, wanted.json);
    service_tracker driver = service_start(true);
    step_cursor cursor = {.source = trace->steps, .err = err};
    buffer text = {};
    z80_step shown;
    const z80_step *before = nullptr; /* a line gives what has changed since the line above */
    while (cursor_peek(&cursor) && cursor.steps->frame <= wanted.last_frame && !ferror(out)) {
        for (const z80_step *step = cursor.steps;
             step < cursor.steps + cursor.count && step->frame <= wanted.last_frame; step++) {
            if ((folds && service_follow(&driver, step)) || !is_wanted(&wanted, step))
                continue;
            formatter_line(formatter, &text, step, before);
            before = step;
        }
        if (before && before != &shown) {
            shown = *before;
            before = &shown;
        }
        cursor_skip(&cursor, cursor.count);
        if (text.size >= FLUSH_BYTES)
            flush(out, &text);
    }
    flush(out, &text);
    buffer_free(&text);
    formatter_free(formatter);
    return !cursor.failed;
}
