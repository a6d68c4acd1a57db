#include "explain/symptom.h"

#include <string.h>

#include "machine/zx81/system.h"

enum {
    CELL_SIZE = 8,
    SCREEN = 0x4000,
    ATTRIBUTES = 0x1800,
    SHADOW_BANK = 7,
    ZX81_ROW_END = 0x76,
};

static void watch_unmasked_cells(symptom *sign, const act *step)
{
    picture covered;
    memset(&covered, COLOUR_BRIGHT_WHITE, sizeof covered);
    if (step)
        capture_mask(&(capture){.step = step}, &covered);
    memset(sign->watched_cells, true, sizeof sign->watched_cells);
    for (int y = 0; y < PAPER_HEIGHT; y++)
        for (int x = 0; x < PAPER_WIDTH; x++)
            if (covered.pixel[PAPER_TOP + y][PAPER_LEFT + x] != COLOUR_BRIGHT_WHITE)
                sign->watched_cells[y / CELL_SIZE][x / CELL_SIZE] = false;
    sign->on_screen = true;
}

/* What an `until` waited for in vain is missing from the moment that the accepted run had it. */
static void find_old_arrival(symptom *sign, const trial *t)
{
    const size_t done = t->played.acts.count;
    const uint32_t began = done ? t->played.acts.items[done - 1].ended.frame : 0;
    for (uint32_t frame = began; frame < sign->found->when.frame; frame++) {
        const moment end = {.frame = frame + 1};
        int64_t holds;
        if (expr_eval(sign->old_value, history_visit(&sign->past[WAS], end), frame, &holds) &&
            holds) {
            sign->when[WAS] = sign->when[NOW] = end;
            return;
        }
    }
}

void symptom_open(symptom *sign, const trial *t, const finding *found, history past[SIDES])
{
    const take *was = past[WAS].run;
    const take *now = past[NOW].run;
    *sign = (symptom){.found = found, .past = past, .when = {found->was_when, found->when}};
    sign->map = relocation_new(&was->symbols, &now->symbols, now->model->paged);
    if (found->kind == FINDING_SCREEN)
        watch_unmasked_cells(sign, found->step);
    if (found->kind == FINDING_SOUND) { /* a note is only wrong once it has been played */
        sign->when[WAS] = observed_capture(&t->accepted.seen, CAPTURE_SOUND, found->name)->to;
        sign->when[NOW] = observed_capture(&t->played.seen, CAPTURE_SOUND, found->name)->to;
    }
    if (!found->value)
        return;
    diag unused;
    sign->old_value =
        expr_compile(expr_text(found->value), &(expr_scope){was->model, &was->symbols}, &unused);
    if (sign->old_value && found->kind == FINDING_NOT_REACHED)
        find_old_arrival(sign, t);
    if (strstr(expr_canonical(found->value), "shows(") ||
        strstr(expr_canonical(found->value), "pixel("))
        watch_unmasked_cells(sign, nullptr);
}

void symptom_close(symptom *sign)
{
    if (sign->old_value)
        expr_free(sign->old_value);
    relocation_free(sign->map);
}

static void compare_byte(const machine *const m[SIDES], wrong_byte candidate, wrong_list *out)
{
    for (int side = WAS; side < SIDES; side++)
        candidate.value[side] = machine_peek_place(m[side], candidate.where[side]);
    if (candidate.value[WAS] != candidate.value[NOW])
        *LIST_PUSH(*out) = candidate;
}

static place spectrum_screen_byte(const machine *m, int offset)
{
    if (m->state.spectrum.paging & PAGING_SCREEN)
        return (place){(uint16_t)(PAGED_START + offset), SHADOW_BANK};
    return place_at((uint16_t)(SCREEN + offset));
}

static void compare_spectrum_cell(const machine *const m[SIDES], int row, int column,
                                  wrong_list *out)
{
    for (int line = 0; line <= CELL_SIZE; line++) {
        const int offset = line == CELL_SIZE
                               ? ATTRIBUTES + row * TEXT_COLUMNS + column
                               : (row / 8) << 11 | line << 8 | (row % 8) << 5 | column;
        const wrong_byte candidate = {
            .where = {spectrum_screen_byte(m[WAS], offset), spectrum_screen_byte(m[NOW], offset)},
            .row = row,
            .column = column};
        compare_byte(m, candidate, out);
    }
}

