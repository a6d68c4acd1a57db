/* `pasmo -d` says what it does, in order, but not on which line. So a cursor goes through the
   source in step with it: into macros, round repeats and past the branches not taken. */
#include "symbols/source.h"

#include <string.h>

#include "symbols/build.h"

typedef struct {
    uint32_t opener; /* the MACRO or repeat whose body the cursor is in */
    uint32_t resume;
} body;

typedef struct {
    char *name;
    uint32_t opener;
} macro;

typedef struct {
    symbol_table *table;
    const assembly_source *source;
    uint32_t cursor; /* the next entry that has not had its turn */
    LIST(body) bodies;
    LIST(macro) macros;
    const char *last_label;
    const char *procedure; /* the label before the latest PROC */
    uint16_t address;
    bool has_org;
    listing_summary summary;
} follower;

static const source_entry *entry_at(const follower *in, uint32_t index)
{
    return &in->source->entries.items[MIN(index, in->source->entries.count - 1)];
}

static uint32_t past_body(const follower *in, uint32_t opener)
{
    return MIN(entry_at(in, opener)->closed_by, UINT32_MAX - 1) + 1;
}

static const body *current_repeat(const follower *in)
{
    const body *top = in->bodies.count ? &in->bodies.items[in->bodies.count - 1] : nullptr;
    return top && entry_at(in, top->opener)->role == ROLE_REPEAT ? top : nullptr;
}

/* The next entry that does anything, going round a repeat at its end. */
static uint32_t next_active(const follower *in, uint32_t at)
{
    const body *repeat = current_repeat(in);
    for (; at < in->source->entries.count; at++) {
        if (repeat && at == entry_at(in, repeat->opener)->closed_by) {
            at = repeat->opener;
            repeat = nullptr;
        } else if (entry_at(in, at)->role != ROLE_NONE) {
            break;
        }
    }
    return at;
}

/* Moves past the next entry with this role, and gives its index. Should a macro's argument have
   made a line into something else, a few stray statements are passed, or else the cursor waits
   where it is, so that the mistake ends at the next directive. */
static uint32_t take(follower *in, source_role role)
{
    enum { MOST_STRAYS = 16 };
    uint32_t at = next_active(in, in->cursor);
    for (int strays = 0; strays < MOST_STRAYS && at < in->source->entries.count; strays++) {
        source_role found = entry_at(in, at)->role;
        if (found == ROLE_ARGUMENT)
            found = ROLE_STATEMENT;
        if (found == role) {
            in->cursor = at + 1;
            return at;
        }
        if (found != ROLE_STATEMENT)
            break;
        at = next_active(in, at + 1);
    }
    return in->cursor - (in->cursor > 0);
}

/* A label that is not written before the next lone parameter is what that parameter stands for. */
static void follow_label(follower *in, const char *name)
{
    symbols_add(in->table, name, place_at(in->address), SYMBOL_LABEL);
    in->last_label = name;
    if (in->bodies.count == 0)
        return;
    const uint32_t next = next_active(in, in->cursor);
    const source_entry *entry = entry_at(in, next);
    const uint32_t from = MIN(entry_at(in, in->cursor)->offset, entry->offset);
    if (entry->role == ROLE_ARGUMENT &&
        !memmem(in->source->text.data + from, entry->offset - from, name, strlen(name)))
        in->cursor = next + 1;
}

/* A PROC's own label is "procedure.name". A macro's has none, as each use would repeat it. */
static void follow_local_label(follower *in, const char *name)
{
    if (in->bodies.count || !in->procedure)
        return;
    char *full_name = mem_format("%s.%s", in->procedure, name);
    symbols_add(in->table, full_name, place_at(in->address), SYMBOL_LABEL);
    free(full_name);
}

static void add_bytes(follower *in, uint32_t index, size_t size, bool is_data)
{
    const source_entry *entry = entry_at(in, index);
    if (size)
        *LIST_PUSH(in->table->lines) =
            (source_line){place_at(in->address), (uint16_t)size, is_data, entry->file, entry->line};
    in->address = (uint16_t)(in->address + size);
}

/* What follows `prefix` in `text`, or nullptr if it does not start so. */
static char *behind(char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : nullptr;
}

static size_t hex_digits(const char *text)
{
    return strspn(text, "0123456789ABCDEF");
}

static uint16_t hex_value(const char *text)
{
    return (uint16_t)strtoul(text, nullptr, 16);
}

