#include "diff/feed.h"

#include <string.h>

#include "trace/read_ahead.h"

enum { FILL_STEPS = 256, ROOM = 2 * FEED_LOOKAHEAD + 4 * FILL_STEPS };

void feed_open(step_feed *feed, step_source *source, bool is_zx81, diag *err)
{
    *feed = (step_feed){.cursor = {.source = read_ahead(source), .err = err},
                        .service = service_start(is_zx81)};
    for (strand_id strand = 0; strand < STRAND_COUNT; strand++) {
        z80_step *items = mem_alloc(ROOM * sizeof *items); /* only the part in use takes memory */
        feed->queue[strand] = (step_queue){items, items + FEED_HISTORY, items + FEED_HISTORY};
    }
}

void feed_close(step_feed *feed)
{
    feed->cursor.source->close(feed->cursor.source);
    for (strand_id strand = 0; strand < STRAND_COUNT; strand++)
        free(feed->queue[strand].items);
}

static void add_handler_step(step_feed *feed, const z80_step *step)
{
    for (unsigned i = 0; i < step->write_count; i++) {
        const uint16_t address = step->write_address[i];
        feed->handler_wrote[cell_of(
            feed->map ? relocation_apply(feed->map, address, step->bank) : address, step->bank)] =
            true;
    }
    if (!feed->drops_handlers)
        *feed->queue[STRAND_HANDLERS].tail++ = *step;
}

bool feed_fill(step_feed *feed)
{
    for (strand_id strand = 0; strand < STRAND_COUNT; strand++)
        if (feed->queue[strand].tail - feed->queue[strand].items > ROOM - FILL_STEPS)
            return false;
    const z80_step *steps = cursor_peek(&feed->cursor);
    if (!steps)
        return false;
    const size_t count = MIN(feed->cursor.count, FILL_STEPS);
    z80_step *tail = feed->queue[STRAND_MAIN].tail;
    for (const z80_step *step = steps; step < steps + count; step++) {
        if (service_follow(&feed->service, step))
            add_handler_step(feed, step);
        else
            *tail++ = *step;
    }
    feed->queue[STRAND_MAIN].tail = tail;
    if (!feed->total)
        feed->first_frame = steps->frame;
    feed->last_frame = steps[count - 1].frame;
    feed->total += count;
    cursor_skip(&feed->cursor, count);
    return true;
}

void feed_tidy(step_feed *feed)
{
    for (strand_id strand = 0; strand < STRAND_COUNT; strand++) {
        step_queue *queue = &feed->queue[strand];
        const size_t size = queue_size(queue);
        const size_t passed = (size_t)(queue->head - queue->items) - FEED_HISTORY;
        if (passed < 4 * FILL_STEPS || passed < MIN(4 * size, FEED_LOOKAHEAD / 2))
            continue;
        memmove(queue->items, queue->head - FEED_HISTORY, (size + FEED_HISTORY) * sizeof(z80_step));
        queue->head = queue->items + FEED_HISTORY;
        queue->tail = queue->head + size;
    }
}
