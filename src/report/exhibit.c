#include "report/exhibit.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/replay.h"
#include "format/png_file.h"
#include "report/difference.h"

enum {
    MOST_SCREENS = 12,
    MOST_ROWS = 200,
    FRAMES_BEFORE = 24, /* the film has these around both the cause and the failure */
    FRAMES_AFTER = 8,
    MOST_FRAMES = 2 * (FRAMES_BEFORE + 1 + FRAMES_AFTER),
    MOST_FILM_BYTES = 1 << 20, /* of each build's pictures, which only noise comes near */
};

static void put_base64(buffer *out, const buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->size; at += 3) {
        const size_t count = MIN(bytes->size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes->data[at + i] << (16 - 8 * i);
        uint8_t *four = buffer_extend(out, 4);
        for (size_t i = 0; i < 4; i++)
            four[i] = (uint8_t)(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
}

/* Frees the bytes. */
static cJSON *png_item(buffer *png)
{
    buffer text = {};
    put_base64(&text, png);
    cJSON *item = cJSON_CreateString(buffer_text(&text));
    buffer_free(&text);
    buffer_free(png);
    return item;
}

static cJSON *picture_item(const picture *shown)
{
    buffer png = {};
    png_encode_quickly(shown, &png);
    return png_item(&png);
}

static cJSON *screen_item(const finding *found)
{
    cJSON *screen = cJSON_CreateObject();
    cJSON_AddStringToObject(screen, "name", found->name);
    cJSON_AddNumberToObject(screen, "frame", found->frame);
    cJSON_AddItemToObject(screen, "actual", picture_item(found->actual));
    if (found->expected) {
        buffer png = {};
        difference_encode(&png, found);
        cJSON_AddItemToObject(screen, "expected", picture_item(found->expected));
        cJSON_AddItemToObject(screen, "diff", png_item(&png));
    }
    return screen;
}

static cJSON *row_item(const explanation_row *row)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddStringToObject(item, "was", row->was ? row->was : "");
    cJSON_AddStringToObject(item, "now", row->now ? row->now : "");
    cJSON_AddBoolToObject(item, "differs", row->differs);
    return item;
}

/* The film. */

typedef struct {
    uint32_t number[MOST_FRAMES]; /* rising */
    size_t count;
} frame_choice;

static void choose_around(frame_choice *frames, uint32_t centre)
{
    for (uint32_t frame = centre - MIN(centre, FRAMES_BEFORE); frame <= centre + FRAMES_AFTER;
         frame++)
        if (!frames->count || frame > frames->number[frames->count - 1])
            frames->number[frames->count++] = frame;
}

/* For each frame a PNG; or true if it is as the frame before; or null if there is none. */
static cJSON *film_pictures(take *run, const frame_choice *frames)
{
    cJSON *pictures = cJSON_CreateArray();
    replay again;
    diag unused;
    if (!replay_open(&again, run, LOOP_DIGEST, &unused))
        return pictures;
    picture *previous = mem_alloc(sizeof *previous);
    size_t bytes = 0;
    for (size_t i = 0; i < frames->count && bytes < MOST_FILM_BYTES; i++) {
        const picture *drawn = replay_picture(&again, frames->number[i]);
        const bool same = i > 0 && memcmp(drawn, previous, sizeof *previous) == 0;
        cJSON *item = same ? cJSON_CreateTrue() : picture_item(drawn);
        bytes += cJSON_IsString(item) ? strlen(item->valuestring) : 0;
        cJSON_AddItemToArray(pictures, item);
        *previous = *drawn;
    }
    free(previous);
    replay_close(&again);
    return pictures;
}

/* For each frame, the keys that are down at its end. */
static cJSON *film_keys(const take *run, const frame_choice *frames)
{
    cJSON *list = cJSON_CreateArray();
    key_set held = 0;
    size_t next = 0;
    for (size_t i = 0; i < frames->count; i++) {
        for (; next < run->inputs.count && run->inputs.items[next].when.frame <= frames->number[i];
             next++)
            if (run->inputs.items[next].kind == INPUT_KEYS)
                held = run->inputs.items[next].value;
        cJSON *names = cJSON_CreateArray();
        for (unsigned key = 0; key < KEY_COUNT; key++)
            if (held & KEY_BIT(key))
                cJSON_AddItemToArray(names, cJSON_CreateString(keys_name(run->model, key)));
        cJSON_AddItemToArray(list, names);
    }
    return list;
}

/* For each frame, the value last taken by its end; null before the first and after the run. */
static cJSON *film_values(const watch_series *series, const take *run, const frame_choice *frames)
{
    cJSON *values = cJSON_CreateArray();
    const bool each_frame = !strstr(series->key, " at ");
    size_t next = 0;
    for (size_t i = 0; i < frames->count; i++) {
        const uint32_t frame = frames->number[i];
        for (; next < series->changes.count; next++) {
            const watch_change *change = &series->changes.items[next];
            if ((each_frame ? change->index : change->when.frame) > frame)
                break;
        }
        const bool known = next && (each_frame ? frame < series->samples : frame <= run->end.frame);
        cJSON_AddItemToArray(
            values, known ? cJSON_CreateNumber((double)series->changes.items[next - 1].value)
                          : cJSON_CreateNull());
    }
    return values;
}

static cJSON *film_of_build(take *run, const observations *seen, bool can_replay,
                            const frame_choice *frames)
{
    cJSON *build = cJSON_CreateObject();
    cJSON_AddItemToObject(build, "pictures",
                          can_replay ? film_pictures(run, frames) : cJSON_CreateArray());
    cJSON_AddItemToObject(build, "keys", film_keys(run, frames));
    cJSON *watches = cJSON_AddArrayToObject(build, "watches");
    for (size_t i = 0; i < seen->watches.count; i++) {
        cJSON *watch = cJSON_CreateObject();
        cJSON_AddStringToObject(watch, "name", seen->watches.items[i].key);
        cJSON_AddItemToObject(watch, "values", film_values(&seen->watches.items[i], run, frames));
        cJSON_AddItemToArray(watches, watch);
    }
    return build;
}

static cJSON *film_item(trial *t, uint32_t cause)
{
    const uint32_t failure = t->played.findings.items[0].frame;
    frame_choice frames = {};
    choose_around(&frames, MIN(cause, failure));
    choose_around(&frames, MAX(cause, failure));

    cJSON *film = cJSON_CreateObject();
    cJSON_AddNumberToObject(film, "cause", cause);
    cJSON_AddNumberToObject(film, "failure", failure);
    cJSON *numbers = cJSON_AddArrayToObject(film, "frames");
    for (size_t i = 0; i < frames.count; i++)
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(frames.number[i]));
    cJSON_AddItemToObject(film, "now",
                          film_of_build(&t->stage.run, &t->played.seen, true, &frames));
    if (t->has_recording)
        cJSON_AddItemToObject(
            film, "was",
            film_of_build(&t->accepted.run, &t->accepted.seen, t->can_replay, &frames));
    return film;
}

