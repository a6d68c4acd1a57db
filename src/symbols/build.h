/* Filling a symbol table: for the readers of each toolchain's output. */
#ifndef ZXGOLD_SYMBOLS_BUILD_H
#define ZXGOLD_SYMBOLS_BUILD_H

#include "symbols/symbols.h"

void symbols_add(symbol_table *table, const char *name, place where, symbol_kind kind);

/* The number of a source file, which is added if it is new. */
uint32_t symbols_add_file(symbol_table *table, const char *shown, const char *path);

/* Sorts what was added and drops repeats. Look-ups need this. */
void symbols_index(symbol_table *table);

/* Cuts the next line off `*rest`, in place and without its CR or LF; nullptr after the last. */
char *symbols_cut_line(char **rest);

#endif
