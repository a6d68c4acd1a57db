/* An assembly source in pasmo's syntax, with its included files read into place. */
#ifndef ZXGOLD_SYMBOLS_SOURCE_H
#define ZXGOLD_SYMBOLS_SOURCE_H

#include "symbols/symbols.h"

typedef enum {
    ROLE_NONE,      /* makes no bytes and steers nothing */
    ROLE_STATEMENT, /* an instruction, data, or the use of a macro */
    ROLE_ARGUMENT,  /* a parameter by itself, which may stand for a statement or for a label */
    ROLE_INCBIN,
    ROLE_IF,
    ROLE_ELSE,
    ROLE_ENDIF,
    ROLE_MACRO,
    ROLE_REPEAT, /* REPT or IRP */
    ROLE_ENDM,
} source_role;

typedef struct {
    source_role role;
    uint32_t file, line;  /* where the user wrote it; the file is in the symbol table */
    uint32_t offset;      /* in assembly_source.text */
    uint32_t closed_by;   /* the ELSE, ENDIF or ENDM that ends what it opens */
    uint32_t binary_size; /* of an INCBIN's file */
} source_entry;

typedef struct {
    buffer text; /* for pasmo: LF line ends, and file names as seen from the source's folder */
    LIST(source_entry) entries; /* one for each line of `text` */
    bool has_org;
} assembly_source;

/* Adds the files that it reads to `table`. Free the source either way. */
bool source_read(assembly_source *source, symbol_table *table, const char *path, diag *err);
/* Puts an ORG in front of it. */
void source_put_org(assembly_source *source, uint16_t org);

void source_free(assembly_source *source);

/* What the output of `pasmo -d` says of the program as a whole. */
typedef struct {
    bool has_end;   /* END gave an address */
    uint16_t entry; /* that address, or else the first ORG */
    uint16_t first; /* of the bytes that pasmo wrote */
} listing_summary;

/* Follows that output through the source, and adds the symbols and a line for every byte.
   It cuts `listing` up. */
listing_summary listing_follow(symbol_table *table, const assembly_source *source, char *listing);

#endif
