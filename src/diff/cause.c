/* Causes in words. */
#include "diff/cause.h"

#include "trace/format.h"
#include "trace/rule.h"
#include "z80/disasm.h"

enum { COMMENT_COLUMN = 22, MOST_CALLERS = 4 };

static const char *const margins[SIDES] = {"  was  ", "  now  "};

void cause_describe_calls(buffer *out, const call_stack *calls, const symbol_table *symbols,
                          int bank)
{
    uint32_t of_basic = 0; /* the interpreter's calls, on its way to the program */
    while (of_basic < calls->depth && calls->frames[of_basic].site < ROM_END &&
           !calls->frames[of_basic].interrupt)
        of_basic++;
    for (uint32_t shown = 0; shown < calls->depth - of_basic; shown++) {
        const call_frame *frame = &calls->frames[calls->depth - 1 - shown];
        if (frame->interrupt || shown == MOST_CALLERS) {
            buffer_puts(out, frame->interrupt ? ", in an interrupt" : " <- ...");
            return;
        }
        const place where = step_place(&(z80_step){.bank = (uint8_t)bank}, frame->site);
        const symbol *label = symbols ? symbols_nearest(symbols, where) : nullptr;
        buffer_puts(out, shown ? " <- " : ", called from ");
        format_place(out, symbols, label ? label->where : where, false);
    }
}

static void describe_results(buffer *out, const symbol_table *symbols, const z80_step *step)
{
    static const char *const halves[] = {"f", "a", "c", "b", "e", "d", "l", "h"};
    const z80_effects effects = trace_step_effects(step);
    for (unsigned half = HALF_A; half < HALF_R; half++) {
        const unsigned value = step->pair[half / 2];
        if (!(effects.writes & HALF_BIT(half)))
            continue;
        if (half > HALF_H || (half % 2 == 0 && effects.writes & HALF_BIT(half + 1))) {
            buffer_printf(out, " %s=$%04X", z80_pair_name(half / 2), value);
            half |= 1;
        } else {
            buffer_printf(out, " %s=$%02X", halves[half], half % 2 ? value >> 8 : value & 0xFF);
        }
    }
    if (effects.writes && !(effects.writes & ~(HALF_BIT(HALF_F) | HALF_BIT(HALF_CARRY))) &&
        !step->write_count)
        buffer_printf(out, " af=$%04X", step->pair[Z80_AF]);
    for (unsigned i = 0; effects.store.base != Z80_SP && i < step->write_count; i++) {
        buffer_puts(out, " (");
        format_place(out, symbols, step_place(step, step->write_address[i]), false);
        buffer_printf(out, ")=$%02X", step->write_value[i]);
    }
    if (step->port_access == STEP_PORT_OUT)
        buffer_printf(out, " port $%04X=$%02X", step->port, step->port_value);
}

void cause_describe_step(buffer *out, const symbol_table *symbols, const z80_step *step)
{
    buffer results = {};
    const size_t start = out->size;
    format_instruction(out, symbols, step);
    describe_results(&results, symbols, step);
    if (results.size)
        buffer_printf(out, "%*s;%s", (int)MAX(1, COMMENT_COLUMN - (int)(out->size - start)), "",
                      buffer_text(&results));
    buffer_free(&results);
}

static void describe_count(buffer *out, size_t count, const char *fate)
{
    buffer_printf(out, "%zu instruction%s %s", count, count == 1 ? "" : "s", fate);
}

static void describe_code(buffer *out, const cause *one)
{
    const size_t was = one->scene[WAS].outer;
    const size_t now = one->scene[NOW].outer;
    if (!was != !now && was + now <= CAUSE_SHOWN)
        describe_count(out, was + now, was ? "removed" : "added");
    else if (!was != !now)
        buffer_puts(out, was ? "code removed" : "code added");
    else
        buffer_puts(out, "the code changed");
    if (one->count > 1)
        buffer_printf(out, ", met %llu times", (unsigned long long)one->count);
}

