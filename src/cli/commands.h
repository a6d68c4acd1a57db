/* The commands, each defined in a file of its own. */
#ifndef ZXGOLD_CLI_COMMANDS_H
#define ZXGOLD_CLI_COMMANDS_H

#include "cli/command.h"

extern const command test_command;
extern const command accept_command;
extern const command merge_command;
extern const command run_command;
extern const command init_command;
extern const command trace_show_command;
extern const command trace_diff_command;
extern const command debug_command;
extern const command explore_command;

#endif
