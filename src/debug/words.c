/* Reading the text of a command. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "debug/session.h"

static const char spaces[] = " \t\r\n";

static bool is_space(char character)
{
    return character && strchr(spaces, character);
}

char *words_trim(char *text)
{
    text += strspn(text, spaces);
    for (size_t length = strlen(text); length && is_space(text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

char *words_take(char **text)
{
    char *word = *text;
    char *end = word + strcspn(word, spaces);
    *text = end + strspn(end, spaces);
    *end = '\0';
    return word;
}

char *words_split(char *text, const char *keyword)
{
    const size_t length = strlen(keyword);
    for (char *at = strcasestr(text, keyword); at; at = strcasestr(at + 1, keyword)) {
        if (at > text && is_space(at[-1]) && (!at[length] || is_space(at[length]))) {
            *at = '\0';
            words_trim(text);
            return words_trim(at + length);
        }
    }
    return nullptr;
}

/* In an expression, an operator comes between any two operands. */
const char *words_cut_count(char *text)
{
    const char *after_for = words_split(text, "for");
    if (after_for)
        return after_for;
    char *word = text + strlen(text);
    while (word > text && !is_space(word[-1]) && word[-1] != ',')
        word--;
    char *end = word;
    while (end > text && (is_space(end[-1]) || end[-1] == ','))
        end--;
    if (end == text || !(isalnum((unsigned char)end[-1]) || strchr(")_'", end[-1])) ||
        !(isalnum((unsigned char)*word) || *word == '$') || strchr(word, ')'))
        return "";
    *end = '\0';
    return word;
}

char *words_unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool words_value(const debugger *self, const char *text, int64_t *value)
{
    const expr_scope scope = track_scope(self->shown);
    const machine *m = debugger_machine(self);
    expr *compiled = expr_compile(text, &scope, self->err);
    const bool ok = compiled && expr_eval(compiled, m, m->state.now.frame, value);
    if (compiled && !ok) {
        buffer why = {};
        expr_explain(&why, compiled, m, m->state.now.frame);
        diag_set(self->err, "%s", buffer_text(&why));
        buffer_free(&why);
    }
    expr_free(compiled);
    return ok;
}

bool words_count(const debugger *self, const char *text, int64_t least, int64_t most,
                 int64_t *value)
{
    if (!*text)
        return true;
    return words_value(self, text, value) &&
           ((*value >= least && *value <= most) ||
            diag_fail(self->err, "%" PRId64 " is outside %" PRId64 " to %" PRId64, *value, least,
                      most));
}

static bool is_file(const char *path, const char *name, size_t length)
{
    const size_t whole = strlen(path);
    return whole >= length && strncmp(path + whole - length, name, length) == 0 &&
           (whole == length || path[whole - length - 1] == '/');
}

/* A line that makes no code stands for the next that does. */
static bool find_line(const debugger *self, const char *name, size_t length, int64_t number,
                      place *out)
{
    const symbol_table *symbols = &self->shown->run->symbols;
    const source_line *best = nullptr;
    for (size_t i = 0; i < symbols->lines.count; i++) {
        const source_line *line = &symbols->lines.items[i];
        if (line->line >= number && (!best || line->line < best->line) &&
            is_file(symbols->files.items[line->file], name, length))
            best = line;
    }
    if (best)
        *out = best->where;
    return best || diag_fail(self->err, "no code is known at or after %.200s", name);
}

bool words_place(const debugger *self, const char *text, place *out, bool *is_fixed)
{
    const expr_scope scope = track_scope(self->shown);
    const char *colon = strrchr(text, ':');
    int64_t number;
    if (is_fixed)
        *is_fixed = true;
    if (colon && !strchr(text, '?') && number_parse(colon + 1, &number))
        return find_line(self, text, (size_t)(colon - text), number, out);
    if (expr_place(text, &scope, out, self->err))
        return true;
    if (is_fixed)
        *is_fixed = false;
    if (!*text)
        return diag_fail(self->err, "an address is missing");
    if (!words_count(self, text, 0, UINT16_MAX, &number))
        return false;
    *out = place_at((uint16_t)number);
    return true;
}
