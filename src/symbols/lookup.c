/* From names to places and back. */
#include "symbols/symbols.h"

#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "base/suggest.h"

enum {
    RAM_START = 0x4000,
    SMALLEST_NAMED_ADDRESS = 0x100, /* below it, a value is far more often a count or a colour */
    LABEL_REACH = 1024,             /* how far a label serves where its extent is not known */
    LINE_REACH = 256,               /* the same for a line */
};

static const symbol *named(const symbol_table *table, size_t position)
{
    return &table->symbols.items[table->by_name.items[position]];
}

/* The first position whose name is not before `name`, ignoring case. */
static size_t first_named(const symbol_table *table, const char *name)
{
    size_t low = 0;
    size_t high = table->by_name.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcasecmp(named(table, middle)->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds the symbols of that name to `found` and then to `rival`. */
static void collect(const symbol_table *table, const char *name, bool any_case,
                    const symbol **found, const symbol **rival)
{
    for (size_t i = first_named(table, name); i < table->by_name.count && !*rival; i++) {
        const symbol *entry = named(table, i);
        if (strcasecmp(entry->name, name) != 0)
            return;
        if (any_case || strcmp(entry->name, name) == 0)
            *(*found ? rival : found) = entry;
    }
}

static const symbol *find_best(const symbol_table *table, const char *name, const symbol **rival)
{
    const symbol *found = nullptr;
    collect(table, name, false, &found, rival);
    if (found)
        return found;
    char *c_name = mem_format("_%s", name);
    collect(table, c_name, false, &found, rival);
    if (!found) {
        collect(table, name, true, &found, rival);
        collect(table, c_name, true, &found, rival);
    }
    free(c_name);
    return found;
}

const symbol *symbols_match(const symbol_table *table, const char *name)
{
    const symbol *rival = nullptr;
    return find_best(table, name, &rival);
}

static void explain_absence(const symbol_table *table, const char *name, diag *err)
{
    suggestion search = suggest_for(name);
    for (size_t i = 0; i < table->by_name.count; i++)
        suggest_offer(&search, named(table, i)->name);
    diag_set(err, "unknown symbol \"%s\"%s", name,
             table->symbols.count ? suggest_phrase(&search).text : "; no symbols are loaded");
}

const symbol *symbols_find(const symbol_table *table, const char *name, diag *err)
{
    const symbol *rival = nullptr;
    const symbol *found = find_best(table, name, &rival);
    if (!found)
        explain_absence(table, name, err);
    else if (!rival)
        return found;
    else if (strcmp(found->name, rival->name) != 0)
        diag_set(err, "\"%s\" may be the symbol \"%s\" or \"%s\"; write it exactly", name,
                 found->name, rival->name);
    else if (found->where.address == rival->where.address)
        diag_set(err, "the symbol \"%s\" is in both bank %d and bank %d; rename one", found->name,
                 rival->where.bank, found->where.bank);
    else
        diag_set(err,
                 "the symbol \"%s\" is both $%04X and $%04X: two files or modules disagree; "
                 "rename one, or use the address",
                 found->name, found->where.address, rival->where.address);
    return nullptr;
}

/* How many of the items, which are sorted by the place at `offset` in each, lie up to `address`. */
static size_t count_up_to(const void *items, size_t count, size_t size, size_t offset,
                          uint16_t address)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        const place *where = (const void *)((const char *)items + middle * size + offset);
        if (where->address <= address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define COUNT_UP_TO(list, type, address)                                                           \
    count_up_to((list).items, (list).count, sizeof(type), offsetof(type, where), address)

static bool may_share_bank(place left, place right)
{
    return left.bank == right.bank || left.bank == BANK_ANY || right.bank == BANK_ANY;
}

/* A line of unknown size stops short of the next label, which may start code that has no lines. */
static bool covers(const symbol_table *table, const source_line *line, place where)
{
    const int distance = where.address - line->where.address;
    if (line->size || distance >= LINE_REACH)
        return distance < line->size;
    for (size_t i = COUNT_UP_TO(table->symbols, symbol, where.address); i > 0; i--) {
        const symbol *entry = &table->symbols.items[i - 1];
        if (entry->where.address <= line->where.address)
            break;
        if (entry->kind == SYMBOL_LABEL && may_share_bank(entry->where, where))
            return false;
    }
    return true;
}

const source_line *symbols_line(const symbol_table *table, place where)
{
    for (size_t i = COUNT_UP_TO(table->lines, source_line, where.address); i > 0; i--) {
        const source_line *line = &table->lines.items[i - 1];
        if (may_share_bank(line->where, where))
            return covers(table, line, where) ? line : nullptr;
    }
    return nullptr;
}

/* Whether the address is known to hold a byte of the program. */
static bool is_assembled(const symbol_table *table, place where)
{
    const source_line *line = symbols_line(table, where);
    return line && line->size;
}

static bool serves(const symbol_table *table, const symbol *entry, place where)
{
    const int distance = where.address - entry->where.address;
    if (distance == 0)
        return entry->kind == SYMBOL_LABEL || where.address >= SMALLEST_NAMED_ADDRESS;
    if (entry->where.address < RAM_START)
        return entry->kind == SYMBOL_LABEL && where.address < RAM_START && distance < LABEL_REACH;
    if (is_assembled(table, entry->where))
        return is_assembled(table, where);
    return distance < LABEL_REACH;
}

const symbol *symbols_nearest(const symbol_table *table, place where)
{
    const symbol *best = nullptr;
    for (size_t i = COUNT_UP_TO(table->symbols, symbol, where.address); i > 0; i--) {
        const symbol *entry = &table->symbols.items[i - 1];
        if (best && entry->where.address != best->where.address)
            break;
        /* A constant can name a variable or a ROM routine, but never a part of the program. */
        if (may_share_bank(entry->where, where) &&
            (entry->kind != SYMBOL_CONSTANT ||
             (entry->where.address == where.address && !symbols_line(table, where))))
            best = entry;
    }
    return best && serves(table, best, where) ? best : nullptr;
}

void symbols_describe(buffer *out, const symbol_table *table, place where, bool with_line)
{
    const symbol *label = symbols_nearest(table, where);
    if (!label && where.bank > 0)
        buffer_printf(out, "$%02X%04X", where.bank, where.address);
    else if (!label)
        buffer_printf(out, "$%04X", where.address);
    else if (label->where.address == where.address)
        buffer_puts(out, label->name);
    else
        buffer_printf(out, "%s+%d", label->name, where.address - label->where.address);
    const source_line *line = with_line ? symbols_line(table, where) : nullptr;
    if (line)
        buffer_printf(out, " (%s:%u)", table->files.items[line->file], line->line);
}