/* Data that was removed leaves its address to what came after it. */
static void describe_old_name(buffer *out, const cause *one,
                              const symbol_table *const symbols[SIDES])
{
    buffer names[SIDES] = {{0}};
    for (int side = WAS; side < SIDES; side++)
        format_place(&names[side], symbols[side],
                     step_place(cause_step(one, side), one->address[side]), false);
    if (!buffer_equal(&names[WAS], &names[NOW]))
        buffer_printf(out, ", was %s", buffer_text(&names[WAS]));
    buffer_free(&names[WAS]);
    buffer_free(&names[NOW]);
}

static void describe_reason(buffer *out, const cause *one, const symbol_table *const symbols[SIDES])
{
    const z80_step *step = cause_step(one, NOW);
    const place where = step_place(step, one->address[NOW]);
    if (one->kind == CAUSE_CODE) {
        describe_code(out, one);
    } else if (one->kind == CAUSE_ADDRESS) {
        buffer_printf(out, "its address $%04X is now ", where.address);
        format_place(out, symbols[NOW], where, false);
        buffer_printf(out, ", but $%04X was ", one->address[WAS]);
        format_place(out, symbols[WAS], step_place(step, one->address[WAS]), false);
    } else if (one->has_address) {
        buffer_puts(out, "different data at ");
        format_place(out, symbols[NOW], where, true);
        if (one->kind == CAUSE_TIMING)
            buffer_puts(out, ", which an interrupt handler writes");
        else
            describe_old_name(out, one, symbols);
    } else if (one->kind == CAUSE_TIMING) {
        buffer_puts(out, step->port_access ? "a port gives another value" : "the timing differs");
    } else {
        buffer_puts(out, "the registers differ already");
    }
}

static void describe_line(buffer *out, int side, const symbol_table *symbols, const z80_step *step)
{
    buffer_puts(out, margins[side]);
    cause_describe_step(out, symbols, step);
    buffer_puts(out, "\n");
}

/* Where both runs go a long way alone, only the first instruction of each is the change. */
static void describe_sides(buffer *out, const cause *one, const symbol_table *const symbols[SIDES])
{
    const bool paired = !one->scene[WAS].own && !one->scene[NOW].own;
    const bool brief = MAX(one->scene[WAS].outer, one->scene[NOW].outer) <= CAUSE_SHOWN;
    for (int side = WAS; side < SIDES; side++) {
        const cause_scene *scene = &one->scene[side];
        if (paired)
            describe_line(out, side, symbols[side], cause_step(one, side));
        for (size_t i = 0; i < MIN(scene->outer, brief ? CAUSE_SHOWN : 1); i++)
            describe_line(out, side, symbols[side], &scene->shown[i]);
    }
}

static void describe_effect(buffer *out, const cause *one, const symbol_table *const symbols[SIDES])
{
    static const char *const effects[] = {[EFFECT_WRITE] = "writes something else",
                                          [EFFECT_OUTPUT] = "sends something else",
                                          [EFFECT_PATH] = "goes the other way"};
    const z80_step *step = &one->effect_step[NOW];
    if (!one->effect || (one->effect != EFFECT_PATH && step->pc == cause_step(one, NOW)->pc))
        return;
    buffer_printf(out, "  so in frame %u, \"", step->frame);
    format_instruction(out, symbols[NOW], step);
    buffer_puts(out, "\" at ");
    format_place(out, symbols[NOW], step_place(step, step->pc), true);
    buffer_printf(out, " %s\n", effects[one->effect]);
}

void cause_describe(buffer *out, const cause *one, const symbol_table *const symbols[SIDES])
{
    const z80_step *step = cause_step(one, one->side);
    buffer_printf(out, "the runs part in frame %u at ", cause_step(one, NOW)->frame);
    format_place(out, symbols[one->side], step_place(step, step->pc), true);
    cause_describe_calls(out, &one->calls, symbols[NOW], cause_step(one, NOW)->bank);
    buffer_puts(out, ": ");
    describe_reason(out, one, symbols);
    buffer_puts(out, "\n");
    describe_sides(out, one, symbols);
    describe_effect(out, one, symbols);
}
