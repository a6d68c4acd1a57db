/* zxgold accept */
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "batch/unused.h"
#include "cli/batch_session.h"
#include "cli/commands.h"
#include "report/escape.h"
#include "report/outbox.h"

static bool options_agree(const arguments *given, diag *err)
{
    if (arguments_has(given, "review") && arguments_has(given, "json"))
        return diag_fail(err, "--review shows its changes as text, so it cannot go with --json");
    bool partial = arguments_has(given, "filter") || arguments_has(given, "shard");
    for (size_t i = 0; i < given->operands.count; i++)
        partial |= file_is_regular(given->operands.items[i]);
    if (partial && arguments_has(given, "prune"))
        return diag_fail(err, "--prune needs whole folders to be run: no --filter, --shard or "
                              "single scenarios");
    return true;
}

/* Reviewing. */

typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_ALL, ANSWER_QUIT, ANSWER_KINDS } answer;

/* The end of the input quits. */
static answer ask(const char *verb, const char *subject)
{
    static const char *const words[ANSWER_KINDS] = {"yes", "no", "all", "quit"};
    buffer question = {};
    escape_text(&question, subject, ESCAPE_TERMINAL);
    char *line = nullptr;
    size_t capacity = 0;
    answer reply = ANSWER_KINDS;
    while (reply == ANSWER_KINDS) {
        fprintf(stderr, "%s %s? [y]es, [n]o, [a]ll, [q]uit: ", verb, buffer_text(&question));
        if (getline(&line, &capacity, stdin) < 0) {
            reply = ANSWER_QUIT;
            break;
        }
        const char *word = line + strspn(line, " \t");
        const size_t length = strcspn(word, " \t\r\n");
        for (answer kind = 0; length && kind < ANSWER_KINDS; kind++)
            if (strncasecmp(word, words[kind], length) == 0)
                reply = kind;
    }
    fputs("\n", stderr);
    free(line);
    buffer_free(&question);
    return reply;
}

static void show_nothing(void *context, const outcome *one)
{
    (void)context, (void)one;
}

/* The scenarios whose changes the user has said yes to. */
typedef struct {
    LIST(suite_entry) entries; /* borrowed, as are the seals */
    LIST(const char *) seals;
    LIST(size_t) places; /* among the proposals */
} approvals;

static void ask_about_each(batch_session *s, approvals *approved)
{
    reporter *r = &s->report;
    answer reply = ANSWER_NO;
    for (size_t i = 0; i < r->all.outcomes.count; i++) {
        const outcome *one = &r->all.outcomes.items[i];
        const bool acceptable = outcome_is_declined(one); /* so far */
        if (acceptable && reply == ANSWER_QUIT)
            continue;
        reporter_show_outcome(r, one);
        if (acceptable && reply != ANSWER_ALL)
            reply = ask("Accept", one->name);
        if (acceptable && (reply == ANSWER_YES || reply == ANSWER_ALL)) {
            *LIST_PUSH(approved->entries) = s->chosen.entries.items[i];
            *LIST_PUSH(approved->seals) = one->seal;
            *LIST_PUSH(approved->places) = i;
        }
    }
}

/* Plays them again to write their goldens; each outcome takes the place of its proposal. */
static void write_approved(batch_session *s, const approvals *approved)
{
    results *all = &s->report.all;
    results written = {};
    batch_request request = s->request;
    request.kind = JOB_ACCEPT;
    request.entries = approved->entries.items;
    request.seals = approved->seals.items;
    request.count = approved->entries.count;
    request.on_outcome = reporter_show_outcome;
    s->interrupt = batch_run(&written, &request);
    for (size_t i = 0; i < MIN(written.outcomes.count, approved->places.count); i++) {
        outcome *proposal = &all->outcomes.items[approved->places.items[i]];
        const outcome replaced = *proposal;
        *proposal = written.outcomes.items[i];
        written.outcomes.items[i] = replaced;
    }
    string_list_copy(&all->errors, &written.errors);
    results_free(&written);
}

/* No worker waits on the user: all are tested first, and the report is there to look at. */
static void review(batch_session *s)
{
    reporter *r = &s->report;
    s->request.on_outcome = show_nothing;
    batch_session_run(s);
    if (s->interrupt)
        return;
    if (results_verdict(&r->all) != VERDICT_PASS)
        reporter_write_page(r);
    approvals approved = {};
    r->style.proposing = true;
    ask_about_each(s, &approved);
    r->style.proposing = false;
    r->all.accepting = r->style.accepting = true;
    write_approved(s, &approved);
    LIST_FREE(approved.entries);
    LIST_FREE(approved.seals);
    LIST_FREE(approved.places);
    diag err;
    if (results_verdict(&r->all) == VERDICT_PASS && !outbox_clear(r->outbox, &err))
        reporter_add_error(r, &err);
}

/* Pruning. */

static bool all_are_accepted(const results *all)
{
    for (size_t i = 0; i < all->outcomes.count; i++)
        if (outcome_is_declined(&all->outcomes.items[i]))
            return false;
    return results_verdict(all) == VERDICT_PASS;
}

static void remove_unused(reporter *r, const string_list *paths)
{
    results *all = &r->all;
    string_list_free(&all->unused);
    for (size_t i = 0; i < all->outcomes.count; i++)
        string_list_free(&all->outcomes.items[i].unused);
    answer reply = arguments_has(r->given, "review") ? ANSWER_NO : ANSWER_ALL;
    for (size_t i = 0; i < paths->count; i++) {
        diag err;
        if (reply != ANSWER_ALL && reply != ANSWER_QUIT)
            reply = ask("Remove", paths->items[i]);
        bool removed = reply == ANSWER_YES || reply == ANSWER_ALL;
        if (removed && !unused_remove(paths->items[i], &err)) {
            reporter_add_error(r, &err);
            removed = false;
        }
        string_list_take(removed ? &all->removed : &all->unused, mem_string(paths->items[i]));
    }
}

static void prune(reporter *r, const suite *chosen)
{
    string_list paths = {};
    results_list_unused(&r->all, &paths);
    unused_spare_linked(&paths, chosen);
    if (all_are_accepted(&r->all))
        remove_unused(r, &paths);
    else
        fputs("zxgold: nothing was pruned, as not every scenario was accepted\n", stderr);
    string_list_free(&paths);
}

static int run_accept(const arguments *given)
{
    diag err;
    if (!options_agree(given, &err))
        return command_fail(&err);
    const bool reviewing = arguments_has(given, "review");
    batch_session session;
    if (batch_session_start(&session, given, reviewing ? JOB_PROPOSE : JOB_ACCEPT)) {
        if (reviewing)
            review(&session);
        else
            batch_session_run(&session);
        if (arguments_has(given, "prune"))
            prune(&session.report, &session.chosen);
    }
    return batch_session_finish(&session);
}

static const option_spec options[] = {
    {"review", nullptr, "Show each change, and ask before writing it"},
    {"prune", nullptr, "Then remove the goldens that no scenario uses"},
    BATCH_OPTIONS,
    REPORTER_OPTIONS,
    {0},
};

const command accept_command = {
    .name = "accept",
    .operands = "[PATH...]",
    .most_operands = -1,
    .summary = "Write scenarios' goldens, and say what changed\n"
               "Each PATH is a scenario or a folder of them; the default is scenarios.\n"
               "A scenario whose own checks fail is refused.",
    .options = options,
    .example = "zxgold accept --review scenarios/pong",
    .run = run_accept,
};
