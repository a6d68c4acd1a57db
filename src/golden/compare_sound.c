#include "golden/compare.h"

#include "golden/sound_match.h"

static sound_log copy_of(const sound_log *log)
{
    return (sound_log){mem_copy(log->items, log->count * sizeof *log->items), log->count,
                       log->count};
}

void compare_sound(trial *t, const capture *window)
{
    const capture *accepted = observed_capture(&t->accepted.seen, CAPTURE_SOUND, window->name);
    if (!accepted) {
        compare_missing(t, window->step, window->from, mem_format("sound \"%s\"", window->name));
        return;
    }
    const sound_window was = {&accepted->sound, accepted->from, accepted->to};
    const sound_window now = {&window->sound, window->from, window->to};
    buffer why = {};
    moment when;
    if (!sound_match(was, now, t->stage.run.model, compare_exactly(t), &why, &when)) {
        finding *found = finding_add(
            &t->played.findings, FINDING_SOUND, when,
            mem_format("sound \"%s\", frame %u: %s", window->name, when.frame, buffer_text(&why)));
        found->was_when.frame += accepted->from.frame - window->from.frame;
        found->step = window->step;
        found->origin = window->step->origin;
        found->name = window->name;
        found->expected_sound = copy_of(&accepted->sound);
        found->actual_sound = copy_of(&window->sound);
        compare_blame(t, CHANGED_EMULATOR);
    }
    buffer_free(&why);
}
