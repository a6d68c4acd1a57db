/* Breakpoints and watches. */
#include <string.h>

#include "base/number.h"
#include "debug/session.h"

static bool resolve(debugger *self, const point_request *request, bool is_new, stop_point *out)
{
    const machine *m = debugger_machine(self);
    const expr_scope scope = track_scope(self->shown);
    bool is_fixed;
    *out = (stop_point){.number = request->number, .size = request->size};
    if (!words_place(self, request->where, &out->where, &is_fixed))
        return false;
    if (request->size && out->where.bank == BANK_ANY && m->model->paged)
        out->where.bank = (int8_t)(is_new ? machine_bank(m) : request->first_place.bank);
    if (!is_fixed && !is_new)
        out->where = request->first_place;
    if (request->size && machine_locate_ram(m, out->where) < 0)
        return diag_fail(self->err, "$%04X is not in RAM", out->where.address);
    if (request->condition)
        out->condition = expr_compile_check(request->condition, &scope, self->err);
    return !request->condition || out->condition;
}

static void show_point(const debugger *self, const stop_point *point)
{
    buffer *out = self->out;
    buffer_printf(out, "%s %u at ", point->size ? "Watch" : "Breakpoint", point->number);
    show_place(self, point->where, !point->size);
    if (point->size > 1)
        buffer_printf(out, ", %u bytes", point->size);
    if (point->condition)
        buffer_printf(out, " if %s", expr_text(point->condition));
    buffer_puts(out, "\n");
}

static bool add_point(debugger *self, char *where, char *condition, uint32_t size)
{
    point_request request = {
        .number = self->points_made + 1, .where = where, .condition = condition, .size = size};
    stop_point point;
    if (!resolve(self, &request, true, &point))
        return false;
    request.where = mem_string(where);
    request.condition = condition ? mem_string(condition) : nullptr;
    request.first_place = point.where;
    self->points_made++;
    *LIST_PUSH(self->requests) = request;
    *LIST_PUSH(self->points) = point;
    show_point(self, &point);
    return true;
}

bool command_break(debugger *self, char *text)
{
    char *condition = words_split(text, "if");
    return add_point(self, text, condition, 0);
}

/* People write a watch as they would in a scenario: peek(lives), word(score). */
static char *unwrap_read(char *text, int64_t *size)
{
    enum { OPENING = sizeof "peek(" - 1 };
    const bool is_word = strncmp(text, "word(", OPENING) == 0;
    const size_t length = strlen(text);
    if ((!is_word && strncmp(text, "peek(", OPENING) != 0) ||
        strchr(text, ')') != text + length - 1)
        return text;
    *size = 1 + is_word;
    text[length - 1] = '\0';
    return text + OPENING;
}

bool command_watch(debugger *self, char *text)
{
    char *condition = words_split(text, "if");
    const char *count = words_cut_count(text);
    int64_t size = 1;
    char *where = *count ? text : unwrap_read(text, &size);
    return words_count(self, count, 1, ADDRESS_SPACE, &size) &&
           add_point(self, where, condition, (uint32_t)size);
}

bool command_points(debugger *self)
{
    for (size_t i = 0; i < self->points.count; i++)
        show_point(self, &self->points.items[i]);
    if (!self->points.count)
        buffer_puts(self->out, "There are no breakpoints or watches\n");
    return true;
}

static void clear_points(debugger *self)
{
    for (size_t i = 0; i < self->points.count; i++)
        expr_free(self->points.items[i].condition);
    LIST_FREE(self->points);
}

void points_resolve(debugger *self)
{
    clear_points(self);
    for (size_t i = 0; i < self->requests.count; i++) {
        stop_point point;
        if (resolve(self, &self->requests.items[i], false, &point))
            *LIST_PUSH(self->points) = point;
        else
            buffer_printf(self->out, "Number %u is off in this build: %s\n", point.number,
                          self->err->text);
    }
}

/* All of them if `number` is 0. Gives how many. */
static size_t drop_requests(debugger *self, int64_t number)
{
    const size_t count = self->requests.count;
    self->requests.count = 0;
    for (size_t i = 0; i < count; i++) {
        const point_request request = self->requests.items[i];
        if (number && request.number != number) {
            self->requests.items[self->requests.count++] = request;
        } else {
            free(request.where);
            free(request.condition);
        }
    }
    return count - self->requests.count;
}

bool command_delete(debugger *self, char *text)
{
    int64_t number = 0;
    const bool all = strcasecmp(text, "all") == 0;
    if (all)
        drop_requests(self, 0);
    else if (!number_parse(text, &number) || !number || !drop_requests(self, number))
        return diag_fail(self->err, "there is no number %.100s; \"points\" lists them", text);
    points_resolve(self);
    return true;
}

void points_free(debugger *self)
{
    clear_points(self);
    drop_requests(self, 0);
    LIST_FREE(self->requests);
}
