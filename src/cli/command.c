#include "cli/command.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "batch/pool.h"

enum { MOST_OPTIONS = 30, FIRST_OPTION = 256 };

int command_fail(const diag *err)
{
    fflush(stdout);
    fprintf(stderr, "zxgold: %s\n", err->text);
    return EXIT_BAD_INPUT;
}

static void print_help(const command *which)
{
    printf("Usage: zxgold %s [OPTION...] %s\n\n%s\n\nOptions:\n", which->name, which->operands,
           which->summary);
    for (const option_spec *spec = which->options; spec && spec->name; spec++) {
        const int used = printf("  --%s %s", spec->name, spec->value ? spec->value : "");
        printf("%*s%s\n", MAX(22 - used, 1), "", spec->help);
    }
    printf("  %-20sShow this help\n\nExample:\n  %s\n", "--help", which->example);
}

static bool fail_unknown(const command *which, const char *word, diag *err)
{
    char name[64];
    const char *bare = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    suggestion nearest = suggest_for(name);
    for (const option_spec *spec = which->options; spec && spec->name; spec++)
        suggest_offer(&nearest, spec->name);
    if (nearest.best)
        return diag_fail(err, "cannot use the option %s; did you mean --%s?", word, nearest.best);
    return diag_fail(err, "unknown option %s", word);
}

static bool parse(arguments *given, int count, char **words, diag *err)
{
    const command *which = given->of;
    struct option known[MOST_OPTIONS + 2] = {{"help", no_argument, nullptr, 'h'}};
    for (int i = 0; which->options && which->options[i].name && i < MOST_OPTIONS; i++)
        known[i + 1] = (struct option){which->options[i].name,
                                       which->options[i].value ? required_argument : no_argument,
                                       nullptr, FIRST_OPTION + i};
    /* The leading dash keeps operands in their place, whatever POSIXLY_CORRECT says. */
    for (int at = 1, code; (code = getopt_long(count, words, "-:h", known, nullptr)) != -1;
         at = optind) {
        if (code == 1)
            *LIST_PUSH(given->operands) = optarg;
        else if (code == 'h')
            *LIST_PUSH(given->options) = (given_option){"help", nullptr};
        else if (code == ':')
            return diag_fail(err, "%s needs a value", words[at]);
        else if (code < FIRST_OPTION)
            return fail_unknown(which, words[at], err);
        else
            *LIST_PUSH(given->options) =
                (given_option){known[code - FIRST_OPTION + 1].name, optarg};
    }
    for (int at = optind; at < count; at++)
        *LIST_PUSH(given->operands) = words[at];
    const int operands = (int)given->operands.count;
    if (!arguments_has(given, "help") &&
        (operands < which->least_operands ||
         (which->most_operands >= 0 && operands > which->most_operands)))
        return diag_fail(err, "usage: zxgold %s [OPTION...] %s", which->name, which->operands);
    return true;
}

int command_run(const command *which, int count, char **words)
{
    arguments given = {.of = which};
    diag err;
    int status = EXIT_PASSED;
    if (!parse(&given, count + 1, words - 1, &err)) { /* getopt skips a first word */
        status = command_fail(&err);
        fprintf(stderr, "Try \"zxgold %s --help\".\n", which->name);
    } else if (arguments_has(&given, "help")) {
        print_help(which);
    } else {
        status = which->run(&given);
    }
    LIST_FREE(given.options);
    LIST_FREE(given.operands);
    return status;
}

static const given_option *last_given(const arguments *given, const char *name)
{
    for (size_t i = given->options.count; i > 0; i--)
        if (strcmp(given->options.items[i - 1].name, name) == 0)
            return &given->options.items[i - 1];
    return nullptr;
}

bool arguments_has(const arguments *given, const char *name)
{
    return last_given(given, name) != nullptr;
}

const char *arguments_text(const arguments *given, const char *name)
{
    const given_option *option = last_given(given, name);
    return option ? option->value : nullptr;
}

bool arguments_number(const arguments *given, const char *name, int64_t least, int64_t most,
                      int64_t *value, diag *err)
{
    const char *text = arguments_text(given, name);
    if (!text || (number_parse(text, value) && *value >= least && *value <= most))
        return true;
    return diag_fail(err, "--%s takes a number from %" PRId64 " to %" PRId64 ", not \"%s\"", name,
                     least, most, text);
}

bool arguments_range(const arguments *given, const char *name, int64_t most, int64_t *first,
                     int64_t *last, diag *err)
{
    const char *text = arguments_text(given, name);
    if (!text)
        return true;
    const char *rest = text + number_scan(text, first);
    *last = *rest ? most : *first;
    if (rest > text && (!*rest || (*rest == '-' && (!rest[1] || number_parse(rest + 1, last)))) &&
        *first <= *last && *last <= most)
        return true;
    return diag_fail(err,
                     "--%s takes a range such as 10-20, 10- or 10, up to %" PRId64 ", not \"%s\"",
                     name, most, text);
}

bool arguments_jobs(const arguments *given, unsigned *jobs, diag *err)
{
    int64_t count = pool_processors();
    if (!arguments_number(given, "jobs", 1, LIMIT_JOBS, &count, err))
        return false;
    *jobs = (unsigned)count;
    return true;
}

bool arguments_shard(const arguments *given, uint32_t *number, uint32_t *count, diag *err)
{
    const char *text = arguments_text(given, "shard");
    if (!text)
        return true;
    int64_t part = 0;
    int64_t parts = 0;
    const char *rest = text + number_scan(text, &part);
    if (*rest != '/' || !number_parse(rest + 1, &parts) || part < 1 || part > parts ||
        parts > LIMIT_SHARDS)
        return diag_fail(err, "--shard takes K/N, with K from 1 to N and N up to %d, not \"%s\"",
                         LIMIT_SHARDS, text);
    *number = (uint32_t)part;
    *count = (uint32_t)parts;
    return true;
}
