#include "explain/rows.h"

#include <string.h>

#include "trace/format.h"

enum { PLACE_COLUMNS = 22 };

static char *text_of(const symbol_table *symbols, const z80_step *step)
{
    if (!step)
        return nullptr;
    buffer text = {};
    format_place(&text, symbols, step_place(step, step->pc), false);
    buffer_printf(&text, "%*s", MAX(1, PLACE_COLUMNS - (int)text.size), "");
    cause_describe_step(&text, symbols, step);
    return buffer_take_text(&text);
}

static const z80_step *step_at(const cause_scene *scene, ptrdiff_t offset)
{
    return offset >= -(ptrdiff_t)scene->before && offset < (ptrdiff_t)scene->after
               ? &scene->steps[CAUSE_BEFORE + offset]
               : nullptr;
}

static void add_row(explanation *out, const symbol_table *const symbols[SIDES], const z80_step *was,
                    const z80_step *now, bool differs)
{
    if (was || now)
        *LIST_PUSH(out->rows) =
            (explanation_row){text_of(symbols[WAS], was), text_of(symbols[NOW], now), differs};
}

static bool act_differently(const z80_step *was, const z80_step *now)
{
    return was->bytes[0] != now->bytes[0] || was->pair[Z80_AF] >> 8 != now->pair[Z80_AF] >> 8 ||
           (now->write_count == 1 && was->write_value[0] != now->write_value[0]);
}

void rows_fill(explanation *out, const cause *reason, const symbol_table *const symbols[SIDES])
{
    const cause_scene *was = &reason->scene[WAS];
    const cause_scene *now = &reason->scene[NOW];
    for (ptrdiff_t offset = -CAUSE_BEFORE; offset < 0; offset++)
        add_row(out, symbols, step_at(was, offset), step_at(now, offset), false);
    const size_t apart = MIN(MAX(was->own, now->own), CAUSE_AFTER);
    for (size_t i = 0; i < apart; i++)
        add_row(out, symbols, i < was->own ? step_at(was, (ptrdiff_t)i) : nullptr,
                i < now->own ? step_at(now, (ptrdiff_t)i) : nullptr, true);
    for (size_t i = 0; was->own + i < was->after && now->own + i < now->after; i++) {
        const z80_step *old = step_at(was, (ptrdiff_t)(was->own + i));
        const z80_step *new = step_at(now, (ptrdiff_t)(now->own + i));
        add_row(out, symbols, old, new, (!apart && !i) || act_differently(old, new));
    }
}
