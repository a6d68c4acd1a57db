#include "explore/attempt.h"

#include <string.h>

#include "base/pack.h"
#include "base/random.h"

enum { RAM_START = 0x4000 };

waypoint waypoint_make(const machine *m, const monitor *watcher)
{
    waypoint point = {.state = machine_save(m)};
    if (watcher->budgets.count)
        point.budgets = mem_copy(watcher->budgets.items, watcher->budgets.count * sizeof(budget));
    return point;
}

void waypoint_free(waypoint *point)
{
    free(point->state);
    free(point->budgets);
    LIST_FREE(point->presses);
    *point = (waypoint){};
}

void attempt_free(attempt *try)
{
    LIST_FREE(try->presses);
    free(try->found.message);
    waypoint_free(&try->reached);
    LIST_FREE(try->new_addresses);
    LIST_FREE(try->new_values);
    *try = (attempt){};
}

void runner_open(runner *self, const search_ground *ground)
{
    diag unused;
    *self = (runner){.ground = ground, .m = take_launch(&ground->stage->run, &unused)};
    self->m->loop = LOOP_DIGEST;
    self->watcher =
        (monitor){.symbols = ground->watcher->symbols, .excused = ground->watcher->excused};
    if (ground->options->goal)
        self->watcher.excused |= expr_events(ground->options->goal);
    for (size_t i = 0; i < ground->watcher->invariants.count; i++)
        *LIST_PUSH(self->watcher.invariants) = ground->watcher->invariants.items[i];
    for (size_t i = 0; i < ground->watcher->budgets.count; i++)
        LIST_PUSH(self->watcher.budgets)->step = ground->watcher->budgets.items[i].step;
    const probe_list *watches = &ground->stage->steps.watches;
    for (size_t i = 0; i < watches->count; i++)
        if (watches->items[i].at_text)
            machine_set_marks(self->m, watches->items[i].at.address, 1, MARK_BREAK);
    machine_set_marks(self->m, 0, machine_code_end(self->m), MARK_UNSEEN);
}

void runner_close(runner *self)
{
    machine_free(self->m);
    monitor_free(&self->watcher);
    LIST_FREE(self->guides);
    LIST_FREE(self->values);
}

/* Leaves MARK_UNSEEN on just the addresses that earlier rounds have not reached. */
static void mark_unknown_code(runner *self)
{
    const knowledge *known = &self->ground->known;
    if (self->m->unseen_cleared) {
        machine_set_marks(self->m, 0, machine_code_end(self->m), MARK_UNSEEN);
        self->m->unseen_cleared = 0;
        self->addresses_marked = 0;
    }
    while (self->addresses_marked < known->addresses.count)
        machine_clear_marks(self->m, known->addresses.items[self->addresses_marked++], 1,
                            MARK_UNSEEN);
}

static void list_new_addresses(const runner *self, attempt *try)
{
    const machine *m = self->m;
    const uint32_t end = machine_code_end(m);
    for (uint32_t address = 0; address < end && try->new_addresses.count < m->unseen_cleared;
         address++)
        if (!(m->marks[address] & MARK_UNSEEN) && !self->ground->known.executed[address])
            *LIST_PUSH(try->new_addresses) = (uint16_t)address;
}

static void choose_guides(runner *self)
{
    const machine *m = self->m;
    self->guides.count = self->values.count = 0;
    if (self->ground->options->goal)
        expr_reads(&self->guides, self->ground->options->goal, m, m->state.now.frame);
    for (size_t i = 0; i < self->watcher.invariants.count; i++)
        expr_reads(&self->guides, self->watcher.invariants.items[i].check->value, m,
                   m->state.now.frame);
    enum { MOST_GUIDES = 32 }; /* shows() reads a whole screen */
    self->guides.count = MIN(self->guides.count, MOST_GUIDES);
    while (self->values.count < self->ground->stage->steps.watches.count + self->guides.count)
        *LIST_PUSH(self->values) = INT64_MIN;
}

static void begin(runner *self, const attempt *try)
{
    monitor *watcher = &self->watcher;
    machine_restore(self->m, try->from->state);
    self->m->state.rows_scanned = 0;
    for (size_t i = 0; i < watcher->invariants.count; i++)
        watcher->invariants.items[i].broken = false;
    for (size_t i = 0; i < watcher->budgets.count; i++)
        watcher->budgets.items[i] = try->from->budgets[i];
    monitor_mark(watcher, self->m);
    if (try->kind != ATTEMPT_CHECK) {
        mark_unknown_code(self);
        choose_guides(self);
    }
}

/* Only the leading bits of a large value count, or a timer would be news for ever. */
static void note_value(runner *self, attempt *try, size_t index, uint64_t identity, int64_t value)
{
    enum { SIGNIFICANT_BITS = 8 };
    if (self->values.items[index] == value)
        return;
    self->values.items[index] = value;
    const int bits = 64 - __builtin_clzll((uint64_t)(value < 0 ? ~value : value) | 1);
    const int64_t rounded = value & -((int64_t)1 << MAX(bits - SIGNIFICANT_BITS, 0));
    random_stream mixer = {identity << 40 ^ (uint64_t)rounded};
    const uint32_t slot = random_below(&mixer, VALUE_SLOTS);
    const uint32_t frames = self->m->state.now.frame - self->ground->first_frame + 1;
    if (try->kind != ATTEMPT_FEEL && knowledge_lacks(&self->ground->known, slot, frames))
        *LIST_PUSH(try->new_values) = slot;
}

