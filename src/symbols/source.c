#include "symbols/source.h"

#include <ctype.h>
#include <search.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "symbols/build.h"

typedef struct {
    assembly_source *source;
    symbol_table *table;
    const char *main_path;
    const char *current; /* the file being read, as seen from the folder of that one */
    void *macro_names;   /* a tsearch tree */
    LIST(uint32_t) open; /* the IFs, macros and repeats not yet closed */
    unsigned depth;
} source_reader;

typedef struct {
    const char *start;
    size_t length;
} word;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\f");
}

static word word_at(const char *text)
{
    word found = {skip_blanks(text), 0};
    for (const char *at = found.start; isalnum((unsigned char)*at) || (*at && strchr("_.?@$", *at));
         at++)
        found.length++;
    return found;
}

static const char *after(word text)
{
    return skip_blanks(text.start + text.length);
}

static bool is_line_end(const char *text)
{
    return *text == '\0' || *text == ';';
}

/* `list` is words with one space after each. */
static bool is_one_of(word text, const char *list)
{
    for (; *list; list += strcspn(list, " ") + 1)
        if (strncasecmp(list, text.start, text.length) == 0 && list[text.length] == ' ')
            return true;
    return false;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(left, right);
}

static bool is_macro(const source_reader *in, word text)
{
    char *name = mem_copy(text.start, text.length);
    const bool known = tfind(name, &in->macro_names, compare_names) != nullptr;
    free(name);
    return known;
}

static void note_macro(source_reader *in, word text)
{
    if (!is_macro(in, text))
        tsearch(mem_copy(text.start, text.length), &in->macro_names, compare_names);
}

static bool find_directive(word text, source_role *role)
{
    static const struct {
        const char *words;
        source_role role;
    } directives[] = {
        {"equ defl org end local proc endp public exitm include .shift .warning .error ",
         ROLE_NONE},
        {"incbin ", ROLE_INCBIN},
        {"if ifdef ifndef ", ROLE_IF},
        {"else ", ROLE_ELSE},
        {"endif ", ROLE_ENDIF},
        {"macro ", ROLE_MACRO},
        {"rept irp irpc ", ROLE_REPEAT},
        {"endm ", ROLE_ENDM},
    };
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (is_one_of(text, directives[i].words)) {
            *role = directives[i].role;
            return true;
        }
    }
    return false;
}

/* Any other word that stands alone is a label. */
static bool is_lone_statement(const source_reader *in, word text)
{
    return is_one_of(text, "ccf cpd cpdr cpi cpir cpl daa di ei exx halt ind indr ini inir ldd "
                           "lddr ldi ldir neg nop otdr otir outd outi ret reti retn rla rlca rld "
                           "rra rrca rrd scf ") ||
           is_macro(in, text);
}

/* Whether an open MACRO or IRP has the word on its first line. */
static bool is_parameter(const source_reader *in, word text)
{
    enum { MOST_SEARCHED = 8 };
    const assembly_source *source = in->source;
    for (size_t i = 0; i < MIN(in->open.count, MOST_SEARCHED); i++) {
        const source_entry *opener = &source->entries.items[in->open.items[i]];
        if (opener->role != ROLE_MACRO && opener->role != ROLE_REPEAT)
            continue;
        for (const char *at = buffer_text(&source->text) + opener->offset; !strchr(";\n", *at);) {
            const word named = word_at(at);
            if (named.length == text.length && memcmp(named.start, text.start, text.length) == 0)
                return true;
            at = MAX(named.start + named.length, at + 1);
        }
    }
    return false;
}

/* Gives the line's role, and its directive if it has one. */
static source_role classify(source_reader *in, const char *line, word *directive)
{
    const word first = word_at(line + strspn(line, "0123456789")); /* after any line number */
    const char *rest = after(first);
    const bool colon = *rest == ':';
    rest = skip_blanks(rest + colon);
    const word second = word_at(rest);
    source_role role;
    if (find_directive(first, &role)) {
        *directive = first;
        if (role == ROLE_MACRO)
            note_macro(in, second);
        return role;
    }
    if (find_directive(second, &role)) {
        *directive = second;
        if (role == ROLE_MACRO)
            note_macro(in, first);
        return role;
    }
    if (!is_line_end(rest) || (!colon && is_lone_statement(in, first)))
        return ROLE_STATEMENT;
    return !colon && first.length && is_parameter(in, first) ? ROLE_ARGUMENT : ROLE_NONE;
}

/* ENDM also ends the IFs left open in its body. */
static void pair_up(source_reader *in, source_role role, uint32_t index)
{
    const bool ends_branch = role == ROLE_ELSE || role == ROLE_ENDIF;
    while ((ends_branch || role == ROLE_ENDM) && in->open.count) {
        source_entry *opener = &in->source->entries.items[in->open.items[in->open.count - 1]];
        const bool is_branch = opener->role == ROLE_IF || opener->role == ROLE_ELSE;
        if (ends_branch && !is_branch)
            break;
        opener->closed_by = index;
        in->open.count--;
        if (is_branch == ends_branch)
            break;
    }
    if (role == ROLE_IF || role == ROLE_ELSE || role == ROLE_MACRO || role == ROLE_REPEAT)
        *LIST_PUSH(in->open) = index;
}

