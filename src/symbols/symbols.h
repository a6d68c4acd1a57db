/* The names and source lines of a program. All zeros is an empty table. */
#ifndef ZXGOLD_SYMBOLS_SYMBOLS_H
#define ZXGOLD_SYMBOLS_SYMBOLS_H

#include "base/buffer.h"
#include "base/diag.h"
#include "base/mem.h"
#include "base/reader.h"
#include "machine/place.h"

typedef enum {
    SYMBOL_UNKNOWN, /* the toolchain does not tell labels from constants */
    SYMBOL_LABEL,
    SYMBOL_CONSTANT,
} symbol_kind;

typedef struct {
    char *name;
    place where;
    symbol_kind kind;
} symbol;

typedef struct {
    place where;
    uint16_t size; /* bytes that the line made; 0 if the toolchain does not say */
    bool is_data;  /* known to be DB, DW, DS or the like */
    uint32_t file; /* in symbol_table.files */
    uint32_t line;
} source_line;

typedef struct {
    LIST(symbol) symbols;    /* by address */
    LIST(source_line) lines; /* by address */
    string_list files;       /* as reports show them: relative to the source or symbol file */
    string_list file_paths;  /* the same files as this process can open them; never stored */
    LIST(uint32_t) by_name;  /* places in `symbols`, sorted ignoring case */
} symbol_table;

/* Adds a symbol file of any known toolchain, recognised by its content. */
bool symbols_read_file(symbol_table *table, const char *path, diag *err);

/* By exact name, or else by the only name that differs just in case or in the leading underscore
   of a C name. The error suggests the nearest, or says that two files disagree. */
const symbol *symbols_find(const symbol_table *table, const char *name, diag *err);

/* A symbol that symbols_find would give or call ambiguous, or nullptr. A miss costs no more than a
   hit. */
const symbol *symbols_match(const symbol_table *table, const char *name);

/* The label that an address belongs to: the nearest at or before it, if it is plausibly near.
   nullptr if there is none. */
const symbol *symbols_nearest(const symbol_table *table, place where);

const source_line *symbols_line(const symbol_table *table, place where); /* or nullptr */

/* "score_right+3", or where no label serves "$8003", and "$03C000" in a bank other than 0; with
   `with_line`, " (game.asm:88)" follows if it is known. */
void symbols_describe(buffer *out, const symbol_table *table, place where, bool with_line);

/* For recordings. The bytes do not depend on where the project lies. */
void symbols_store(const symbol_table *table, buffer *out);
bool symbols_restore(symbol_table *table, reader *in);

void symbols_free(symbol_table *table);

#endif