static void note_values(runner *self, attempt *try, unsigned stop)
{
    const machine *m = self->m;
    const probe_list *watches = &self->ground->stage->steps.watches;
    int64_t value;
    for (size_t i = 0; i < watches->count; i++)
        if (probe_is_due(&watches->items[i], m, stop) &&
            expr_eval(watches->items[i].value, m, stop_frame(m, stop), &value))
            note_value(self, try, i, ADDRESS_SPACE + i, value);
    for (size_t i = 0; i < self->guides.count && (stop & STOP_FRAME); i++)
        note_value(self, try, watches->count + i, self->guides.items[i].address,
                   machine_peek_place(m, self->guides.items[i]));
}

static void keep_waypoint(const runner *self, attempt *try)
{
    list_new_addresses(self, try);
    try->reached = waypoint_make(self->m, &self->watcher);
    presses_append(&try->reached.presses, &try->from->presses, UINT32_MAX);
    presses_append(&try->reached.presses, &try->presses, self->m->state.now.frame);
}

/* The ROM notices every key, so only the program's own code, values and screen count. */
static void sum_up_effect(const runner *self, attempt *try)
{
    uint64_t effect = machine_digest_part(self->m, PART_DISPLAY);
    list_new_addresses(self, try);
    for (size_t i = 0; i < try->new_addresses.count; i++)
        if (try->new_addresses.items[i] >= RAM_START)
            effect += (uint64_t)try->new_addresses.items[i] << 16 | 1;
    try->new_addresses.count = 0;
    try->effect = pack_hash(self->values.items, self->values.count * sizeof(int64_t), effect);
}

/* That BREAK stops BASIC is no discovery, unless the user chose those keys. */
static bool is_just_break(const runner *self, const finding *found)
{
    return !self->ground->options->key_count && found->kind == FINDING_FAULT &&
           self->m->state.events & STOP_BASIC_ERROR && strstr(found->message, "BREAK");
}

/* True if the attempt cannot go on. */
static bool find_fault(runner *self, unsigned stop, discovery *found)
{
    finding_list findings = {};
    monitor_check(&self->watcher, self->m, stop, &findings);
    if (!findings.count)
        return false;
    const finding *first = &findings.items[0];
    if (!is_just_break(self, first))
        *found = (discovery){
            .message = mem_string(first->message),
            .rule = first->probe ? (const void *)first->probe : first->step,
            .events = first->kind == FINDING_FAULT ? self->m->state.events & STOP_FAULTS : 0,
            .origin = first->origin,
            .frame = first->frame};
    findings_free(&findings);
    return true;
}

static bool find_goal(const runner *self, discovery *found)
{
    const expr *goal = self->ground->options->goal;
    const uint32_t frame = self->m->state.now.frame - 1;
    int64_t value;
    if (!goal || !expr_eval(goal, self->m, frame, &value) || !value)
        return false;
    buffer message = {};
    buffer_printf(&message, "goal %s, frame %u: ", expr_text(goal), frame);
    expr_explain(&message, goal, self->m, frame);
    *found = (discovery){
        .message = buffer_take_text(&message), .is_goal = true, .rule = goal, .frame = frame};
    return true;
}

/* False if the attempt is over. */
static bool run_frame(runner *self, attempt *try, bool learning)
{
    unsigned stop = 0;
    try->frames_run++;
    while (!(stop & STOP_FRAME)) {
        stop = machine_run(self->m, MACHINE_FRAME_END);
        if (find_fault(self, stop, &try->found))
            return false;
        if (learning)
            note_values(self, try, stop);
    }
    return !find_goal(self, &try->found);
}

void runner_run(runner *self, attempt *try)
{
    machine_state *state = &self->m->state;
    begin(self, try);
    bool learning = try->kind != ATTEMPT_CHECK;
    for (uint32_t change = 0; state->now.frame < try->end_frame;) {
        if (state->now.frame >= change) {
            state->keys = presses_down(&try->presses, state->now.frame);
            change = presses_next_change(&try->presses, state->now.frame);
        }
        if (!run_frame(self, try, learning))
            break;
        const bool is_news = self->m->unseen_cleared || try->new_values.count;
        const bool is_last = try->kind == ATTEMPT_WANDER && state->now.frame == try->end_frame;
        if (learning && try->kind != ATTEMPT_FEEL && (is_news || is_last)) {
            keep_waypoint(self, try);
            learning = false;
        }
    }
    try->keys_read = keys_in_rows(state->rows_scanned);
    if (try->kind == ATTEMPT_FEEL)
        sum_up_effect(self, try);
}
