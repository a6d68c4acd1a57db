#include "trace/read_ahead.h"

#include <pthread.h>
#include <string.h>

#include "base/mem.h"
#include "trace/cursor.h"

enum { BATCH_STEPS = 2048, BATCHES = 8, BEFORE_THREAD = 64 /* batches */ };

typedef struct {
    z80_step steps[BATCH_STEPS];
    size_t count;
    bool failed;
} batch;

typedef struct {
    step_source source;
    step_cursor cursor;
    diag err;
    bool threaded;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled, taken; /* batches so far; the last that was taken is still in use */
    bool finished, closing;
    batch ring[BATCHES];
} ahead_source;

static void fill(step_cursor *cursor, batch *out)
{
    for (out->count = 0; out->count < BATCH_STEPS && cursor_peek(cursor);) {
        const size_t count = MIN(cursor->count, BATCH_STEPS - out->count);
        memcpy(out->steps + out->count, cursor->steps, count * sizeof(z80_step));
        out->count += count;
        cursor_skip(cursor, count);
    }
    out->failed = cursor->failed;
}

static void *keep_filling(void *context)
{
    ahead_source *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->closing && !self->finished) {
        if (self->filled - self->taken == BATCHES - 1) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        batch *next = &self->ring[self->filled % BATCHES];
        pthread_mutex_unlock(&self->lock);
        fill(&self->cursor, next);
        pthread_mutex_lock(&self->lock);
        self->filled++;
        self->finished = !next->count || next->failed;
        pthread_cond_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return nullptr;
}

/* After the last batch, it gives that one again. */
static const batch *take(ahead_source *self)
{
    pthread_mutex_lock(&self->lock);
    while (self->taken == self->filled && !self->finished)
        pthread_cond_wait(&self->changed, &self->lock);
    self->taken += self->taken < self->filled;
    if (self->filled - self->taken <= BATCHES / 2)
        pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return &self->ring[(self->taken - 1) % BATCHES];
}

static bool next_steps(step_source *source, const z80_step **steps, size_t *count, diag *err)
{
    ahead_source *self = (ahead_source *)source;
    if (!self->threaded && self->taken == BEFORE_THREAD) {
        self->filled = self->taken;
        self->threaded = pthread_create(&self->thread, nullptr, keep_filling, self) == 0;
    }
    const batch *next = self->threaded ? take(self) : self->ring;
    if (!self->threaded) {
        fill(&self->cursor, self->ring);
        self->taken++;
    }
    *steps = next->steps;
    *count = next->count;
    if (next->failed)
        *err = self->err;
    return !next->failed;
}

static void close_source(step_source *source)
{
    ahead_source *self = (ahead_source *)source;
    if (self->threaded) {
        pthread_mutex_lock(&self->lock);
        self->closing = true;
        pthread_cond_signal(&self->changed);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->thread, nullptr);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

step_source *read_ahead(step_source *inner)
{
    ahead_source *self = mem_alloc(sizeof *self);
    self->source = (step_source){next_steps, close_source, inner->fields};
    self->cursor = (step_cursor){.source = inner, .err = &self->err};
    pthread_mutex_init(&self->lock, nullptr);
    pthread_cond_init(&self->changed, nullptr);
    return &self->source;
}
