/* Lines of commands: edited and remembered on a terminal, or read as they come from a pipe. */
#ifndef ZXGOLD_CLI_PROMPT_H
#define ZXGOLD_CLI_PROMPT_H

#include <stddef.h>

#include "base/diag.h"

typedef struct prompt prompt;

/* Gives the words that Tab completes at the start of a line; nullptr past the last. */
typedef const char *prompt_words(size_t index);

/* nullptr on an error. */
prompt *prompt_open(const char *text, prompt_words *words, diag *err);
void prompt_close(prompt *self);

bool prompt_is_terminal(const prompt *self);

/* The next line, which holds until the next call; nullptr at the end. Ctrl-C gives a comment. */
const char *prompt_read(prompt *self);

#endif
