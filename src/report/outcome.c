#include "report/outcome.h"

#include <string.h>

#include "report/exhibit.h"

const char *verdict_name(verdict which)
{
    static const char *const names[VERDICT_KINDS] = {"pass", "fail", "error"};
    return names[which];
}

verdict outcome_verdict(const outcome *one)
{
    verdict worst = VERDICT_PASS;
    for (size_t i = 0; i < one->runs.count; i++)
        worst = MAX(worst, one->runs.items[i].result);
    return worst;
}

bool outcome_has_changes(const outcome *one)
{
    for (size_t i = 0; i < one->runs.count; i++)
        if (one->runs.items[i].changes.count)
            return true;
    return false;
}

bool outcome_is_declined(const outcome *one)
{
    return one->seal && outcome_has_changes(one);
}

outcome_run *outcome_add_run(outcome *one, const char *machine_name)
{
    /* Thousands of these are kept, nearly all with one run, so the list has no room to spare. */
    one->runs.capacity = one->runs.count + 1;
    one->runs.items = mem_resize(one->runs.items, one->runs.capacity * sizeof *one->runs.items);
    outcome_run *run = &one->runs.items[one->runs.count++];
    *run = (outcome_run){.machine = machine_name ? mem_string(machine_name) : nullptr};
    return run;
}

void outcome_set_error(outcome_run *run, const char *error)
{
    free(run->error);
    run->error = mem_string(error);
    run->result = VERDICT_ERROR;
}

static void free_run(outcome_run *run)
{
    for (size_t i = 0; i < run->findings.count; i++) {
        free(run->findings.items[i].kind);
        free(run->findings.items[i].message);
        free(run->findings.items[i].file);
    }
    LIST_FREE(run->findings);
    string_list_free(&run->notes);
    string_list_free(&run->changes);
    string_list_free(&run->files);
    free(run->machine);
    free(run->error);
    free(run->blame);
    free(run->explanation);
    free(run->replay);
    free(run->exhibit);
}

void outcome_free(outcome *one)
{
    for (size_t i = 0; i < one->runs.count; i++)
        free_run(&one->runs.items[i]);
    LIST_FREE(one->runs);
    string_list_free(&one->unused);
    free(one->name);
    free(one->path);
    free(one->description);
    free(one->accept);
    free(one->seal);
    free(one->coverage);
    *one = (outcome){};
}

static void ration_exhibit(results *all, outcome_run *run)
{
    /* Films get half the room at most, so that later failures still have their screens. */
    if (all->exhibits++ >= RESULTS_MOST_FILMS ||
        all->exhibit_bytes > RESULTS_MOST_EXHIBIT_BYTES / 2)
        exhibit_drop_film(&run->exhibit);
    all->exhibit_bytes += strlen(run->exhibit);
    if (all->exhibit_bytes > RESULTS_MOST_EXHIBIT_BYTES) {
        free(run->exhibit);
        run->exhibit = nullptr;
    }
}

const outcome *results_add(results *all, outcome *one)
{
    for (size_t i = 0; i < one->runs.count; i++)
        if (one->runs.items[i].exhibit)
            ration_exhibit(all, &one->runs.items[i]);
    outcome *kept = LIST_PUSH(all->outcomes);
    *kept = *one;
    *one = (outcome){};
    return kept;
}

size_t results_count(const results *all, verdict which)
{
    size_t count = 0;
    for (size_t i = 0; i < all->outcomes.count; i++)
        count += outcome_verdict(&all->outcomes.items[i]) == which;
    return count;
}

verdict results_verdict(const results *all)
{
    if (all->errors.count || results_count(all, VERDICT_ERROR))
        return VERDICT_ERROR;
    return results_count(all, VERDICT_FAIL) ? VERDICT_FAIL : VERDICT_PASS;
}

void results_list_unused(const results *all, string_list *paths)
{
    string_list_copy(paths, &all->unused);
    for (size_t i = 0; i < all->outcomes.count; i++)
        string_list_copy(paths, &all->outcomes.items[i].unused);
    string_list_sort(paths);
}

void results_free(results *all)
{
    for (size_t i = 0; i < all->outcomes.count; i++)
        outcome_free(&all->outcomes.items[i]);
    LIST_FREE(all->outcomes);
    string_list_free(&all->errors);
    string_list_free(&all->unused);
    string_list_free(&all->removed);
    *all = (results){};
}
