/* The symbol files of each toolchain. Every line shows by its own shape whose it is. */
#include "symbols/build.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"

enum { PAGED_START = 0xC000, BANKS = 8 };

typedef struct {
    symbol_table *table;
    const char *path;
    bool pages_are_banks; /* an .sld whose device is the 128K */
} symbol_file;

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && isblank((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

/* The next field, trimmed; empty after the last. */
static char *cut_field(char **rest, const char *separators)
{
    char *field = *rest;
    *rest += strcspn(field, separators);
    if (**rest)
        *(*rest)++ = '\0';
    return trim(field);
}

static char *cut_word(char **rest)
{
    *rest += strspn(*rest, " \t");
    return cut_field(rest, " \t");
}

static place banked(int64_t address, int64_t bank)
{
    const bool paged = (uint16_t)address >= PAGED_START && bank >= 0 && bank < BANKS;
    return (place){(uint16_t)address, (int8_t)(paged ? bank : BANK_ANY)};
}

static bool fits_16_bits(int64_t value)
{
    return value >= INT16_MIN && value <= UINT16_MAX;
}

/* Absolute names are those of the machine that built the program, so only their end is shown. */
static void add_line(symbol_file *file, place where, const char *source, const char *line_text)
{
    int64_t line;
    if (!*source || !number_scan(line_text, &line) || line <= 0 || line > UINT32_MAX)
        return;
    char *relative = path_beside(".", source);
    char *path = path_beside(file->path, source);
    const bool absolute = relative[0] == '/' || relative[1] == ':';
    const uint32_t number =
        symbols_add_file(file->table, absolute ? path_name(relative) : relative, path);
    *LIST_PUSH(file->table->lines) =
        (source_line){.where = where, .file = number, .line = (uint32_t)line};
    free(path);
    free(relative);
}

/* pasmo, z80asm and sjasmplus: "name EQU 08000H", "name: equ $8000", "name: EQU 0x00008000". */
static bool read_equate(symbol_file *file, char *rest)
{
    char *name = cut_word(&rest);
    int64_t value;
    if (strcasecmp(cut_word(&rest), "equ") != 0 || !number_parse(cut_word(&rest), &value))
        return false;
    name[strcspn(name, ":")] = '\0';
    /* pasmo lists its local labels under serial numbers. */
    if (*name && !isdigit((unsigned char)*name) && fits_16_bits(value))
        symbols_add(file->table, name, place_at((uint16_t)value), SYMBOL_UNKNOWN);
    return true;
}

/* z88dk: "name = $03C000 ; addr, scope, definition, module, section, file:line". */
static bool read_map_line(symbol_file *file, char *rest)
{
    const char *name = cut_field(&rest, "=");
    int64_t value;
    if (!*name || strpbrk(name, " \t") || !number_parse(cut_field(&rest, ";"), &value))
        return false;
    const char *type = cut_field(&rest, ",");
    if (strcmp(type, "const") == 0) {
        if (fits_16_bits(value))
            symbols_add(file->table, name, place_at((uint16_t)value), SYMBOL_CONSTANT);
        return true;
    }
    for (int skipped = 0; skipped < 3; skipped++)
        cut_field(&rest, ",");
    const bool in_bank_0 = strcasecmp(cut_field(&rest, ","), "BANK_0") == 0;
    const place where = banked(value, value > UINT16_MAX || in_bank_0 ? value >> 16 : BANK_ANY);

    /* A debug build marks each line with a label of its own, which is no name for a place. */
    if (strncmp(name, "__C_LINE_", 9) != 0 && strncmp(name, "__ASM_LINE_", 11) != 0)
        symbols_add(file->table, name, where, *type ? SYMBOL_LABEL : SYMBOL_UNKNOWN);

    /* "main.c:4", or "main.c::main::0::1:4" with the C scope. */
    char *source = cut_field(&rest, "");
    char *colon = strrchr(source, ':');
    if (colon) {
        char *scope = strstr(source, "::");
        *(scope ? scope : colon) = '\0';
        add_line(file, where, source, colon + 1);
    }
    return true;
}

/* SDCC's debug names: C$file$line$... is a C line, and Fmodule$name$... a static. */
static void read_sdcc_debug_name(symbol_file *file, char *name, place where)
{
    const char *type = cut_field(&name, "$");
    const char *subject = cut_field(&name, "$");
    if (strcmp(type, "C") == 0) {
        add_line(file, where, subject, cut_field(&name, "$"));
    } else if (type[0] == 'F' && *subject) {
        char *linker_name = mem_format("_%s", subject);
        symbols_add(file->table, linker_name, where, SYMBOL_LABEL);
        free(linker_name);
    }
}

/* SDCC: "DEF _main 0x8005". */
static bool read_noice_line(symbol_file *file, char *rest)
{
    cut_word(&rest);
    char *name = cut_word(&rest);
    int64_t value;
    if (!number_parse(cut_word(&rest), &value))
        return false;
    const place where = banked(value, value > UINT16_MAX ? value >> 16 : BANK_ANY);
    const bool of_area = strncmp(name, "s__", 3) == 0 || strncmp(name, "l__", 3) == 0;
    if (strchr(name, '$'))
        read_sdcc_debug_name(file, name, where);
    else if (name[0] != '.')
        symbols_add(file->table, name, where, of_area ? SYMBOL_CONSTANT : SYMBOL_LABEL);
    return true;
}

/* "module,label,local,+trait,..." stands for module.label.local. */
static void read_sld_label(symbol_file *file, char *data, place where)
{
    buffer name = {};
    for (int part = 0; part < 3; part++) {
        const char *word = cut_field(&data, ",");
        if (*word)
            buffer_printf(&name, "%s%s", name.size ? "." : "", word);
    }
    const char *traits = cut_field(&data, "");
    const bool constant = strstr(traits, "+equ") || strstr(traits, "+struct_def");
    if (name.size && !strstr(traits, "mod") && !strstr(traits, "+macro"))
        symbols_add(file->table, buffer_text(&name), constant ? place_at(where.address) : where,
                    constant ? SYMBOL_CONSTANT : SYMBOL_LABEL);
    buffer_free(&name);
}

/* sjasmplus: "file|line|macro's file|macro's line|page|value|type|data". */
static bool read_sld_line(symbol_file *file, char *rest)
{
    const char *source = cut_field(&rest, "|");
    const char *line = cut_field(&rest, "|");
    cut_field(&rest, "|");
    cut_field(&rest, "|");
    int64_t page;
    int64_t value;
    if (!number_parse(cut_field(&rest, "|"), &page) || !number_parse(cut_field(&rest, "|"), &value))
        return false;
    const char type = *cut_field(&rest, "|");
    char *data = cut_field(&rest, "");
    const place where = banked(value, file->pages_are_banks ? page : BANK_ANY);
    if (type == 'Z')
        file->pages_are_banks = strstr(data, "pages.size:16384,pages.count:8,") != nullptr;
    else if (type == 'T')
        add_line(file, where, source, line);
    else if (type == 'L' && fits_16_bits(value))
        read_sld_label(file, data, where);
    else if (type == 'F' && !isdigit((unsigned char)*data)) /* all that old versions write */
        symbols_add(file->table, data, where, SYMBOL_LABEL);
    else if (type == 'D' && fits_16_bits(value))
        symbols_add(file->table, data, place_at((uint16_t)value), SYMBOL_CONSTANT);
    return true;
}

static bool read_line(symbol_file *file, char *line)
{
    if (strncmp(line, "DEF ", 4) == 0 && strstr(line, " 0x") && !strcasestr(line, " equ "))
        return read_noice_line(file, line);
    const char mark = line[strcspn(line, "|=;")];
    if (mark == '|')
        return read_sld_line(file, line);
    return mark == '=' ? read_map_line(file, line) : read_equate(file, line);
}

bool symbols_read_file(symbol_table *table, const char *path, diag *err)
{
    buffer text = {};
    if (!file_read_text(path, LIMIT_PROGRAM_BYTES, &text, err)) {
        buffer_free(&text);
        return false;
    }
    symbol_file file = {.table = table, .path = path};
    size_t understood = 0;
    size_t others = 0;
    char *rest = (char *)text.data;
    for (char *line = symbols_cut_line(&rest); line; line = symbols_cut_line(&rest)) {
        line = trim(line);
        if (*line && *line != ';')
            ++*(read_line(&file, line) ? &understood : &others);
    }
    buffer_free(&text);
    symbols_index(table);
    if (others && !understood)
        return diag_fail(err,
                         "%s: no symbols in a known form; give the symbol file of pasmo or z80asm, "
                         "a .sym or .sld of sjasmplus, a .map of z88dk or a .noi of SDCC",
                         path);
    return true;
}
