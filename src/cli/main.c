/* Finds the command, and makes sure that what it printed arrived. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/suggest.h"
#include "cli/commands.h"
#include "machine/firmware.h"

static const command *const commands[] = {
    &test_command,       &accept_command,     &merge_command, &run_command,     &init_command,
    &trace_show_command, &trace_diff_command, &debug_command, &explore_command,
};

static void print_usage(FILE *out)
{
    fputs("Usage: zxgold COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Tests ZX Spectrum and ZX81 games against golden screens and traces.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-12s%.*s\n", commands[i]->name, (int)strcspn(commands[i]->summary, "\n"),
                commands[i]->summary);
    fputs(
        "\n\"zxgold COMMAND --help\" tells more, and \"zxgold --version\" names the firmware.\n"
        "Exit status: 0 passed; 1 a difference, a failed check or a missing golden; 2 bad input.\n",
        out);
}

static void print_version(void)
{
    puts("zxgold " ZXGOLD_VERSION);
    firmware rom;
    diag unused;
    for (size_t i = 0; model_at(i); i++)
        if (firmware_load(&rom, model_at(i), nullptr, &unused))
            printf("built-in firmware for %-8s %016" PRIx64 "\n", model_at(i)->name, rom.hash);
}

/* How many of the words name this command: 0 if they do not. */
static int words_naming(const command *which, int count, char **words)
{
    const size_t first = strcspn(which->name, " ");
    if (strlen(words[0]) != first || strncmp(which->name, words[0], first) != 0)
        return 0;
    if (!which->name[first])
        return 1;
    return count > 1 && strcmp(which->name + first + 1, words[1]) == 0 ? 2 : 0;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static int dispatch(int count, char **words)
{
    if (count == 0) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    suggestion nearest = suggest_for(words[0]);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const int used = words_naming(commands[i], count, words);
        if (used)
            return command_run(commands[i], count - used, words + used);
        suggest_offer(&nearest, commands[i]->name);
    }
    if (strcmp(words[0], "--version") == 0) {
        print_version();
    } else if (asks_for_help(words[0]) ||
               (strcmp(words[0], "trace") == 0 && asks_for_help(words[count - 1]))) {
        print_usage(stdout);
    } else if (strcmp(words[0], "trace") == 0) {
        fputs(
            "zxgold: the commands for traces are \"trace show FILE\" and \"trace diff WAS NOW\"\n",
            stderr);
        return EXIT_BAD_INPUT;
    } else {
        fprintf(stderr, "zxgold: unknown command \"%s\"%s\n\n", words[0],
                suggest_phrase(&nearest).text);
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    return EXIT_PASSED;
}

int main(int argc, char **argv)
{
    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "zxgold: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_BAD_INPUT;
}
