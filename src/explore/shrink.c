#include "explore/shrink.h"

#include "explore/invent.h"

enum {
    MOST_FRAMES = 2000000, /* for all of shrinking */
    GUESS_FRAMES = 150000, /* for one pass of random guesses */
    MOST_GUESSES = 4 * ROUND_SIZE,
    PATIENCE = 50, /* frames: with fewer presses, the fault may come later */
};

typedef struct {
    exploration *best;
    crew *team;
    const search_ground *ground;
    random_stream *random;
    uint64_t frames_before;
} shrinker;

/* Fills in edit number `index` of the best presses; false past the last. An edit that makes no
   sense may leave them as they are. */
typedef bool edit(shrinker *self, size_t index, press_list *presses);

typedef struct {
    size_t presses;
    uint32_t frame;
    uint64_t held;
} bulk;

static bulk bulk_of(const press_list *presses, uint32_t frame)
{
    bulk size = {.frame = frame};
    for (size_t i = 0; i < presses->count; i++) {
        if (presses->items[i].from <= frame) {
            size.presses++;
            size.held += MIN(presses->items[i].until, frame + 1) - presses->items[i].from;
        }
    }
    return size;
}

static bool is_better(const attempt *try, const void *context)
{
    const exploration *best = context;
    const bulk was = bulk_of(&best->presses, best->found.frame);
    const bulk now = bulk_of(&try->presses, try->found.frame);
    if (try->found.rule != best->found.rule || try->found.events != best->found.events)
        return false;
    if (now.presses != was.presses)
        return now.presses < was.presses;
    return now.frame != was.frame ? now.frame < was.frame : now.held < was.held;
}

static int compare_presses(const void *left_item, const void *right_item)
{
    const timed_press *left = left_item;
    const timed_press *right = right_item;
    if (left->from != right->from)
        return left->from < right->from ? -1 : 1;
    if (left->keys != right->keys)
        return left->keys < right->keys ? -1 : 1;
    return (left->until > right->until) - (left->until < right->until);
}

static void adopt(exploration *best, attempt *winner)
{
    free(best->found.message);
    best->found = winner->found;
    winner->found.message = nullptr;
    best->presses.count = 0;
    presses_append(&best->presses, &winner->presses, best->found.frame + 1);
    if (best->presses.count)
        qsort(best->presses.items, best->presses.count, sizeof(timed_press), compare_presses);
}

static uint32_t length_of(const shrinker *self)
{
    return self->best->found.frame + 1 - MIN(self->best->found.frame, self->ground->first_frame);
}

static void remove_presses(press_list *presses, size_t first, size_t count)
{
    count = MIN(count, presses->count - first);
    presses->count -= count;
    for (size_t i = first; i < presses->count; i++)
        presses->items[i] = presses->items[i + count];
}

/* All of them, then each half, each quarter and so on. */
static bool drop_some(shrinker *self, size_t index, press_list *presses)
{
    (void)self;
    for (size_t size = presses->count; size; size = size == 1 ? 0 : (size + 1) / 2) {
        const size_t pieces = (presses->count + size - 1) / size;
        if (index < pieces) {
            remove_presses(presses, index * size, size);
            return true;
        }
        index -= pieces;
    }
    return false;
}

/* A press is held on through the next of the same key. */
static bool join_two(shrinker *self, size_t index, press_list *presses)
{
    (void)self;
    for (size_t later = index + 1; later < presses->count; later++) {
        if (presses->items[later].keys == presses->items[index].keys) {
            presses->items[index].until =
                MAX(presses->items[index].until, presses->items[later].until);
            remove_presses(presses, later, 1);
            break;
        }
    }
    return index < presses->count;
}

/* Splits an index into a press and an amount of frames, the largest powers of two first. */
static bool pick_amount(const shrinker *self, size_t *index, uint32_t *amount)
{
    const size_t count = self->best->presses.count;
    const size_t powers = 32 - (size_t)__builtin_clz(length_of(self));
    if (*index >= count * powers)
        return false;
    *amount = 1U << (powers - 1 - *index / count);
    *index %= count;
    return true;
}

