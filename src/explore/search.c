/* Rounds of attempts. Each round is planned and summed up on one thread, in order. */
#include "engine/replay.h"
#include "explore/invent.h"
#include "explore/shrink.h"

enum {
    MOST_WAYPOINTS = 512,
    LONGEST_TRY = 256,   /* frames, but for the few that run to the end */
    FEEL_FRAMES = 25,    /* how long a key is held to see what it does */
    WANDER_HANDICAP = 8, /* uses charged to a waypoint that brought no news */
};

typedef struct {
    search_ground ground;
    crew team;
    random_stream random;
    LIST(waypoint) waypoints;
    size_t newest_code; /* the waypoint that last reached new code, plus one */
    key_choices choices;
    uint64_t most_tries;
    exploration *out;
} search;

static bool one_in(search *self, uint32_t odds)
{
    return random_below(&self->random, odds) == 0;
}

/* The least or the most used of a few. */
static waypoint *draw_waypoint(search *self, bool least_used)
{
    enum { DRAWS = 3 };
    waypoint *best = nullptr;
    for (int i = 0; i < DRAWS; i++) {
        waypoint *drawn =
            &self->waypoints.items[random_below(&self->random, (uint32_t)self->waypoints.count)];
        if (!best || (drawn->uses < best->uses) == least_used)
            best = drawn;
    }
    return best;
}

/* Mostly the keys that were seen to matter; now and then any that the program reads. */
static void choose_keys(search *self)
{
    const explore_options *options = self->ground.options;
    const exploration *out = self->out;
    self->choices.count = 0;
    for (size_t i = 0; i < options->key_count; i++)
        *LIST_PUSH(self->choices) = options->keys[i];
    if (options->key_count)
        return;
    invent_add_choices(&self->choices,
                       !out->keys_felt || one_in(self, 8) ? out->keys_read : out->keys_felt);
}

static void plan_try(search *self)
{
    waypoint *from =
        !self->waypoints.count || one_in(self, 16) ? &self->ground.root : draw_waypoint(self, true);
    from->uses++;
    const uint32_t first = presses_first_frame(from->state);
    const uint32_t room = self->ground.last_end - first;
    const uint32_t length = one_in(self, 32) ? 1 + random_below(&self->random, 2 * room)
                                             : 3 + invent_length(&self->random, LONGEST_TRY);
    attempt *try = crew_add(&self->team, one_in(self, 8) ? ATTEMPT_WANDER : ATTEMPT_SEARCH, from,
                            first + MIN(length, room));
    choose_keys(self);
    if (!one_in(self, 16))
        invent_presses(&try->presses, &self->random, &self->choices, first, try->end_frame);
}

/* One attempt with no key, and then one with each. */
static void plan_feeling(search *self, size_t most)
{
    const waypoint *from =
        self->newest_code ? &self->waypoints.items[self->newest_code - 1] : &self->ground.root;
    const uint32_t first = presses_first_frame(from->state);
    const uint32_t end = MIN(first + FEEL_FRAMES, self->ground.last_end);
    const unsigned keys = self->ground.stage->run.model->is_zx81 ? KEY_JOYSTICK : KEY_COUNT;
    crew_add(&self->team, ATTEMPT_FEEL, from, end);
    for (unsigned key = 0; key < keys && self->team.count < most; key++) {
        if (self->out->keys_felt & KEY_BIT(key))
            continue;
        attempt *try = crew_add(&self->team, ATTEMPT_FEEL, from, end);
        *LIST_PUSH(try->presses) = (timed_press){KEY_BIT(key), first, end};
    }
}

static void keep_waypoint(search *self, attempt *try, bool new_code)
{
    waypoint *room = self->waypoints.count < MOST_WAYPOINTS ? LIST_PUSH(self->waypoints)
                                                            : draw_waypoint(self, false);
    waypoint_free(room);
    *room = try->reached;
    try->reached = (waypoint){};
    if (new_code)
        self->newest_code = (size_t)(room - self->waypoints.items) + 1;
}

