#include "scenario/sequel.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "scenario/document.h"
#include "scenario/write.h"

static bool same_step(const act *left, const act *right)
{
    return left->origin.step == right->origin.step &&
           left->origin.in_setup == right->origin.in_setup;
}

size_t sequel_acts_before(const staging *stage, const playthrough *played, uint32_t frame)
{
    const act *acts = stage->steps.acts.items;
    size_t kept = 0;
    while (kept < played->acts.count && played->acts.items[kept].ended.frame < frame)
        kept++;
    while (kept && kept < stage->steps.acts.count && same_step(&acts[kept - 1], &acts[kept]))
        kept--;
    return kept;
}

static char *press_step(const machine_model *model, key_set keys, uint32_t frames)
{
    const bool several = keys & (keys - 1);
    buffer step = {};
    buffer_printf(&step, "{\"press\": %s", several ? "[" : "");
    for (; keys; keys &= keys - 1)
        buffer_printf(&step, "\"%s\"%s", keys_name(model, (unsigned)__builtin_ctzll(keys)),
                      keys & (keys - 1) ? ", " : "");
    buffer_printf(&step, "%s, \"for\": %u}", several ? "]" : "", frames);
    return buffer_take_text(&step);
}

/* Time is counted with "wait" and not "frame", so that the scenario still runs when a change to
   the program moves the end of the kept steps. */
static void add_steps(const sequel *story, string_list *steps)
{
    moment now = {};
    if (story->kept_acts)
        now = story->played->acts.items[story->kept_acts - 1].ended;
    uint32_t next = now.frame + (now.tstate != 0);
    for (size_t i = 0; i < story->presses->count; i++) {
        const timed_press *press = &story->presses->items[i];
        if (press->from > now.frame) {
            string_list_take(steps, mem_format("{\"wait\": %u}", press->from - next));
            now.frame = next = press->from;
        }
        string_list_take(steps,
                         press_step(story->stage->run.model, press->keys, press->until - next));
    }
    const uint32_t left = story->end_frame - MIN(next, story->end_frame);
    if (story->goal) {
        buffer step = {};
        buffer_puts(&step, "{\"until\": ");
        write_string(&step, story->goal);
        buffer_printf(&step, ", \"within\": %u}", MAX(left, 1));
        string_list_take(steps, buffer_take_text(&step));
    } else if (story->end_frame > now.frame) {
        string_list_take(steps, mem_format("{\"wait\": %u}", left));
    }
}

static void copy_steps(const scenario *file, top_key key, uint32_t count, string_list *steps)
{
    field_reader unused = {};
    const cJSON *list = document_find(file->document, key, &unused);
    for (const cJSON *step = list ? list->child : nullptr; step && count--; step = step->next) {
        buffer text = {};
        write_json(&text, step);
        string_list_take(steps, buffer_take_text(&text));
    }
}

static void put_steps(buffer *out, const sequel *story)
{
    const script *whole = &story->stage->steps;
    const bool cuts_setup =
        story->kept_acts < whole->acts.count && whole->acts.items[story->kept_acts].origin.in_setup;
    string_list steps = {};
    if (story->kept_acts) {
        const scenario_origin *last = &whole->acts.items[story->kept_acts - 1].origin;
        if (cuts_setup || !last->in_setup)
            copy_steps(story->stage->file, cuts_setup ? TOP_SETUP : TOP_STEPS, last->step, &steps);
    }
    add_steps(story, &steps);
    buffer_printf(out, "%s  \"steps\": [", cuts_setup ? "  \"setup\": null,\n" : "");
    for (size_t i = 0; i < steps.count; i++)
        buffer_printf(out, "%s\n    %s", i ? "," : "", steps.items[i]);
    buffer_puts(out, "\n  ]\n");
    string_list_free(&steps);
}

/* What goes to a pipe may end up anywhere. */
static bool is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool sequel_may_save(const scenario *file, const char *path, diag *err)
{
    if (file_is_folder(path))
        return diag_fail(err, "%s is a folder; name a file, such as found.json", path);
    if (!is_stream(path) && !path_has_extension(path, ".json"))
        return diag_fail(err, "cannot save as %s: a scenario's name ends in .json", path);
    return !file->document || !document_has_file(file->document, path) ||
           diag_fail(err,
                     "cannot save over %s, as the new scenario extends it; choose another name",
                     path);
}

static void put_sequel(buffer *out, const sequel *story, const char *folder)
{
    const scenario *file = story->stage->file;
    buffer_puts(out, "{\n  \"description\": ");
    write_string(out, story->description);
    if (file->document) {
        buffer_puts(out, ",\n  \"extends\": ");
        write_path(out, folder, file->path);
    }
    buffer_printf(out, ",\n  \"machine\": \"%s\"", story->stage->run.model->name);
    if (!file->document || file->build_adjusted)
        write_build(out, file, folder);
    buffer_puts(out, ",\n");
    put_steps(out, story);
    buffer_puts(out, "}\n");
}

bool sequel_save(const sequel *story, const char *path, diag *err)
{
    char *folder = path_folder(path);
    buffer text = {};
    bool ok = sequel_may_save(story->stage->file, path, err) && file_make_folders(folder, err);
    if (ok) {
        put_sequel(&text, story, is_stream(path) ? nullptr : folder);
        ok = file_write(path, text.data, text.size, err);
    }
    buffer_free(&text);
    free(folder);
    return ok;
}
