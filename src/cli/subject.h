/* What a command is pointed at: a scenario or a bare program, with the options that adjust it. */
#ifndef ZXGOLD_CLI_SUBJECT_H
#define ZXGOLD_CLI_SUBJECT_H

#include "cli/command.h"
#include "scenario/scenario.h"

/* clang-format off */
#define SUBJECT_OPTIONS \
    {"machine", "M", "48k, 16k, 48k-ntsc, 128k, zx81 or zx81-1k"}, \
    {"rom", "R", "A ROM file, or \"sinclair\" for the installed original"}, \
    {"symbols", "FILE", "A symbol file; may be repeated"}, \
    {"org", "ADDR", "Where a .bin goes"}, \
    {"define", "NAME[=N]", "A name for the assembler; may be repeated"}
/* clang-format on */

/* The first operand, which is a scenario if it ends in .json. Free `out` either way. */
bool subject_read(scenario *out, const arguments *given, diag *err);

#endif
