/* The debugger: a scenario's run, to be walked through in both directions by lines of text. */
#ifndef ZXGOLD_DEBUG_DEBUGGER_H
#define ZXGOLD_DEBUG_DEBUGGER_H

#include <signal.h>

#include "scenario/scenario.h"

typedef struct debugger debugger;

typedef struct {
    bool colour;
    unsigned columns; /* of the terminal */
} debug_terminal;

typedef enum {
    DEBUG_DONE,
    DEBUG_MOVED,   /* and the same line could well be given again */
    DEBUG_MISTAKE, /* see the error; nothing has changed */
    DEBUG_QUIT,
} debug_outcome;

/* Plays the scenario on its first machine, and is then at the start of frame 0. nullptr on an
   error. It borrows `file`, and `interrupted`, which cuts the present command short when it is set.
 */
debugger *debugger_open(const scenario *file, const volatile sig_atomic_t *interrupted, diag *err);
void debugger_close(debugger *self);

/* What the scenario is, and where it fails. */
void debugger_greet(const debugger *self, buffer *out);

debug_outcome debugger_command(debugger *self, const char *line, debug_terminal terminal,
                               buffer *out, diag *err);

const machine *debugger_machine(const debugger *self); /* at the present moment */
const char *debugger_command_name(size_t index);       /* nullptr past the last */

#endif
