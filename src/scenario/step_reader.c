#include "scenario/step_reader.h"

#include "base/limits.h"

/* A step's keys are the actions, numbered as act_kind, and then these. */
enum {
    ACTIONS = ACT_SOUND + 1,
    WITH_FOR = ACTIONS,
    WITH_WITHIN,
    WITH_VALUE,
    WITH_TSTATES,
    WITH_NOW,
    WITH_MASK,
    WITH_NOTE,
    WITH_DESCRIPTION,
    STEP_KEYS,
};

static const char *const step_keys[STEP_KEYS] = {
    [ACT_FRAME] = "frame",   [ACT_WAIT] = "wait",
    [ACT_UNTIL] = "until",   [ACT_REACH] = "reach",
    [ACT_PRESS] = "press",   [ACT_TYPE] = "type",
    [ACT_POKE] = "poke",     [ACT_SET] = "set",
    [ACT_EXPECT] = "expect", [ACT_ALWAYS] = "always",
    [ACT_BUDGET] = "budget", [ACT_SCREEN] = "screen",
    [ACT_TRACE] = "trace",   [ACT_SOUND] = "sound",
    [WITH_FOR] = "for",      [WITH_WITHIN] = "within",
    [WITH_VALUE] = "value",  [WITH_TSTATES] = "tstates",
    [WITH_NOW] = "now",      [WITH_MASK] = "mask",
    [WITH_NOTE] = "note",    [WITH_DESCRIPTION] = "description",
};

/* The keys that go with an action. 0 stands for none. */
static const struct {
    int takes[2];
    uint32_t frames; /* the default, where the first key counts frames */
    bool required;   /* the first key is */
} actions[ACTIONS] = {
    [ACT_UNTIL] = {.takes = {WITH_WITHIN}, .frames = 500},
    [ACT_REACH] = {.takes = {WITH_WITHIN}, .frames = 500},
    [ACT_PRESS] = {.takes = {WITH_FOR}, .frames = 3},
    [ACT_POKE] = {.takes = {WITH_VALUE}, .required = true},
    [ACT_BUDGET] = {.takes = {WITH_TSTATES}, .required = true},
    [ACT_SCREEN] = {.takes = {WITH_NOW, WITH_MASK}},
    [ACT_TRACE] = {.takes = {WITH_FOR}, .frames = 1},
    [ACT_SOUND] = {.takes = {WITH_FOR}, .frames = 50},
};

typedef struct {
    const cJSON *whole;
    const cJSON *values[STEP_KEYS];
    act_kind action; /* ACT_FRAME if it has no other */
} step_parts;

static bool takes(int action, int key)
{
    return actions[action].takes[0] == key || actions[action].takes[1] == key;
}

static bool fail_stray_key(const field_reader *in, const step_parts *step, int key)
{
    buffer owners = {};
    for (int action = 0; action < ACTIONS; action++)
        if (takes(action, key))
            buffer_printf(&owners, "%s\"%s\"", owners.size ? " or " : "", step_keys[action]);
    diag_set(in->err, "\"%s\" goes only with %s", step_keys[key], buffer_text(&owners));
    buffer_free(&owners);
    field_locate(in, step->values[key]);
    return false;
}

static bool find_action(const field_reader *in, step_parts *step)
{
    for (int action = ACT_FRAME + 1; action < ACTIONS; action++) {
        if (!step->values[action])
            continue;
        if (step->action != ACT_FRAME)
            return field_fail_whole(in, step->whole,
                                    "two actions, \"%s\" and \"%s\"; give each a step of its own",
                                    step_keys[step->action], step_keys[action]);
        step->action = (act_kind)action;
    }
    for (int key = ACTIONS; key < WITH_NOTE; key++)
        if (step->values[key] && !takes((int)step->action, key))
            return fail_stray_key(in, step, key);
    for (int key = WITH_NOTE; key < STEP_KEYS; key++)
        if (step->values[key] && !cJSON_IsString(step->values[key]))
            return field_fail_kind(in, step->values[key], "text");
    if (!step->values[step->action])
        return field_fail_whole(
            in, step->whole, "the step has no action, such as \"wait\", \"press\" or \"screen\"");
    const int partner = actions[step->action].takes[0];
    if (actions[step->action].required && !step->values[partner])
        return field_fail_whole(in, step->whole, "\"%s\" needs \"%s\" beside it",
                                step_keys[step->action], step_keys[partner]);
    return true;
}

static act *add_act(step_reader *in, const step_parts *step, act_kind kind)
{
    act *added = LIST_PUSH(in->out->acts);
    added->kind = kind;
    added->origin = field_origin(&in->fields, step->whole);
    added->frames = actions[kind].frames;
    added->where = place_at(0);
    return added;
}

