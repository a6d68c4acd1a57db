#include "batch/pool.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/limits.h"

enum {
    GRACE_MILLISECONDS = 5000, /* between SIGTERM and SIGKILL */
    LONGEST_POLL_MILLISECONDS = 1000,
    KEPT_HEAP_BYTES = 16 << 20,
};

/* A worker reads orders from its socket, and answers each with text that ends in a NUL. */
typedef struct {
    uint64_t task, hint;
} order;

typedef struct {
    pid_t id; /* 0 if there is no process */
    int socket;
    bool busy;
    size_t task;
    int64_t deadline;
    buffer reply;
} worker;

typedef struct {
    const pool_request *request;
    worker workers[LIMIT_JOBS];
    size_t worker_count, next_task, busy_count;
    int signals; /* a signalfd */
    sigset_t usual_mask;
    char *scratch; /* the workers' TMPDIR, so that one that is ended leaves nothing; or nullptr */
} pool;

static bool send_all(int socket, const void *data, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        const ssize_t count = send(socket, (const char *)data + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += (size_t)MAX(count, 0);
    }
    return true;
}

/* In a group of its own, Ctrl-C reaches the worker only through the pool, and ending the group
   ends any assembler that it has started. */
static void become_worker(const pool *p)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGTERM, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    close(p->signals);
    for (size_t i = 0; i < p->worker_count; i++)
        if (p->workers[i].id)
            close(p->workers[i].socket);
    if (p->scratch)
        setenv("TMPDIR", p->scratch, true);

    /* Each task needs the same large blocks, which are slow to get from the kernel afresh. */
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
}

static void serve(const pool_request *request, int socket)
{
    order next;
    for (bool open = true; open && recv(socket, &next, sizeof next, MSG_WAITALL) == sizeof next;) {
        buffer reply = {};
        request->work(request->context, next.task, next.hint, &reply);
        open = send_all(socket, buffer_text(&reply), reply.size + 1);
        buffer_free(&reply);
    }
}

static bool start_worker(pool *p, worker *w)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    fflush(nullptr);
    const pid_t id = fork();
    if (id == 0) {
        close(ends[0]);
        become_worker(p);
        serve(p->request, ends[1]);
        exit(0);
    }
    close(ends[1]);
    if (id < 0) {
        close(ends[0]);
        return false;
    }
    setpgid(id, id);
    w->id = id;
    w->socket = ends[0];
    return true;
}

