#include "diff/diff.h"

#include "diff/walk.h"

enum { MOST_LISTED = 5 };

/* Those that did something come before those that, like a NOP, only took time. */
static void list_causes(diff_result *out, const alignment *found,
                        const symbol_table *const symbols[SIDES])
{
    size_t count = 0;
    for (int inert = 0; inert < 2; inert++) {
        const cause *one;
        for (cause_id id = FIRST_CAUSE; (one = alignment_cause(found, id)); id++) {
            if (!cause_counts(one) || one->inert != inert)
                continue;
            if (!count || moment_before(one->first, out->when))
                out->when = one->first;
            if (count++ < MOST_LISTED)
                cause_describe(&out->text, one, symbols);
        }
    }
    if (count > MOST_LISTED)
        buffer_printf(&out->text, "and in %zu more place%s\n", count - MOST_LISTED,
                      count - MOST_LISTED == 1 ? "" : "s");
}

static uint32_t frames_in(const step_feed *feed)
{
    return feed->total ? feed->last_frame - feed->first_frame + 1 : 0;
}

bool diff_aligned(diff_result *out, diff_side was, diff_side now, const machine_model *model,
                  bool with_display, diag *err)
{
    *out = (diff_result){};
    alignment *found =
        align_runs(was, now, (align_options){.model = model, .with_display = with_display}, err);
    if (!found)
        return false;
    list_causes(out, found, (const symbol_table *[]){was.symbols, now.symbols});
    const uint32_t old_frames = frames_in(&found->feed[WAS]);
    const uint32_t new_frames = frames_in(&found->feed[NOW]);
    if (old_frames != new_frames) {
        if (!out->text.size)
            out->when.frame = found->feed[NOW].first_frame + MIN(old_frames, new_frames);
        buffer_printf(&out->text, "frames in which instructions run: %u, was %u\n", new_frames,
                      old_frames);
    }
    out->differs = out->text.size;
    out->compared = found->feed[NOW].total;
    alignment_free(found);
    return true;
}

bool diff_traces(diff_result *out, diff_side was, diff_side now, const machine_model *model,
                 bool exact, diag *err)
{
    return exact ? diff_exact(out, was, now, err) : diff_aligned(out, was, now, model, false, err);
}

void diff_result_free(diff_result *result)
{
    buffer_free(&result->text);
}