/* The file that follows INCLUDE or INCBIN, as seen from the main source's folder. That is where
   it is looked for first, as pasmo would, and then beside the file that names it. */
static char *named_file(const source_reader *in, const char *text)
{
    const bool quoted = *text == '"' || *text == '\'';
    const char *ends = *text == '"' ? "\"" : "'";
    char *written = mem_copy(text + quoted, strcspn(text + quoted, quoted ? ends : " \t;"));
    char *choices[] = {path_beside(".", written), path_beside(in->current, written)};
    bool exists[2];
    for (int i = 0; i < 2; i++) {
        char *path = path_beside(in->main_path, choices[i]);
        exists[i] = file_exists(path);
        free(path);
    }
    const bool beside = !exists[0] && exists[1];
    free(written);
    free(choices[!beside]);
    return choices[beside];
}

static void add_binary(source_reader *in, source_entry *entry, const char *name)
{
    char *path = path_beside(in->main_path, name);
    struct stat status;
    if (stat(path, &status) == 0)
        entry->binary_size = (uint32_t)MIN(status.st_size, UINT16_MAX);
    free(path);
    buffer_printf(&in->source->text, "INCBIN \"%s\"", name);
}

static bool read_file(source_reader *in, const char *name, const char *path, diag *err);

static bool read_line(source_reader *in, const char *line, uint32_t file, uint32_t number,
                      diag *err)
{
    assembly_source *source = in->source;
    word directive = {line, 0};
    const source_role role = classify(in, line, &directive);
    pair_up(in, role, (uint32_t)source->entries.count);
    source_entry *entry = LIST_PUSH(source->entries);
    *entry = (source_entry){role, file, number, (uint32_t)source->text.size, UINT32_MAX, 0};
    source->has_org |= is_one_of(directive, "org ");
    if (!is_one_of(directive, "include incbin ")) {
        /* "name EQU $" is a label, and is passed on as one so that pasmo lists it as one. */
        const char *operand = after(directive);
        const bool is_label = is_one_of(directive, "equ ") && *operand == '$' &&
                              is_line_end(skip_blanks(operand + 1));
        buffer_append(&source->text, line,
                      is_label ? (size_t)(directive.start - line) : strlen(line));
        buffer_puts(&source->text, "\n");
        return true;
    }

    buffer_append(&source->text, line, (size_t)(directive.start - line));
    char *name = named_file(in, after(directive));
    if (role == ROLE_INCBIN)
        add_binary(in, entry, name);
    buffer_puts(&source->text, "\n");
    char *path = path_beside(in->main_path, name);
    const bool ok = role == ROLE_INCBIN || read_file(in, name, path, err);
    free(path);
    free(name);
    return ok;
}

static bool read_file(source_reader *in, const char *name, const char *path, diag *err)
{
    if (in->depth == LIMIT_INCLUDE_DEPTH)
        return diag_fail(err,
                         "%s: includes nest deeper than the limit of %d; does it include itself?",
                         path, LIMIT_INCLUDE_DEPTH);
    buffer text = {};
    bool ok = file_read_text(path, LIMIT_PROGRAM_BYTES, &text, err);
    const uint32_t file = symbols_add_file(in->table, name, path);
    char *rest = (char *)text.data;
    in->depth++;
    for (uint32_t number = 1; ok && rest; number++) {
        in->current = name;
        ok = read_line(in, symbols_cut_line(&rest), file, number, err);
        if (!ok && in->depth == 1)
            diag_add_context(err, "%s:%u", path, number);
        if (ok && (in->source->text.size > LIMIT_PROGRAM_BYTES ||
                   in->source->entries.count > LIMIT_SOURCE_LINES))
            ok = diag_fail(err, "%s: with its includes, past the limit of %d KB or %d lines", path,
                           LIMIT_PROGRAM_BYTES >> 10, LIMIT_SOURCE_LINES);
    }
    in->depth--;
    buffer_free(&text);
    return ok;
}

bool source_read(assembly_source *source, symbol_table *table, const char *path, diag *err)
{
    *source = (assembly_source){};
    source_reader in = {.source = source, .table = table, .main_path = path};
    const bool ok = read_file(&in, path_name(path), path, err);
    tdestroy(in.macro_names, free);
    LIST_FREE(in.open);
    return ok;
}

void source_put_org(assembly_source *source, uint16_t org)
{
    buffer text = {};
    buffer_printf(&text, " ORG %u\n", org);
    *LIST_PUSH(source->entries) = (source_entry){};
    source_entry *entries = source->entries.items;
    for (size_t i = source->entries.count - 1; i > 0; i--) {
        entries[i] = entries[i - 1];
        entries[i].offset += (uint32_t)text.size;
        entries[i].closed_by += entries[i].closed_by != UINT32_MAX;
    }
    entries[0].role = ROLE_NONE;
    buffer_append(&text, source->text.data, source->text.size);
    buffer_free(&source->text);
    source->text = text;
}

void source_free(assembly_source *source)
{
    buffer_free(&source->text);
    LIST_FREE(source->entries);
}