/* The frames just before a press are cut out. */
static bool cut_time(shrinker *self, size_t index, press_list *presses)
{
    uint32_t amount;
    if (!pick_amount(self, &index, &amount))
        return false;
    const uint32_t end = presses->items[index].from;
    if (end - self->ground->first_frame < amount)
        return true;
    for (size_t i = 0; i < presses->count; i++) {
        timed_press *press = &presses->items[i];
        press->from = press->from >= end ? press->from - amount : MIN(press->from, end - amount);
        press->until =
            press->until >= end ? press->until - amount : MIN(press->until, end - amount);
        press->until = MAX(press->until, press->from + 1);
    }
    return true;
}

static bool shorten_hold(shrinker *self, size_t index, press_list *presses)
{
    const bool from_the_front = index % 2;
    uint32_t amount;
    index /= 2;
    if (!pick_amount(self, &index, &amount))
        return false;
    timed_press *press = &presses->items[index];
    if (press->until - press->from > amount && from_the_front)
        press->from += amount;
    else if (press->until - press->from > amount)
        press->until -= amount;
    return true;
}

/* In a game, every press changes all that follows, so that none can simply be left out. The same
   keys at other times often do as well. */
static bool guess(shrinker *self, size_t index, press_list *presses)
{
    const press_list *best = &self->best->presses;
    const uint32_t length = length_of(self);
    if (!best->count || index >= MIN(GUESS_FRAMES / length, MOST_GUESSES))
        return false;
    presses->count = invent_length(self->random, (uint32_t)best->count);
    for (size_t i = 0; i < presses->count; i++) {
        timed_press *press = &presses->items[i];
        *press = best->items[random_below(self->random, (uint32_t)best->count)];
        if (random_below(self->random, 3)) {
            press->from = self->ground->first_frame + random_below(self->random, length);
            press->until = press->from + invent_length(self->random, length);
        }
    }
    return true;
}

static bool same_presses(const press_list *left, const press_list *right)
{
    bool same = left->count == right->count;
    for (size_t i = 0; same && i < left->count; i++)
        same = compare_presses(&left->items[i], &right->items[i]) == 0;
    return same;
}

static bool add_edit(shrinker *self, edit *change, size_t index)
{
    const exploration *best = self->best;
    press_list presses = {};
    presses_append(&presses, &best->presses, UINT32_MAX);
    const bool exists = change(self, index, &presses);
    const uint32_t slack = presses.count < best->presses.count ? PATIENCE + length_of(self) / 2 : 0;
    if (exists && !same_presses(&presses, &best->presses))
        crew_add(self->team, ATTEMPT_CHECK, &self->ground->root,
                 MIN(best->found.frame + 1 + slack, self->ground->last_end))
            ->presses = presses;
    else
        LIST_FREE(presses);
    return exists;
}

/* Tries each edit of one kind, and gives whether any helped. */
static bool run_pass(shrinker *self, edit *change)
{
    const explore_options *options = self->ground->options;
    exploration *best = self->best;
    bool helped = false;
    bool more = true;
    for (size_t index = 0; more && best->shrink_frames < MOST_FRAMES;) {
        size_t edit_of[ROUND_SIZE];
        const size_t size = MIN(1 + GUESS_FRAMES / length_of(self), ROUND_SIZE);
        while (more && self->team->count < size) {
            edit_of[self->team->count] = index;
            more = add_edit(self, change, index++);
        }
        attempt *winner = crew_run(self->team, is_better, best);
        if (winner) {
            adopt(best, winner);
            index = edit_of[winner - self->team->round];
            helped = more = true;
        }
        crew_clear(self->team);
        best->shrink_frames = self->team->frames - self->frames_before;
        if (options->on_progress)
            options->on_progress(options->context,
                                 &(explore_progress){.shrinking = true,
                                                     .tries = best->tries,
                                                     .frames = self->team->frames,
                                                     .addresses = best->addresses,
                                                     .presses = best->presses.count});
    }
    return helped;
}

void shrink(exploration *result, crew *team, const search_ground *ground, random_stream *random)
{
    static edit *const passes[] = {drop_some, join_two, guess, cut_time, shorten_hold};
    shrinker self = {result, team, ground, random, team->frames};
    for (size_t pass = 0, idle = 0; idle < COUNT_OF(passes); pass++)
        idle = run_pass(&self, passes[pass % COUNT_OF(passes)]) ? 0 : idle + 1;
}
