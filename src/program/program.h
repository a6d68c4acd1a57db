/* From the files that a user names to the bytes that a machine loads. */
#ifndef ZXGOLD_PROGRAM_PROGRAM_H
#define ZXGOLD_PROGRAM_PROGRAM_H

#include "machine/model.h"
#include "symbols/symbols.h"

typedef struct {
    char *name, *value; /* the value as decimal text */
} program_define;

typedef struct {
    char *path;
    bool has_org;
    uint16_t org;
    LIST(program_define) defines;
} program_item;

typedef LIST(program_item) program_recipe;

void program_recipe_free(program_recipe *recipe);

/* Recordings store these numbers. */
typedef enum {
    PROGRAM_CODE = 0, /* bytes for `org`, to be started at `entry` as by RANDOMIZE USR */
    PROGRAM_TAP = 1,
    PROGRAM_TZX = 2,
    PROGRAM_PZX = 3,
    PROGRAM_SNA = 4,
    PROGRAM_Z80 = 5,
    PROGRAM_SZX = 6,
    PROGRAM_RZX = 7,
    PROGRAM_P = 8, /* ZX81 memory from $4009 up to E_LINE */
    PROGRAM_KINDS,
} program_kind;

/* The bytes do not depend on the host, or on where the project lies. */
typedef struct {
    program_kind kind;
    uint16_t org, entry; /* PROGRAM_CODE only; otherwise 0 */
    buffer bytes;
} program;

/* The machine that the files ask for: a snapshot's own, the ZX81 for a .p, else the 48K.
   It assembles nothing. */
const machine_model *program_default_model(const program_recipe *recipe, diag *err);

/* Assembles, tokenises, joins and checks the items for this model, and adds the symbols and source
   lines of what it assembles. What it returns is sure to load. Code with no BASIC to load it (.asm,
   .bin, a tape of CODE blocks, or a list of those) is one PROGRAM_CODE that starts at the first END
   address; if it comes with a picture or other blocks, it is a tape with a loader made for it. */
bool program_build(program *out, symbol_table *symbols, const program_recipe *recipe,
                   const machine_model *model, diag *err);

bool program_equal(const program *left, const program *right);
void program_free(program *built);

#endif
