#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

enum { STREAMS = 2 }; /* standard output and standard error */

/* Gives 0 or an errno value. The ends of the pipes to read are in `streams` either way. */
static int start(pid_t *child, struct pollfd *streams, const process_request *request)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = 0;
    int ends[STREAMS][2] = {{-1, -1}, {-1, -1}};
    for (int i = 0; i < STREAMS; i++) {
        if (pipe2(ends[i], O_CLOEXEC) == 0)
            posix_spawn_file_actions_adddup2(&actions, ends[i][1], STDOUT_FILENO + i);
        else
            failure = errno;
        streams[i] = (struct pollfd){.fd = ends[i][0], .events = POLLIN};
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (request->folder)
        posix_spawn_file_actions_addchdir_np(&actions, request->folder);
    if (!failure)
        failure = posix_spawnp(child, request->arguments[0], &actions, nullptr,
                               (char *const *)request->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAMS; i++)
        if (ends[i][1] >= 0)
            close(ends[i][1]);
    return failure;
}

static void close_stream(struct pollfd *stream)
{
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

static void read_stream(struct pollfd *stream, buffer *out)
{
    uint8_t chunk[1 << 14];
    const ssize_t got = read(stream->fd, chunk, sizeof chunk);
    if (got > 0)
        buffer_append(out, chunk, (size_t)got);
    else if (got == 0 || errno != EINTR)
        close_stream(stream);
}

static bool collect(process_result *result, struct pollfd *streams, const process_request *request,
                    diag *err)
{
    buffer *const kept[STREAMS] = {&result->output, &result->errors};
    const int64_t deadline = clock_milliseconds() + (int64_t)request->most_seconds * 1000;
    while (streams[0].fd >= 0 || streams[1].fd >= 0) {
        const int64_t left = deadline - clock_milliseconds();
        if (left <= 0)
            return diag_fail(err, "%s did not finish within the limit of %u seconds",
                             request->arguments[0], request->most_seconds);
        if (poll(streams, STREAMS, (int)left) <= 0)
            continue;
        for (int i = 0; i < STREAMS; i++) {
            if (streams[i].revents)
                read_stream(&streams[i], kept[i]);
            if (kept[i]->size > request->most_output)
                return diag_fail(err, "%s printed more than the limit of %zu KB",
                                 request->arguments[0], request->most_output >> 10);
        }
    }
    return true;
}

bool process_run(process_result *result, const process_request *request, diag *err)
{
    *result = (process_result){};
    const char *name = request->arguments[0];
    struct pollfd streams[STREAMS];
    pid_t child = 0;
    const int failure = start(&child, streams, request);
    const bool finished = !failure && collect(result, streams, request, err);
    for (int i = 0; i < STREAMS; i++)
        close_stream(&streams[i]);
    if (failure == ENOENT)
        return diag_fail(err, "%s is not installed; on Debian: apt install %s", name,
                         request->package);
    if (failure)
        return diag_fail(err, "cannot run %s: %s", name, strerror(failure));

    if (!finished)
        kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (finished && WIFSIGNALED(status))
        return diag_fail(err, "%s crashed with signal %d", name, WTERMSIG(status));
    result->succeeded = finished && WEXITSTATUS(status) == 0;
    return finished;
}

void process_result_free(process_result *result)
{
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
