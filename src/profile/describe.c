/* A profile as a table, and in the Callgrind format. */
#include <inttypes.h>
#include <string.h>

#include "profile/profile.h"

enum { TABLE_ROWS = 20, NAMED_IN_A_LINE = 4 };

typedef struct {
    uint64_t amount;
    const profile_routine *routine;
} ranked;

typedef LIST(ranked) ranking;

static int most_first(const void *left_item, const void *right_item)
{
    const ranked *left = left_item;
    const ranked *right = right_item;
    if (left->amount != right->amount)
        return left->amount > right->amount ? -1 : 1;
    return left->routine < right->routine ? -1 : 1;
}

typedef enum { BY_SELF, BY_WORST_FRAME, BY_MISSED } measure;

static ranking rank(const profile *measured, measure by)
{
    ranking order = {};
    for (size_t i = 0; i < measured->routines.count; i++) {
        const profile_routine *routine = &measured->routines.items[i];
        const uint64_t amounts[] = {routine->self, routine->in_worst_frame, routine->missed};
        if (amounts[by])
            *LIST_PUSH(order) = (ranked){amounts[by], routine};
    }
    if (order.count)
        qsort(order.items, order.count, sizeof(ranked), most_first);
    return order;
}

static void put_name(buffer *out, const profile *measured, const profile_routine *routine)
{
    symbols_describe(out, &measured->run->symbols, routine->entry, false);
    if (measured->run->model->paged && routine->entry.bank != BANK_ANY &&
        symbols_nearest(&measured->run->symbols, routine->entry))
        buffer_printf(out, " in bank %d", routine->entry.bank);
}

/* With whole numbers, so that no locale or rounding mode has a say. */
static void put_percent(buffer *out, int width, uint64_t part, uint64_t whole)
{
    const uint64_t tenths = whole ? (part * 1000 + whole / 2) / whole : 0;
    buffer_printf(out, "%*" PRIu64 ".%" PRIu64 "%%", width, tenths / 10, tenths % 10);
}

static void put_leaders(buffer *out, const profile *measured, measure by)
{
    ranking order = rank(measured, by);
    for (size_t i = 0; i < MIN(order.count, NAMED_IN_A_LINE); i++) {
        buffer_puts(out, i ? ", " : ": ");
        put_name(out, measured, order.items[i].routine);
        buffer_printf(out, " %" PRIu64, order.items[i].amount);
    }
    buffer_puts(out, "\n");
    LIST_FREE(order);
}

static void put_table(buffer *out, const profile *measured)
{
    ranking order = rank(measured, BY_SELF);
    buffer_printf(out, "%12s%8s%13s%10s%14s  routine\n", "self", "", "total", "calls",
                  "longest call");
    for (size_t i = 0; i < MIN(order.count, TABLE_ROWS); i++) {
        const profile_routine *routine = order.items[i].routine;
        buffer_printf(out, "%12" PRIu64, routine->self);
        put_percent(out, 5, routine->self, measured->busy);
        buffer_printf(out, "%13" PRIu64 "%10" PRIu64 "%14" PRIu64 "  ", routine->total,
                      routine->calls, routine->longest_call);
        put_name(out, measured, routine);
        buffer_puts(out, "\n");
    }
    if (order.count > TABLE_ROWS)
        buffer_printf(out, "%12s  and %zu more\n", "", order.count - TABLE_ROWS);
    LIST_FREE(order);
}

void profile_describe(buffer *out, const profile *measured)
{
    const machine_model *model = measured->run->model;
    buffer_printf(out, "%u frames: %" PRIu64 " T-states busy (", measured->frames, measured->busy);
    put_percent(out, 1, measured->busy, measured->busy + measured->halted);
    buffer_printf(out, "), %" PRIu64 " halted\n", measured->halted);
    put_table(out, measured);
    buffer_printf(out, "Worst frame: %u, busy for %u of %u T-states", measured->worst_frame,
                  measured->worst_busy, model->tstates_per_frame);
    put_leaders(out, measured, BY_WORST_FRAME);
    if (model->is_zx81) {
        buffer_puts(out, "Missed interrupts: a ZX81 has no frame interrupt\n");
        return;
    }
    buffer_printf(out, "Frames that never reached a HALT: %u\n", measured->full_frames);
    buffer_printf(out, "Missed interrupts: %u", measured->missed);
    if (measured->missed)
        buffer_printf(out, ", the first in frame %u", measured->first_missed);
    put_leaders(out, measured, BY_MISSED);
}

/* Adds a line such as "fl=game.asm", and gives the line number, or 0 if it is not known. */
static uint32_t put_file(buffer *out, const profile *measured, const char *key, place where)
{
    const symbol_table *symbols = &measured->run->symbols;
    const source_line *line = symbols_line(symbols, where);
    const bool known = line && line->file < symbols->file_paths.count &&
                       !strchr(symbols->file_paths.items[line->file], '\n');
    buffer_printf(out, "%s=%s\n", key, known ? symbols->file_paths.items[line->file] : "???");
    return known ? line->line : 0;
}

static void put_cost(buffer *out, const profile *measured, const profile_cost *cost)
{
    const profile_routine *routine = &measured->routines.items[cost->routine];
    put_file(out, measured, "fl", routine->entry);
    buffer_puts(out, "fn=");
    put_name(out, measured, routine);
    buffer_puts(out, "\n");
    const uint32_t line = put_file(out, measured, "fi", cost->where);
    if (cost->callee != PROFILE_OWN) {
        const profile_routine *callee = &measured->routines.items[cost->callee];
        const uint32_t first_line = put_file(out, measured, "cfi", callee->entry);
        buffer_puts(out, "cfn=");
        put_name(out, measured, callee);
        buffer_printf(out, "\ncalls=%" PRIu64 " 0x%04x %u\n", cost->count, callee->entry.address,
                      first_line);
    }
    buffer_printf(out, "0x%04x %u %" PRIu64 "\n\n", cost->where.address, line, cost->tstates);
}

void profile_callgrind(buffer *out, const profile *measured)
{
    buffer_printf(out,
                  "# callgrind format\nversion: 1\ncreator: zxgold\npositions: instr line\n"
                  "events: Tstates\nsummary: %" PRIu64 "\n\n",
                  measured->busy);
    for (size_t i = 0; i < measured->costs.count; i++)
        put_cost(out, measured, &measured->costs.items[i]);
}
