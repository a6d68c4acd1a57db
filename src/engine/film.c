#include "engine/film.h"

#include "base/file.h"
#include "engine/replay.h"
#include "format/gif_file.h"

static void shoot(gif_writer *gif, replay *again, uint32_t first_frame, uint32_t last_frame)
{
    machine *m = again->m;
    replay_to(again, (moment){.frame = first_frame - MIN(first_frame, m->model->picture_frames)});
    machine_set_drawing(m, true);
    for (uint32_t frame = first_frame; frame <= last_frame; frame++) {
        replay_to(again, (moment){.frame = frame + 1});
        if (!m->beam.has_whole) /* the run began part of the way down the first picture */
            machine_draw_memory(m, &m->beam.whole);
        gif_add(gif, &m->beam.whole);
    }
}

bool film_save(take *run, uint32_t first_frame, uint32_t last_frame, const char *path, diag *err)
{
    replay again;
    file_draft draft = {};
    bool ok = replay_open(&again, run, LOOP_DIGEST, err) && file_draft_open(&draft, path, err);
    if (ok) {
        gif_writer *gif = gif_open(draft.stream);
        shoot(gif, &again, first_frame, last_frame);
        ok =
            (gif_close(gif, err) || diag_prefix(err, "%s", path)) && file_draft_commit(&draft, err);
    }
    file_draft_discard(&draft);
    replay_close(&again);
    return ok;
}
