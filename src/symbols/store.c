/* A symbol table as bytes. Addresses and line numbers are stored as steps, which pack well. */
#include "symbols/build.h"

enum { LAST_BANK = 7 };

static void store_place(buffer *out, place where, uint16_t *previous)
{
    buffer_varint(out, (uint16_t)(where.address - *previous));
    buffer_varint(out, (uint64_t)(where.bank - BANK_ANY));
    *previous = where.address;
}

static place restore_place(reader *in, uint16_t *previous)
{
    *previous = (uint16_t)(*previous + reader_bounded(in, UINT16_MAX));
    return (place){*previous, (int8_t)((int)reader_bounded(in, LAST_BANK - BANK_ANY) + BANK_ANY)};
}

void symbols_store(const symbol_table *table, buffer *out)
{
    buffer_varint(out, table->symbols.count);
    uint16_t address = 0;
    for (size_t i = 0; i < table->symbols.count; i++) {
        const symbol *entry = &table->symbols.items[i];
        buffer_string(out, entry->name);
        store_place(out, entry->where, &address);
        buffer_varint(out, entry->kind);
    }

    buffer_varint(out, table->files.count);
    for (size_t i = 0; i < table->files.count; i++)
        buffer_string(out, table->files.items[i]);

    buffer_varint(out, table->lines.count);
    address = 0;
    uint32_t number = 0;
    for (size_t i = 0; i < table->lines.count; i++) {
        const source_line *line = &table->lines.items[i];
        store_place(out, line->where, &address);
        buffer_varint(out, (uint64_t)line->size << 1 | line->is_data);
        buffer_varint(out, line->file);
        buffer_signed(out, (int64_t)line->line - number);
        number = line->line;
    }
}

static void restore_lines(symbol_table *table, reader *in, size_t first_file)
{
    uint16_t address = 0;
    uint32_t number = 0;
    for (uint64_t left = reader_bounded(in, reader_left(in)); left && !in->failed; left--) {
        const place where = restore_place(in, &address);
        const uint64_t extent = reader_bounded(in, UINT16_MAX * 2 + 1);
        const uint64_t file = first_file + reader_bounded(in, UINT32_MAX);
        number += (uint32_t)reader_signed(in);
        in->failed |= file >= table->files.count;
        if (!in->failed)
            *LIST_PUSH(table->lines) =
                (source_line){where, (uint16_t)(extent >> 1), extent & 1, (uint32_t)file, number};
    }
}

bool symbols_restore(symbol_table *table, reader *in)
{
    uint16_t address = 0;
    for (uint64_t left = reader_bounded(in, reader_left(in)); left && !in->failed; left--) {
        symbol *entry = LIST_PUSH(table->symbols);
        entry->name = reader_string(in);
        entry->where = restore_place(in, &address);
        entry->kind = (symbol_kind)reader_bounded(in, SYMBOL_CONSTANT);
    }

    /* The files of a stored build may have changed since, so they get no path. */
    const size_t first_file = table->files.count;
    for (uint64_t left = reader_bounded(in, reader_left(in)); left && !in->failed; left--) {
        string_list_take(&table->files, reader_string(in));
        string_list_take(&table->file_paths, mem_string(""));
    }
    restore_lines(table, in, first_file);
    symbols_index(table);
    return !in->failed;
}
