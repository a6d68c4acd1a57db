#include "symbols/build.h"

#include <string.h>
#include <strings.h>

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

void symbols_add(symbol_table *table, const char *name, place where, symbol_kind kind)
{
    *LIST_PUSH(table->symbols) = (symbol){mem_string(name), where, kind};
}

uint32_t symbols_add_file(symbol_table *table, const char *shown, const char *path)
{
    /* Lines come grouped by file, so a short look back finds nearly every repeat; one that it
       misses only lists a file twice. */
    enum { LOOK_BACK = 1024 };
    const size_t count = table->files.count;
    for (size_t i = count; i > 0 && count - i < LOOK_BACK; i--)
        if (strcmp(table->file_paths.items[i - 1], path) == 0)
            return (uint32_t)i - 1;
    string_list_take(&table->files, mem_string(shown));
    string_list_take(&table->file_paths, mem_string(path));
    return (uint32_t)count;
}

char *symbols_cut_line(char **rest)
{
    char *line = strsep(rest, "\n");
    if (line)
        line[strcspn(line, "\r\x1A")] = '\0';
    return line;
}

static int compare_places(place left, place right)
{
    return left.address != right.address ? COMPARE(left.address, right.address)
                                         : COMPARE(left.bank, right.bank);
}

/* Of the names for one address, the lowest rank is the one to show: not a constant, a local
   or internal name, or one that marks the end of what came before. */
static int rank(const symbol *entry)
{
    static const int by_kind[] = {[SYMBOL_LABEL] = 0, [SYMBOL_UNKNOWN] = 2, [SYMBOL_CONSTANT] = 4};
    const size_t length = strlen(entry->name);
    const bool minor = strchr(entry->name, '.') || strncmp(entry->name, "__", 2) == 0 ||
                       (length > 3 && strcasecmp(entry->name + length - 3, "end") == 0);
    return by_kind[entry->kind] + minor;
}

static int by_name_then_place(const void *left_item, const void *right_item)
{
    const symbol *left = left_item;
    const symbol *right = right_item;
    int order = strcmp(left->name, right->name);
    if (!order)
        order = COMPARE(left->where.address, right->where.address);
    if (!order)
        order = COMPARE(right->where.bank, left->where.bank);
    return order ? order : COMPARE(right->kind != SYMBOL_UNKNOWN, left->kind != SYMBOL_UNKNOWN);
}

static int by_address(const void *left_item, const void *right_item)
{
    const symbol *left = left_item;
    const symbol *right = right_item;
    int order = COMPARE(left->where.address, right->where.address);
    if (!order)
        order = COMPARE(rank(left), rank(right));
    return order ? order : by_name_then_place(left, right);
}

static int indices_by_name(const void *left, const void *right, void *all)
{
    const symbol *symbols = all;
    const symbol *first = &symbols[*(const uint32_t *)left];
    const symbol *second = &symbols[*(const uint32_t *)right];
    const int order = strcasecmp(first->name, second->name);
    return order ? order : by_name_then_place(first, second);
}

/* Of the lines at one address, the last is found: one with a size, else the latest. */
static int lines_by_address(const void *left_item, const void *right_item)
{
    const source_line *left = left_item;
    const source_line *right = right_item;
    int order = compare_places(left->where, right->where);
    if (!order)
        order = COMPARE(left->size, right->size);
    if (!order)
        order = COMPARE(left->file, right->file);
    return order ? order : COMPARE(left->line, right->line);
}

/* Two files may give one name, and one of them may know more: its bank, or its kind. */
static void drop_repeated_symbols(symbol_table *table)
{
    symbol *all = table->symbols.items;
    qsort(all, table->symbols.count, sizeof *all, by_name_then_place);
    size_t kept = 1;
    for (size_t i = 1; i < table->symbols.count; i++) {
        const symbol *last = &all[kept - 1];
        if (strcmp(last->name, all[i].name) == 0 && last->where.address == all[i].where.address &&
            (all[i].where.bank == BANK_ANY || all[i].where.bank == last->where.bank))
            free(all[i].name);
        else
            all[kept++] = all[i];
    }
    table->symbols.count = kept;
}

static void index_lines(symbol_table *table)
{
    source_line *all = table->lines.items;
    qsort(all, table->lines.count, sizeof *all, lines_by_address);
    size_t kept = 1;
    for (size_t i = 1; i < table->lines.count; i++) {
        kept -= compare_places(all[kept - 1].where, all[i].where) == 0;
        all[kept++] = all[i];
    }
    table->lines.count = kept;
}

void symbols_index(symbol_table *table)
{
    if (table->lines.count)
        index_lines(table);
    if (!table->symbols.count)
        return;
    drop_repeated_symbols(table);
    qsort(table->symbols.items, table->symbols.count, sizeof(symbol), by_address);
    table->by_name.count = 0;
    for (uint32_t i = 0; i < table->symbols.count; i++)
        *LIST_PUSH(table->by_name) = i;
    qsort_r(table->by_name.items, table->by_name.count, sizeof(uint32_t), indices_by_name,
            table->symbols.items);
}

void symbols_free(symbol_table *table)
{
    for (size_t i = 0; i < table->symbols.count; i++)
        free(table->symbols.items[i].name);
    LIST_FREE(table->symbols);
    LIST_FREE(table->lines);
    LIST_FREE(table->by_name);
    string_list_free(&table->files);
    string_list_free(&table->file_paths);
}
