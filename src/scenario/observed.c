#include "scenario/observed.h"

#include <string.h>

#include "base/pack.h"

const watch_change *watch_at(const watch_series *series, uint64_t index)
{
    size_t low = 0;
    for (size_t high = series->changes.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (series->changes.items[middle].index <= index)
            low = middle;
        else
            high = middle;
    }
    return &series->changes.items[low];
}

void capture_mask(const capture *screen, picture *seen)
{
    for (size_t i = 0; screen->step && i < screen->step->mask.count; i++) {
        const picture_area *area = &screen->step->mask.items[i];
        const size_t left = MIN(area->x, PICTURE_WIDTH);
        for (size_t y = area->y; y < MIN((size_t)area->y + area->height, PICTURE_HEIGHT); y++)
            memset(seen->pixel[y] + left, COLOUR_BLACK, MIN(area->width, PICTURE_WIDTH - left));
    }
}

void capture_keep_picture(capture *screen, const picture *seen, bool pack)
{
    buffer packed = {};
    if (pack)
        pack_compress(&packed, seen, sizeof *seen, PACK_QUICK);
    buffer_append(&screen->pixels, pack ? packed.data : (const void *)seen, /* with no spare room */
                  pack ? packed.size : sizeof *seen);
    buffer_free(&packed);
    screen->is_packed = pack;
    picture masked = *seen;
    capture_mask(screen, &masked);
    screen->hash = pack_hash(&masked, sizeof masked, 0);
    if (screen->step && screen->step->mask.count) {
        memset(&masked, 1, sizeof masked);
        capture_mask(screen, &masked);
        screen->mask_hash = (uint32_t)pack_hash(&masked, sizeof masked, 0);
    }
    screen->done = true;
}

picture *capture_picture(const capture *screen)
{
    if (!screen->is_packed)
        return mem_copy(screen->pixels.data, sizeof(picture));
    buffer pixels = {};
    if (!pack_expand(&pixels, screen->pixels.data, screen->pixels.size, sizeof(picture)))
        abort();
    return (picture *)pixels.data;
}

const capture *observed_capture(const observations *seen, capture_kind kind, const char *name)
{
    for (size_t i = 0; i < seen->captures.count; i++)
        if (seen->captures.items[i].kind == kind && strcmp(seen->captures.items[i].name, name) == 0)
            return &seen->captures.items[i];
    return nullptr;
}

const watch_series *observed_watch(const observations *seen, const char *key)
{
    for (size_t i = 0; i < seen->watches.count; i++)
        if (strcmp(seen->watches.items[i].key, key) == 0)
            return &seen->watches.items[i];
    return nullptr;
}

void observations_free(observations *seen)
{
    digests_free(&seen->digests);
    for (size_t i = 0; i < seen->watches.count; i++) {
        free(seen->watches.items[i].key);
        LIST_FREE(seen->watches.items[i].changes);
    }
    LIST_FREE(seen->watches);
    for (size_t i = 0; i < seen->captures.count; i++) {
        capture *kept = &seen->captures.items[i];
        free(kept->name);
        LIST_FREE(kept->sound);
        buffer_free(&kept->pixels);
        free(kept->checkpoint);
    }
    LIST_FREE(seen->captures);
}