static bool read_count(const field_reader *in, const cJSON *node, uint32_t least, uint32_t most,
                       uint32_t *out)
{
    int64_t value = 0;
    if (!field_number(in, node, least, most, &value))
        return false;
    *out = (uint32_t)value;
    return true;
}

static bool check_run_length(const step_reader *in, const cJSON *node, size_t more_frames)
{
    return in->earliest_frame + more_frames <= LIMIT_FRAMES ||
           field_fail(&in->fields, node, "the run would pass the limit of %d frames", LIMIT_FRAMES);
}

static bool pass_time(step_reader *in, const cJSON *node, size_t frames)
{
    if (!check_run_length(in, node, frames))
        return false;
    in->earliest_frame += (uint32_t)frames;
    return true;
}

static bool read_frame(step_reader *in, const step_parts *step)
{
    const cJSON *node = step->values[ACT_FRAME];
    act *out = add_act(in, step, ACT_FRAME);
    if (!read_count(&in->fields, node, 0, LIMIT_FRAMES, &out->frames))
        return false;
    if (out->frames < in->earliest_frame)
        return field_fail(&in->fields, node,
                          "frame %u is past: the steps before this one run to frame %u at least",
                          out->frames, in->earliest_frame);
    in->earliest_frame = out->frames;
    return true;
}

static bool read_set(step_reader *in, const step_parts *step)
{
    const cJSON *node = step->values[ACT_SET];
    if (!cJSON_IsObject(node) || !node->child)
        return field_fail(&in->fields, node, "must name registers and values, as in {\"R\": 0}");
    uint64_t seen = 0;
    for (const cJSON *member = node->child; member; member = member->next) {
        act *out = add_act(in, step, ACT_SET);
        if (!step_read_register(&in->fields, member, out))
            return false;
        if (seen >> out->register_id & 1)
            return field_fail(&in->fields, member, "the register is set twice");
        seen |= (uint64_t)1 << out->register_id;
    }
    return true;
}

static bool read_name(step_reader *in, const cJSON *node, act *out)
{
    out->text = field_text(&in->fields, node);
    return out->text && (golden_names_add(&in->names, out->text, out->origin, in->fields.err) ||
                         field_blame(&in->fields, node));
}

static bool read_screen_options(const field_reader *in, const step_parts *step, act *out)
{
    const cJSON *now = step->values[WITH_NOW];
    if (now && !cJSON_IsBool(now))
        return field_fail_kind(in, now, "true or false");
    out->now = cJSON_IsTrue(now);
    return !step->values[WITH_MASK] || step_read_mask(in, step->values[WITH_MASK], out);
}

static bool read_action(step_reader *in, const step_parts *step)
{
    const field_reader *fields = &in->fields;
    const cJSON *node = step->values[step->action];
    act *out = add_act(in, step, step->action);
    const cJSON *length = step->values[WITH_FOR];
    const cJSON *frames = length ? length : step->values[WITH_WITHIN];
    if (frames && !read_count(fields, frames, 1, LIMIT_FRAMES, &out->frames))
        return false;
    if (length && !check_run_length(in, length, out->frames))
        return false;
    switch (step->action) {
    case ACT_WAIT:
        return read_count(fields, node, 0, LIMIT_FRAMES, &out->frames) &&
               pass_time(in, node, out->frames);
    case ACT_UNTIL:
    case ACT_EXPECT: return field_check(fields, node, &out->condition);
    case ACT_REACH: return field_place(fields, node, &out->where, &out->text);
    case ACT_PRESS: return step_read_keys(fields, node, out);
    case ACT_TYPE:
        return step_read_typing(fields, node, out) && pass_time(in, node, out->strokes.count);
    case ACT_POKE: return step_read_poke(fields, node, step->values[WITH_VALUE], out);
    case ACT_ALWAYS:
        return field_count(fields, node, 1, SIZE_MAX) && field_probes(fields, node, &out->probes);
    case ACT_BUDGET:
        return field_place(fields, node, &out->where, &out->text) &&
               read_count(fields, step->values[WITH_TSTATES], 1, UINT32_MAX, &out->value);
    case ACT_SCREEN: return read_name(in, node, out) && read_screen_options(fields, step, out);
    default: return read_name(in, node, out); /* a trace or a sound */
    }
}

bool step_read(step_reader *in, const cJSON *step)
{
    step_parts parts = {.whole = step, .action = ACT_FRAME};
    if (!cJSON_IsObject(step))
        return field_fail_whole(&in->fields, step,
                                "a step must be an object such as {\"wait\": 50}, not %s",
                                field_kind_name(step));
    if (!field_members(&in->fields, step, step_keys, STEP_KEYS, parts.values) ||
        !find_action(&in->fields, &parts) || (parts.values[ACT_FRAME] && !read_frame(in, &parts)))
        return false;
    if (parts.action == ACT_SET)
        return read_set(in, &parts);
    return parts.action == ACT_FRAME || read_action(in, &parts);
}