/* An earlier attempt of the same round may have brought the same news. */
static void learn(search *self, attempt *try)
{
    knowledge *known = &self->ground.known;
    self->out->keys_read |= try->keys_read;
    if (try->kind == ATTEMPT_FEEL && try->effect != self->team.round[0].effect)
        self->out->keys_felt |= try->presses.items[0].keys;
    if (!try->reached.state)
        return;
    const uint32_t frame = try->reached.state->now.frame;
    const uint32_t frames = frame - self->ground.first_frame + 1;
    const size_t addresses = known->addresses.count;
    for (size_t i = 0; i < try->new_addresses.count; i++) {
        const uint16_t address = try->new_addresses.items[i];
        if (!known->executed[address])
            *LIST_PUSH(known->addresses) = address;
        known->executed[address] = true;
    }
    bool is_news = known->addresses.count > addresses;
    for (size_t i = 0; i < try->new_values.count; i++) {
        if (knowledge_lacks(known, try->new_values.items[i], frames)) {
            known->earliest[try->new_values.items[i]] = frames;
            is_news = true;
        }
    }
    try->reached.uses = is_news ? 0 : WANDER_HANDICAP;
    if (frame < self->ground.last_end && (is_news || frame == try->end_frame))
        keep_waypoint(self, try, known->addresses.count > addresses);
}

static void take_discovery(exploration *out, attempt *winner)
{
    out->found = winner->found;
    winner->found.message = nullptr;
    presses_append(&out->presses, &winner->from->presses, UINT32_MAX);
    presses_append(&out->presses, &winner->presses, out->found.frame + 1);
    out->unshrunk_presses = out->presses.count;
    out->unshrunk_frame = out->found.frame;
}

static void run_round(search *self, uint64_t number, size_t size)
{
    const explore_options *options = self->ground.options;
    exploration *out = self->out;
    /* A program may read other keys once it is past its title, so they are felt for again. */
    if (!options->key_count && number != 1 && (number & (number - 1)) == 0)
        plan_feeling(self, size);
    while (self->team.count < size && (number || options->key_count))
        plan_try(self);
    attempt *winner = crew_run(&self->team, nullptr, nullptr);
    if (winner)
        take_discovery(out, winner);
    for (size_t i = 0; i < self->team.count; i++)
        learn(self, &self->team.round[i]);
    out->tries += self->team.count;
    out->frames = self->team.frames;
    out->addresses = self->ground.known.addresses.count;
    crew_clear(&self->team);
    if (options->on_progress)
        options->on_progress(options->context, &(explore_progress){.tries = out->tries,
                                                                   .frames = out->frames,
                                                                   .most_tries = self->most_tries,
                                                                   .addresses = out->addresses});
}

/* About a thousand million instructions, going by how busy the program is at the start. Counting
   those and not seconds keeps the result the same on every host. */
static uint64_t default_tries(const search_ground *ground)
{
    enum { WORK = 1000000000, SAMPLE_FRAMES = 50, WORK_OF_A_FRAME = 300, USUAL_TRY = 60 };
    diag unused;
    step_source *source =
        replay_steps(&ground->stage->run, ground->root.state, ground->root.state->now,
                     (moment){.frame = ground->first_frame + SAMPLE_FRAMES}, &unused);
    uint64_t work = 0;
    const z80_step *steps;
    for (size_t count; source->next(source, &steps, &count, &unused) && count;)
        work += count;
    source->close(source);
    const uint32_t frames = MIN(ground->options->frames, USUAL_TRY + ground->options->frames / 40);
    return MAX(WORK / (work / SAMPLE_FRAMES + WORK_OF_A_FRAME) / MAX(frames, USUAL_TRY),
               ROUND_SIZE);
}

void explore(exploration *out, staging *stage, const playthrough *played,
             const explore_options *options)
{
    search *self = mem_alloc(sizeof *self);
    search_ground *ground = &self->ground;
    ground->stage = stage;
    ground->watcher = &played->watcher;
    ground->options = options;
    ground->root = waypoint_make(played->m, &played->watcher);
    ground->first_frame = presses_first_frame(ground->root.state);
    ground->last_end = ground->first_frame + options->frames;
    *out = (exploration){.first_frame = ground->first_frame};
    self->out = out;
    self->random.state = random_next(&(random_stream){options->seed}) + options->shard;
    self->random.state = random_next(&self->random);
    crew_open(&self->team, ground);

    const uint64_t tries = self->most_tries =
        options->tries ? (options->tries + options->shards - options->shard) / options->shards
                       : default_tries(ground);
    for (uint64_t number = 0; !out->found.message && out->tries < tries; number++)
        run_round(self, number, MIN(tries - out->tries, ROUND_SIZE));
    if (out->found.message)
        shrink(out, &self->team, ground, &self->random);

    crew_close(&self->team);
    for (size_t i = 0; i < self->waypoints.count; i++)
        waypoint_free(&self->waypoints.items[i]);
    LIST_FREE(self->waypoints);
    LIST_FREE(self->choices);
    LIST_FREE(ground->known.addresses);
    waypoint_free(&ground->root);
    free(self);
}

void exploration_free(exploration *result)
{
    free(result->found.message);
    LIST_FREE(result->presses);
    *result = (exploration){};
}
