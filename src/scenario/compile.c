/* The second stage: the keys that need a machine and the program's symbols. */
#include <string.h>

#include "scenario/document.h"
#include "scenario/step_reader.h"

static bool compile_start(script *out, const scenario_document *document, field_reader *in)
{
    const cJSON *node = document_find(document, TOP_START, in);
    out->has_start = node != nullptr;
    return !node || field_place(in, node, &out->start, nullptr);
}

static bool same_probe(const probe *left, const probe *right)
{
    return strcmp(expr_canonical(left->value), expr_canonical(right->value)) == 0 &&
           !left->at_text == !right->at_text && left->at.address == right->at.address &&
           left->at.bank == right->at.bank;
}

static bool compile_watches(script *out, const scenario_document *document, field_reader *in)
{
    const cJSON *node = document_find(document, TOP_WATCH, in);
    if (node && !field_count(in, node, 0, LIMIT_WATCHES))
        return false;
    if (!field_probes(in, node, &out->watches))
        return false;
    const probe *watch = out->watches.items;
    FOR_EACH_FIELD (item, node) {
        for (const probe *earlier = out->watches.items; earlier < watch; earlier++)
            if (same_probe(earlier, watch))
                return field_fail(in, item, "%s is watched twice", expr_text(watch->value));
        watch++;
    }
    return true;
}

/* `room` is how many more steps there may be. */
static bool compile_steps(step_reader *in, const scenario_document *document, top_key key,
                          size_t *room)
{
    field_reader *fields = &in->fields;
    fields->step = 0;
    fields->in_setup = key == TOP_SETUP;
    const cJSON *node = document_find(document, key, fields);
    if (!node)
        return true;
    if (!cJSON_IsArray(node))
        return field_fail_kind(fields, node, "a list of steps in [ ]");
    const size_t count = (size_t)cJSON_GetArraySize(node);
    if (count > *room)
        return field_fail(fields, node, "more than the limit of %d steps", LIMIT_STEPS);
    *room -= count;
    for (const cJSON *step = node->child; step; step = step->next) {
        fields->step++;
        if (!step_read(in, step))
            return false;
    }
    return true;
}

bool scenario_compile(script *out, const scenario *file, const expr_scope *scope, diag *err)
{
    *out = (script){.start = place_at(0)};
    const scenario_document *document = file->document;
    if (!document)
        return true;
    step_reader steps = {.fields = {.scope = scope, .err = err}, .out = out};
    field_reader *in = &steps.fields;
    size_t room = LIMIT_STEPS;
    const bool ok = compile_start(out, document, in) && compile_watches(out, document, in) &&
                    field_probes(in, document_find(document, TOP_ALWAYS, in), &out->always) &&
                    compile_steps(&steps, document, TOP_SETUP, &room) &&
                    compile_steps(&steps, document, TOP_STEPS, &room);
    golden_names_free(&steps.names);
    if (!ok)
        script_free(out);
    return ok;
}

void script_free(script *steps)
{
    for (size_t i = 0; i < steps->acts.count; i++) {
        act *each = &steps->acts.items[i];
        free(each->text);
        expr_free(each->condition);
        LIST_FREE(each->strokes);
        buffer_free(&each->bytes);
        probe_list_free(&each->probes);
        LIST_FREE(each->mask);
    }
    LIST_FREE(steps->acts);
    probe_list_free(&steps->watches);
    probe_list_free(&steps->always);
    *steps = (script){};
}
