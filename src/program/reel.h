/* Putting a Spectrum tape together, as SAVE would. For program.c. */
#ifndef ZXGOLD_PROGRAM_REEL_H
#define ZXGOLD_PROGRAM_REEL_H

#include "machine/tape.h"
#include "program/tools.h"

/* Add a header named after the file's stem, and the data. BASIC runs from its first line. */
void reel_add_basic(tape *reel, const char *path, const buffer *lines);
void reel_add_code(tape *reel, const char *path, const code_piece *code);

/* Moves all of `more` to the end of `reel`. */
void reel_join(tape *reel, tape *more);

/* Whether LOAD "" may find something: a BASIC program, or pulses that could be one. */
bool reel_has_basic(const tape *reel);

/* Whether the code lies in this Spectrum's RAM. */
bool reel_code_fits(uint32_t org, size_t size, const machine_model *model, diag *err);

/* Makes a tape without BASIC start at `entry`, or if that is negative at its first CODE block
   that is no picture. Nothing but code gives PROGRAM_CODE in `out` and leaves the tape empty;
   otherwise a loader is put in front. */
bool reel_make_runnable(tape *reel, program *out, int32_t entry, const machine_model *model,
                        diag *err);

#endif
