#include "golden/compare.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "engine/replay.h"
#include "format/png_file.h"

picture_difference compare_pictures(const capture *screen, const picture *expected,
                                    const picture *actual)
{
    picture_difference found = {.left = PICTURE_WIDTH, .top = PICTURE_HEIGHT};
    if (memcmp(expected, actual, sizeof *actual) == 0)
        return found;
    picture was = *expected;
    picture now = *actual;
    capture_mask(screen, &was);
    capture_mask(screen, &now);
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            if (was.pixel[y][x] != now.pixel[y][x])
                found = (picture_difference){found.count + 1, MIN(found.left, x), MIN(found.top, y),
                                             MAX(found.right, x), y};
    return found;
}

bool compare_read_picture(picture *out, const char *path, diag *err)
{
    buffer bytes = {};
    const bool ok = file_read(path, LIMIT_PICTURE_BYTES, &bytes, err) &&
                    (png_decode(out, &bytes, err) || diag_prefix(err, "%s", path));
    buffer_free(&bytes);
    return ok;
}

/* In character cells as (row,column), where all of it is on the paper. */
static void describe_area(buffer *out, picture_difference area)
{
    const int left = area.left - PAPER_LEFT;
    const int top = area.top - PAPER_TOP;
    const int right = area.right - PAPER_LEFT;
    const int bottom = area.bottom - PAPER_TOP;
    if (left < 0 || top < 0 || right >= PAPER_WIDTH || bottom >= PAPER_HEIGHT)
        buffer_printf(out, "from x %d, y %d to x %d, y %d, border included", area.left, area.top,
                      area.right, area.bottom);
    else if (left / 8 == right / 8 && top / 8 == bottom / 8)
        buffer_printf(out, "in cell (%d,%d)", top / 8, left / 8);
    else
        buffer_printf(out, "in cells (%d,%d)-(%d,%d)", top / 8, left / 8, bottom / 8, right / 8);
}

/* The digests cover display memory but not how it is drawn, so the accepted build draws the picture
   again. The two captures have the same mask. */
static void redraw_accepted(trial *t, const capture *screen, const capture *accepted)
{
    replay again;
    diag unused;
    if (!replay_open(&again, &t->accepted.run, LOOP_DIGEST, &unused))
        return;
    capture redrawn = {.step = screen->step};
    capture_keep_picture(&redrawn, replay_picture(&again, accepted->from.frame), false);
    if (again.m->state.now.frame == accepted->to.frame && redrawn.hash != accepted->hash)
        compare_fail_replay(t, accepted->from.frame,
                            mem_format("frame %u: the accepted build, with its own inputs, no "
                                       "longer draws the same picture",
                                       accepted->from.frame));
    buffer_free(&redrawn.pixels);
    replay_close(&again);
}

static void blame_screen(trial *t, const capture *screen, const capture *accepted)
{
    const bool by_beam = !moment_equal(accepted->from, accepted->to);
    if (accepted->mask_hash != screen->mask_hash)
        t->changed |= CHANGED_SCENARIO;
    else if (accepted->hash == screen->hash)
        t->changed |= CHANGED_GOLDEN;
    else if (!(t->changed & ~(unsigned)CHANGED_GOLDEN))
        t->changed |= CHANGED_EMULATOR; /* the same instructions drew another picture */
    else if (t->can_replay && by_beam && !(t->changed & CHANGED_EMULATOR))
        redraw_accepted(t, screen, accepted);
}

static finding *fail_screen(trial *t, const capture *screen, picture_difference area)
{
    const capture *accepted = observed_capture(&t->accepted.seen, CAPTURE_SCREEN, screen->name);
    if (accepted)
        blame_screen(t, screen, accepted);
    buffer message = {};
    buffer_printf(&message, "screen \"%s\", frame %u: %u pixel%s ", screen->name,
                  screen->from.frame, area.count, area.count == 1 ? " differs" : "s differ");
    describe_area(&message, area);
    finding *found =
        finding_add(&t->played.findings, FINDING_SCREEN, screen->to, buffer_take_text(&message));
    found->step = screen->step;
    if (screen->step)
        found->origin = screen->step->origin;
    if (accepted)
        found->was_when = accepted->to;
    return found;
}

bool compare_screen(trial *t, const capture *screen, diag *err)
{
    char *path = layout_screen(&t->layout, screen->name, t->machine_suffix);
    picture *actual = capture_picture(screen);
    picture expected;
    finding *found = nullptr;
    bool ok = true;
    if (!file_exists(path)) {
        found = compare_missing(t, screen->step, screen->to,
                                mem_format("screen \"%s\": there is no %s", screen->name, path));
    } else if (compare_read_picture(&expected, path, err)) {
        const picture_difference area = compare_pictures(screen, &expected, actual);
        if (area.count) {
            found = fail_screen(t, screen, area);
            found->expected = mem_copy(&expected, sizeof expected);
        }
    } else {
        ok = false;
    }
    if (found) {
        found->frame = screen->from.frame;
        found->name = screen->name;
        found->actual = actual;
    } else {
        free(actual);
    }
    free(path);
    return ok;
}