/* A row of a ZX81's display file may end early; the cells after that have its last byte. */
static void compare_zx81_screen(const symptom *sign, const machine *const m[SIDES], wrong_list *out)
{
    uint16_t at[SIDES] = {machine_peek_word(m[WAS], ZX81_D_FILE),
                          machine_peek_word(m[NOW], ZX81_D_FILE)};
    for (int row = 0; row < TEXT_ROWS; row++) {
        at[WAS]++;
        at[NOW]++;
        for (int column = 0; column < TEXT_COLUMNS; column++) {
            const wrong_byte candidate = {
                .where = {place_at(at[WAS]), place_at(at[NOW])}, .row = row, .column = column};
            if (sign->watched_cells[row][column])
                compare_byte(m, candidate, out);
            for (int side = WAS; side < SIDES; side++)
                if (machine_peek(m[side], at[side]) != ZX81_ROW_END)
                    at[side]++;
        }
    }
}

static void compare_screens(const symptom *sign, const machine *const m[SIDES], wrong_list *out)
{
    if (m[NOW]->model->is_zx81) {
        compare_zx81_screen(sign, m, out);
        return;
    }
    for (int row = 0; row < TEXT_ROWS; row++)
        for (int column = 0; column < TEXT_COLUMNS; column++)
            if (sign->watched_cells[row][column])
                compare_spectrum_cell(m, row, column, out);
}

static bool is_moved_word(const symptom *sign, const machine *const m[SIDES], place was, place now)
{
    const uint16_t old = machine_peek_word(m[WAS], was.address);
    const uint16_t new = machine_peek_word(m[NOW], now.address);
    return old != new && relocation_moved(sign->map, old, new);
}

static void compare_reads(const symptom *sign, const machine *const m[SIDES], wrong_list *out)
{
    place_list was = {};
    place_list now = {};
    expr_reads(&was, sign->old_value, m[WAS], m[WAS]->state.now.frame);
    expr_reads(&now, sign->found->value, m[NOW], m[NOW]->state.now.frame);
    for (size_t i = 0; i < MIN(was.count, now.count); i++) {
        const bool is_word =
            i + 1 < now.count && now.items[i + 1].address == now.items[i].address + 1;
        if (is_word && is_moved_word(sign, m, was.items[i], now.items[i]))
            i++;
        else
            compare_byte(m, (wrong_byte){{was.items[i], now.items[i]}, .row = -1}, out);
    }
    LIST_FREE(was);
    LIST_FREE(now);
}

void symptom_list(const symptom *sign, const moment when[SIDES], wrong_list *out)
{
    const machine *const m[SIDES] = {history_visit(&sign->past[WAS], when[WAS]),
                                     history_visit(&sign->past[NOW], when[NOW])};
    out->count = 0;
    if (sign->old_value)
        compare_reads(sign, m, out);
    if (sign->on_screen && !out->count)
        compare_screens(sign, m, out);
}

static bool wrong_as_frame_begins(const symptom *sign, uint32_t frame)
{
    wrong_list wrong = {};
    symptom_list(sign, (moment[]){{.frame = frame}, {.frame = frame}}, &wrong);
    const bool any = wrong.count;
    LIST_FREE(wrong);
    return any;
}

bool symptom_first_frame(const symptom *sign, uint32_t *frame)
{
    const uint32_t spacing = sign->past[NOW].spacing;
    uint32_t wrong = MIN(sign->when[WAS].frame, sign->when[NOW].frame);
    if (!wrong || !wrong_as_frame_begins(sign, wrong))
        return false;
    uint32_t right = (wrong - 1) / spacing * spacing;
    while (right && wrong_as_frame_begins(sign, right)) {
        wrong = right;
        right -= spacing;
    }
    for (uint32_t next = right + 1; next < wrong; next++)
        if (!wrong_as_frame_begins(sign, next))
            right = next;
    *frame = right;
    return true;
}