/* Takes in what has arrived. False once the worker has closed its end. */
static bool receive(worker *w)
{
    char chunk[1 << 16];
    const ssize_t count = recv(w->socket, chunk, sizeof chunk, MSG_DONTWAIT);
    if (count > 0)
        buffer_append(&w->reply, chunk, (size_t)count);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

static bool has_replied(const worker *w)
{
    return w->reply.size && w->reply.data[w->reply.size - 1] == '\0';
}

/* An idle worker leaves by itself, so that a leak checker can have its say. Gives its wait status.
 */
static int end_worker(worker *w)
{
    shutdown(w->socket, SHUT_WR);
    if (w->busy) {
        kill(-w->id, SIGTERM);
        kill(-w->id, SIGCONT);
    }
    const int64_t deadline = clock_milliseconds() + GRACE_MILLISECONDS;
    struct pollfd watched = {.fd = w->socket, .events = POLLIN};
    while (receive(w) && clock_milliseconds() < deadline)
        poll(&watched, 1, LONGEST_POLL_MILLISECONDS);
    kill(-w->id, SIGKILL);
    int status = 0;
    while (waitpid(w->id, &status, 0) < 0 && errno == EINTR)
        continue;
    close(w->socket);
    w->id = 0;
    return status;
}

static void finish_task(pool *p, worker *w, const char *why)
{
    w->busy = false;
    p->busy_count--;
    p->request->done(p->request->context, w->task,
                     has_replied(w) ? buffer_text(&w->reply) : nullptr, why);
    buffer_free(&w->reply);
}

static void lose_worker(pool *p, worker *w, bool overdue)
{
    const int status = end_worker(w);
    diag why;
    if (overdue)
        diag_set(&why, "did not finish within the limit of %u second%s; --timeout sets another",
                 p->request->most_seconds, p->request->most_seconds == 1 ? "" : "s");
    else if (WIFSIGNALED(status))
        diag_set(&why, "its worker was ended by signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        diag_set(&why, "its worker ended with status %d", WEXITSTATUS(status));
    finish_task(p, w, why.text);
}

static void hand_out(pool *p, worker *w)
{
    const pool_request *request = p->request;
    const order next = {p->next_task, request->hint(request->context, p->next_task)};
    if (w->id && !send_all(w->socket, &next, sizeof next))
        end_worker(w); /* it died while idle, which is no fault of this task */
    if (!w->id && !(start_worker(p, w) && send_all(w->socket, &next, sizeof next)))
        return;
    w->busy = true;
    w->task = p->next_task++;
    w->deadline = request->most_seconds
                      ? clock_milliseconds() + (int64_t)request->most_seconds * 1000
                      : INT64_MAX;
    p->busy_count++;
}

/* Waits for something to happen, and deals with it. Gives a signal that has arrived, or 0. */
static int attend(pool *p)
{
    struct pollfd watched[LIMIT_JOBS + 1];
    int64_t now = clock_milliseconds();
    int64_t wait = LONGEST_POLL_MILLISECONDS;
    for (size_t i = 0; i < p->worker_count; i++) {
        const worker *w = &p->workers[i];
        watched[i] = (struct pollfd){.fd = w->busy ? w->socket : -1, .events = POLLIN};
        if (w->busy)
            wait = MIN(wait, MAX(w->deadline - now, 0));
    }
    watched[p->worker_count] = (struct pollfd){.fd = p->signals, .events = POLLIN};
    if (poll(watched, p->worker_count + 1, (int)wait) < 0)
        return 0;

    struct signalfd_siginfo arrived;
    if (watched[p->worker_count].revents && read(p->signals, &arrived, sizeof arrived) > 0)
        return (int)arrived.ssi_signo;
    now = clock_milliseconds();
    for (size_t i = 0; i < p->worker_count; i++) {
        worker *w = &p->workers[i];
        if (watched[i].revents && !receive(w))
            lose_worker(p, w, false);
        else if (has_replied(w))
            finish_task(p, w, nullptr);
        else if (w->busy && !watched[i].revents && now >= w->deadline)
            lose_worker(p, w, true);
    }
    return 0;
}

/* A signal that we were started to ignore, as by nohup, stays ignored. */
static bool catch_signals(pool *p)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGCHLD, SIG_DFL); /* else there would be no status to wait for */
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&caught, interrupts[i]);
    }
    sigprocmask(SIG_BLOCK, &caught, &p->usual_mask);
    p->signals = signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
    return p->signals >= 0;
}

/* False if an idle worker left with an error status. */
static bool close_pool(pool *p)
{
    bool clean = true;
    for (size_t i = 0; i < p->worker_count; i++) {
        worker *w = &p->workers[i];
        const int status = w->id ? end_worker(w) : 0;
        clean &= w->busy || !WIFEXITED(status) || WEXITSTATUS(status) == 0;
        if (w->busy)
            finish_task(p, w, "interrupted");
    }
    if (p->scratch)
        file_remove_tree(p->scratch);
    free(p->scratch);
    if (p->signals >= 0)
        close(p->signals);
    sigprocmask(SIG_SETMASK, &p->usual_mask, nullptr);
    return clean;
}

bool pool_run(const pool_request *request, int *interrupt, diag *err)
{
    pool p = {.request = request, .worker_count = MIN(request->workers, LIMIT_JOBS)};
    bool ok = catch_signals(&p);
    p.scratch = file_make_scratch(err);
    *interrupt = 0;
    while (ok && !*interrupt && (p.next_task < request->task_count || p.busy_count)) {
        for (size_t i = 0; i < p.worker_count && p.next_task < request->task_count; i++)
            if (!p.workers[i].busy)
                hand_out(&p, &p.workers[i]);
        ok = p.busy_count > 0; /* fewer workers than were asked for will do */
        if (ok)
            *interrupt = attend(&p);
    }
    if (!ok)
        diag_set(err, "cannot start a worker process: %s", strerror(errno));
    return (close_pool(&p) || diag_fail(err, "a worker process ended with an error")) && ok;
}

unsigned pool_processors(void)
{
    cpu_set_t usable;
    const long count = sched_getaffinity(0, sizeof usable, &usable) == 0
                           ? CPU_COUNT(&usable)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)MIN(MAX(count, 1), LIMIT_JOBS);
}
