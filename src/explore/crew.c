#include "explore/crew.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    crew *team;
    crew_judge *judge;
    const void *context;
    atomic_size_t next, winner; /* `winner` is the round's count until there is one */
} shift;

typedef struct {
    shift *work;
    runner *own;
    pthread_t thread;
} worker;

void crew_open(crew *team, const search_ground *ground)
{
    *team = (crew){};
    while (team->runners.count < MIN(ground->options->jobs, ROUND_SIZE))
        runner_open(LIST_PUSH(team->runners), ground);
}

void crew_close(crew *team)
{
    crew_clear(team);
    for (size_t i = 0; i < team->runners.count; i++)
        runner_close(&team->runners.items[i]);
    LIST_FREE(team->runners);
}

attempt *crew_add(crew *team, attempt_kind kind, const waypoint *from, uint32_t end_frame)
{
    attempt *added = &team->round[team->count++];
    *added = (attempt){.kind = kind, .from = from, .end_frame = end_frame};
    return added;
}

static void *work_through(void *argument)
{
    const worker *self = argument;
    shift *work = self->work;
    for (size_t index = work->next++; index < work->winner; index = work->next++) {
        attempt *try = &work->team->round[index];
        runner_run(self->own, try);
        if (!try->found.message || (work->judge && !work->judge(try, work->context)))
            continue;
        size_t winner = work->winner;
        while (index < winner && !atomic_compare_exchange_weak(&work->winner, &winner, index))
            continue;
    }
    return nullptr;
}

static void drop_from(crew *team, size_t first)
{
    while (team->count > first)
        attempt_free(&team->round[--team->count]);
}

attempt *crew_run(crew *team, crew_judge *judge, const void *context)
{
    shift work = {.team = team, .judge = judge, .context = context, .winner = team->count};
    worker workers[ROUND_SIZE];
    for (size_t i = 0; i < team->runners.count; i++)
        workers[i] = (worker){.work = &work, .own = &team->runners.items[i]};
    size_t started = 1; /* a thread that the host refuses leaves its share to the others */
    while (started < MIN(team->runners.count, team->count) &&
           pthread_create(&workers[started].thread, nullptr, work_through, &workers[started]) == 0)
        started++;
    work_through(&(worker){.work = &work, .own = &team->runners.items[0]});
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, nullptr);

    const size_t winner = work.winner;
    drop_from(team, winner + 1);
    for (size_t i = 0; i < team->count; i++)
        team->frames += team->round[i].frames_run;
    return winner < team->count ? &team->round[winner] : nullptr;
}

void crew_clear(crew *team)
{
    drop_from(team, 0);
}