/* "8000:3E03<tab>LD A, 03", a further row of the same bytes, a label, or END. */
static void follow_addressed(follower *in, char *line)
{
    char *bytes = strchr(line, ':') + 1;
    const size_t size = hex_digits(bytes) / 2;
    char *what = bytes + size * 2 + strspn(bytes + size * 2, "\t");
    in->address = hex_value(line);
    if (size && *what) {
        add_bytes(in, take(in, ROLE_STATEMENT), size, behind(what, "DEF") != nullptr);
    } else if (size && in->table->lines.count) {
        source_line *last = &in->table->lines.items[in->table->lines.count - 1];
        last->size = (uint16_t)(last->size + size);
        in->address = (uint16_t)(in->address + size);
    } else if (behind(what, "label ")) {
        follow_label(in, behind(what, "label "));
    } else if (behind(what, "local label ")) {
        follow_local_label(in, behind(what, "local label "));
    } else if (behind(what, "END ")) {
        in->summary.has_end = true;
        in->summary.entry = hex_value(behind(what, "END "));
    }
}

static void follow_branch(follower *in, source_role role, const char *outcome)
{
    const uint32_t opener = take(in, role);
    if (strcmp(outcome, "(false)") == 0 && entry_at(in, opener)->role == role)
        in->cursor = entry_at(in, opener)->closed_by;
}

static void enter_body(follower *in, uint32_t opener, uint32_t resume)
{
    *LIST_PUSH(in->bodies) = (body){opener, resume};
    in->cursor = opener + 1;
}

static void leave_body(follower *in)
{
    if (in->bodies.count)
        in->cursor = in->bodies.items[--in->bodies.count].resume;
}

static void follow_directive(follower *in, char *what)
{
    if (behind(what, "ORG ")) {
        in->address = hex_value(behind(what, "ORG "));
        if (!in->has_org)
            in->summary.entry = in->address;
        in->has_org = true;
    } else if (strcmp(what, "PROC") == 0) {
        in->procedure = in->last_label;
    } else if (behind(what, "IF")) {
        follow_branch(in, ROLE_IF, strchrnul(what, '('));
    } else if (behind(what, "ELSE")) {
        follow_branch(in, ROLE_ELSE, strchrnul(what, '('));
    } else if (behind(what, "ENDIF")) {
        take(in, ROLE_ENDIF);
    } else if (strcmp(what, "REPT 0") == 0) {
        in->cursor = past_body(in, take(in, ROLE_REPEAT));
    } else if (behind(what, "REPT") || behind(what, "IRP")) {
        const uint32_t opener = take(in, ROLE_REPEAT);
        enter_body(in, opener, past_body(in, opener));
    } else if ((behind(what, "ENDM") || behind(what, "EXITM")) && current_repeat(in)) {
        leave_body(in);
    } else if (behind(what, "INCBIN")) {
        const uint32_t index = take(in, ROLE_INCBIN);
        add_bytes(in, index, entry_at(in, index)->binary_size, true);
    } else if (behind(what, "DEF")) { /* of no bytes */
        take(in, ROLE_STATEMENT);
    }
}

static void expand_macro(follower *in, const char *name)
{
    const uint32_t use = take(in, ROLE_STATEMENT);
    size_t i = in->macros.count;
    while (i > 0 && strcmp(in->macros.items[i - 1].name, name) != 0)
        i--;
    enter_body(in, i ? in->macros.items[i - 1].opener : use, in->cursor);
}

/* "name<tab>EQU 0003". */
static void follow_equate(follower *in, char *line)
{
    char *gap = line + strcspn(line, " \t");
    const char *digits = behind(gap + strspn(gap, " \t"), "EQU ");
    if (!digits || !hex_digits(digits) || digits[hex_digits(digits)] != '\0')
        return;
    *gap = '\0';
    symbols_add(in->table, line, place_at(hex_value(digits)), SYMBOL_CONSTANT);
}

static void follow_line(follower *in, char *line)
{
    if (hex_digits(line) == 4 && line[4] == ':') {
        follow_addressed(in, line);
    } else if (*line == '\t') {
        follow_directive(in, line + strspn(line, "\t"));
    } else if (behind(line, "Defining MACRO ")) {
        const uint32_t opener = take(in, ROLE_MACRO);
        *LIST_PUSH(in->macros) = (macro){behind(line, "Defining MACRO "), opener};
        in->cursor = past_body(in, opener);
    } else if (behind(line, "Expanding MACRO ")) {
        expand_macro(in, behind(line, "Expanding MACRO "));
    } else if (behind(line, "End of MACRO ")) {
        leave_body(in);
    } else if (behind(line, "Emiting raw binary from ")) {
        in->summary.first = hex_value(behind(line, "Emiting raw binary from "));
    } else {
        follow_equate(in, line);
    }
}

listing_summary listing_follow(symbol_table *table, const assembly_source *source, char *listing)
{
    follower in = {.table = table, .source = source};
    for (char *line = symbols_cut_line(&listing); line; line = symbols_cut_line(&listing))
        follow_line(&in, line);
    LIST_FREE(in.bodies);
    LIST_FREE(in.macros);
    symbols_index(table);
    return in.summary;
}