static char *take_text(cJSON *exhibit)
{
    char *text = cJSON_PrintUnformatted(exhibit);
    cJSON_Delete(exhibit);
    return text ? text : mem_string("{}");
}

char *exhibit_make(trial *t, const explanation *explained, bool with_film)
{
    cJSON *exhibit = cJSON_CreateObject();
    cJSON *screens = cJSON_AddArrayToObject(exhibit, "screens");
    const finding_list *findings = &t->played.findings;
    for (size_t i = 0; i < findings->count && cJSON_GetArraySize(screens) < MOST_SCREENS; i++)
        if (findings->items[i].actual)
            cJSON_AddItemToArray(screens, screen_item(&findings->items[i]));
    cJSON *rows = cJSON_AddArrayToObject(exhibit, "rows");
    for (size_t i = 0; i < MIN(explained->rows.count, MOST_ROWS); i++)
        cJSON_AddItemToArray(rows, row_item(&explained->rows.items[i]));
    if (with_film)
        cJSON_AddItemToObject(exhibit, "film", film_item(t, explained->frame));
    return take_text(exhibit);
}

void exhibit_drop_film(char **exhibit)
{
    cJSON *object = cJSON_Parse(*exhibit);
    cJSON_DeleteItemFromObjectCaseSensitive(object, "film");
    free(*exhibit);
    *exhibit = take_text(object);
}
