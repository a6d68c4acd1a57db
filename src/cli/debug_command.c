/* zxgold debug: a run to walk through, forwards and backwards. */
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/limits.h"
#include "cli/commands.h"
#include "cli/prompt.h"
#include "cli/subject.h"
#include "debug/debugger.h"

static volatile sig_atomic_t interrupted; /* a signal handler can reach nothing but a global */

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = true;
}

static debug_terminal measure_terminal(void)
{
    enum { USUAL_COLUMNS = 80 };
    struct winsize size = {};
    const bool is_terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
    const char *no_colour = getenv("NO_COLOR");
    return (debug_terminal){.colour = is_terminal && !(no_colour && *no_colour),
                            .columns = size.ws_col ? size.ws_col : USUAL_COLUMNS};
}

static debug_outcome obey(debugger *session, const char *line)
{
    buffer out = {};
    diag err;
    interrupted = false;
    const debug_outcome outcome = debugger_command(session, line, measure_terminal(), &out, &err);
    fputs(buffer_text(&out), stdout);
    fflush(stdout);
    buffer_free(&out);
    if (outcome == DEBUG_MISTAKE)
        command_fail(&err);
    return outcome;
}

/* A script goes on after a mistake, but does not end as a success. */
static int converse(debugger *session, uint32_t first_frame)
{
    diag err;
    prompt *lines = prompt_open("(zxgold) ", debugger_command_name, &err);
    if (!lines)
        return command_fail(&err);
    const bool by_hand = prompt_is_terminal(lines);
    buffer text = {};
    debugger_greet(session, &text);
    printf("%s%s", buffer_text(&text), by_hand ? "\"help\" lists the commands\n" : "");
    if (by_hand)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, nullptr);
    buffer_truncate(&text, 0);
    buffer_printf(&text, "goto %u", first_frame);
    debug_outcome outcome = obey(session, buffer_text(&text));
    bool mistaken = false;
    for (const char *line;
         outcome != DEBUG_QUIT && !ferror(stdout) && (line = prompt_read(lines));) {
        if (!by_hand || outcome != DEBUG_MOVED || *line != '\n') {
            buffer_truncate(&text, 0);
            buffer_puts(&text, line);
        }
        outcome = obey(session, buffer_text(&text));
        mistaken |= outcome == DEBUG_MISTAKE;
    }
    buffer_free(&text);
    prompt_close(lines);
    return mistaken && !by_hand ? EXIT_BAD_INPUT : EXIT_PASSED;
}

static int run(const arguments *given)
{
    scenario file = {};
    diag err;
    int64_t frame = 0;
    debugger *session = nullptr;
    if (arguments_number(given, "frame", 0, LIMIT_FRAMES, &frame, &err) &&
        subject_read(&file, given, &err))
        session = debugger_open(&file, &interrupted, &err);
    const int status = session ? converse(session, (uint32_t)frame) : command_fail(&err);
    debugger_close(session);
    scenario_free(&file);
    return status;
}

static const option_spec options[] = {
    {"frame", "N", "Start at this frame"},
    SUBJECT_OPTIONS,
    {0},
};

const command debug_command = {
    .name = "debug",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Step through a scenario, forwards and backwards\n"
               "Commands come from the terminal or a pipe; \"help\" lists them.",
    .options = options,
    .example = "echo 'who attr 2 13' | zxgold debug scenarios/pong/score.json --frame 187",
    .run = run,
};
