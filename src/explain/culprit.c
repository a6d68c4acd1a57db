#include "explain/culprit.h"

#include "diff/align.h"

/* A long run is first aligned only near its end, and then over ever more of it. */
enum { FIRST_WINDOW = 40, WINDOW_GROWTH = 8, WORTH_A_WINDOW = 6 };

static const cause *change_at(const alignment *runs, cause_id id)
{
    const cause *one = alignment_cause(runs, id);
    return one && cause_is_change(one) ? one : nullptr;
}

/* The cause of the most wrong bytes; a change of code or data comes before any other. */
static const cause *blame_bytes(culprit *out, const alignment *runs, const wrong_list *wrong)
{
    uint32_t *votes = mem_alloc((UINT16_MAX + 1) * sizeof *votes);
    const cause *best = nullptr;
    uint32_t best_score = 0;
    for (size_t i = 0; i < wrong->count; i++) {
        const cause_id id = alignment_blame_memory(runs, wrong->items[i].where[NOW]);
        const cause *one = alignment_cause(runs, id);
        const uint32_t score = ++votes[id] + (change_at(runs, id) ? (uint32_t)wrong->count : 0);
        if (one && score > best_score) {
            if (one != best)
                out->byte = wrong->items[i];
            best = one;
            best_score = score;
        }
    }
    free(votes);
    return best;
}

static const cause *blame_otherwise(const alignment *runs, const symptom *sign)
{
    if (sign->found->kind == FINDING_SOUND || sign->found->kind == FINDING_SCREEN)
        return change_at(runs, alignment_blame_last(runs, EFFECT_OUTPUT));
    return nullptr;
}

/* How likely a change is to be behind a symptom that cannot be followed back to it. */
static int64_t suspicion(const cause *one, bool timing_first)
{
    enum { DRIFT_BITS = 40 };
    const int64_t drift = MIN(llabs(one->drift), (1LL << DRIFT_BITS) - 1);
    const int64_t short_of_parting = one->effect ? 2 : !one->inert;
    const int64_t acted = one->parted ? 3 : short_of_parting;
    if (timing_first && !one->inert)
        return (1LL << DRIFT_BITS) + drift;
    return timing_first || !acted ? drift : acted << DRIFT_BITS;
}

static const cause *likeliest(const alignment *runs, bool timing_first)
{
    const cause *best = nullptr;
    const cause *one;
    for (cause_id id = FIRST_CAUSE; (one = alignment_cause(runs, id)); id++)
        if (cause_is_change(one) &&
            (!best || suspicion(one, timing_first) > suspicion(best, timing_first)))
            best = one;
    return best;
}

static const cause *first_to_count(const alignment *runs)
{
    const cause *one;
    for (cause_id id = FIRST_CAUSE; (one = alignment_cause(runs, id)); id++)
        if (cause_counts(one))
            return one;
    return nullptr;
}

static void choose(culprit *out, const alignment *runs, const symptom *sign,
                   const wrong_list *wrong)
{
    *out = (culprit){.has_byte = wrong->count};
    if (wrong->count)
        out->byte = wrong->items[0];
    const cause *blamed = blame_bytes(out, runs, wrong);
    if (!blamed && !wrong->count)
        blamed = blame_otherwise(runs, sign);
    if (blamed && blamed->kind == CAUSE_TIMING && alignment_blame_handler(runs, blamed))
        blamed = alignment_cause(runs, alignment_blame_handler(runs, blamed));
    const cause *chosen = blamed;
    if (blamed &&
        (cause_is_change(blamed) || (blamed->kind == CAUSE_ADDRESS && !blamed->preceding)))
        out->traced = true;
    else if (blamed && blamed->kind != CAUSE_TIMING && blamed->preceding)
        chosen = alignment_cause(runs, blamed->preceding);
    else
        chosen = likeliest(runs, sign->found->kind == FINDING_BUDGET);
    if (!chosen)
        chosen = blamed ? blamed : first_to_count(runs);
    out->found = chosen;
    if (chosen) {
        out->reason = *chosen;
        out->by_timing = !out->traced && chosen->kind == CAUSE_CODE && chosen->inert;
    }
}

static bool is_as_loaded(history *past, const cause *one, int side)
{
    const z80_step *step = cause_step(one, side);
    const place where = place_at(one->address[side]);
    const uint8_t loaded = machine_peek_place(history_visit(past, (moment){}), where);
    return loaded ==
           machine_peek_place(history_visit(past, (moment){step->frame, step->tstate}), where);
}

/* Whether all that differs within a window is due to changes that it shows. */
static bool is_self_contained(const alignment *runs, const symptom *sign)
{
    const cause *one;
    for (cause_id id = FIRST_CAUSE; (one = alignment_cause(runs, id)); id++) {
        if (!cause_counts(one) || one->kind == CAUSE_CODE ||
            (one->preceding && one->kind != CAUSE_DATA))
            continue;
        if (one->kind != CAUSE_DATA || !is_as_loaded(&sign->past[WAS], one, WAS) ||
            !is_as_loaded(&sign->past[NOW], one, NOW))
            return false;
    }
    return true;
}

static alignment *align_from(const symptom *sign, uint32_t frame, const moment when[SIDES])
{
    history *past = sign->past;
    const call_stack calls = history_visit(&past[NOW], (moment){.frame = frame})->state.calls;
    diff_side sides[SIDES];
    for (int side = WAS; side < SIDES; side++)
        sides[side] =
            (diff_side){history_steps(&past[side], frame, when[side]), &past[side].run->symbols};
    const align_options options = {
        .model = past[NOW].run->model, .from_start = frame == 0, .calls = &calls};
    diag unused;
    alignment *runs = align_runs(sides[WAS], sides[NOW], options, &unused);
    for (int side = WAS; side < SIDES; side++)
        sides[side].steps->close(sides[side].steps);
    return runs;
}

void culprit_find(culprit *out, const symptom *sign, const moment when[SIDES])
{
    wrong_list wrong = {};
    symptom_list(sign, when, &wrong);
    const uint32_t frames = MIN(when[WAS].frame, when[NOW].frame);
    for (uint32_t window = FIRST_WINDOW;; window *= WINDOW_GROWTH) {
        const uint32_t from = frames / WORTH_A_WINDOW > window ? frames - window : 0;
        alignment *runs = align_from(sign, from, when);
        choose(out, runs, sign, &wrong);
        const bool settled = !from || (out->traced && is_self_contained(runs, sign));
        alignment_free(runs);
        if (settled)
            break;
    }
    LIST_FREE(wrong);
}
