/* One run's steps, sorted into strands that can each be read ahead. Interrupt handlers are a strand
   of their own, because any shift in timing moves the point at which they break in. */
#ifndef ZXGOLD_DIFF_FEED_H
#define ZXGOLD_DIFF_FEED_H

#include "diff/relocation.h"
#include "trace/cursor.h"
#include "trace/service.h"

typedef enum { STRAND_MAIN, STRAND_HANDLERS, STRAND_COUNT } strand_id;

enum {
    FEED_HISTORY = 9,        /* steps before the head that can still be read; zeros at the start */
    FEED_LOOKAHEAD = 200000, /* about half a second of a busy program */
};

typedef struct {
    z80_step *items, *head, *tail;
} step_queue;

typedef struct {
    step_cursor cursor;
    service_tracker service;
    bool drops_handlers;
    uint8_t *handler_wrote; /* borrowed: set for each cell that a handler writes */
    const relocation *map;  /* if those cells go by the other run's addresses */
    step_queue queue[STRAND_COUNT];
    uint64_t total; /* steps read */
    uint32_t first_frame, last_frame;
} step_feed;

void feed_open(step_feed *feed, step_source *source, bool is_zx81, diag *err);
void feed_close(step_feed *feed);

/* Reads some more. False at the end, or while either strand has no room. */
bool feed_fill(step_feed *feed);

/* Makes room. Pointers to steps hold until this is called. */
void feed_tidy(step_feed *feed);

static inline size_t queue_size(const step_queue *queue)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): both are set together */
    return (size_t)(queue->tail - queue->head);
}

/* The step so many after the head, or nullptr if it is out of reach. */
static inline const z80_step *feed_at(step_feed *feed, strand_id strand, size_t ahead)
{
    const step_queue *queue = &feed->queue[strand];
    while (UNLIKELY(ahead >= queue_size(queue)))
        if (ahead >= FEED_LOOKAHEAD || !feed_fill(feed))
            return nullptr;
    return queue->head + ahead;
}

#endif
