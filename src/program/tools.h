/* The outside tools that turn sources into bytes. For program.c. */
#ifndef ZXGOLD_PROGRAM_TOOLS_H
#define ZXGOLD_PROGRAM_TOOLS_H

#include "program/program.h"

/* Bytes that belong at an address. */
typedef struct {
    buffer bytes;
    uint16_t org, entry;
    bool names_entry; /* by END; otherwise `entry` is just where it begins */
} code_piece;

/* By pasmo. Errors name the file and line. */
bool tools_assemble(code_piece *out, symbol_table *symbols, const program_item *item, diag *err);

/* By zmakebas: sets `out` to the program as it lies in memory. */
bool tools_tokenise(buffer *out, const char *path, diag *err);

#endif
