/* A command of the program: its options, its help and what it does. */
#ifndef ZXGOLD_CLI_COMMAND_H
#define ZXGOLD_CLI_COMMAND_H

#include <stdint.h>

#include "base/diag.h"
#include "base/mem.h"

enum { EXIT_PASSED = 0, EXIT_DIFFERS = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;  /* without the dashes; nullptr ends a list */
    const char *value; /* its name in the help, such as "FILE"; nullptr for a switch */
    const char *help;
} option_spec;

typedef struct {
    const char *name, *value;
} given_option;

typedef struct command command;

typedef struct {
    const command *of;
    LIST(given_option) options; /* in the order given, repeats included */
    LIST(const char *) operands;
} arguments;

struct command {
    const char *name;                  /* "test", or two words such as "trace show" */
    const char *operands;              /* for the help, such as "[PATH...]" */
    int least_operands, most_operands; /* -1 for no most */
    const char *summary;
    const option_spec *options;
    const char *example;
    int (*run)(const arguments *given); /* gives the exit status */
};

/* Parses the words after the command's name and runs it, or prints its help or a usage error. */
int command_run(const command *which, int count, char **words);

bool arguments_has(const arguments *given, const char *name);
const char *arguments_text(const arguments *given, const char *name); /* the last, or nullptr */

/* Leaves *value alone if the option is absent. */
bool arguments_number(const arguments *given, const char *name, int64_t least, int64_t most,
                      int64_t *value, diag *err);

/* "A-B", "A-" or just "A": an inclusive range within 0 to `most`. Leaves both alone if absent. */
bool arguments_range(const arguments *given, const char *name, int64_t most, int64_t *first,
                     int64_t *last, diag *err);

/* --jobs N; without it, as many as there are cores to run on. */
bool arguments_jobs(const arguments *given, unsigned *jobs, diag *err);

/* --shard K/N. Leaves both alone if it is absent. */
bool arguments_shard(const arguments *given, uint32_t *number, uint32_t *count, diag *err);

/* Prints the error, and gives EXIT_BAD_INPUT. */
int command_fail(const diag *err);

#endif
