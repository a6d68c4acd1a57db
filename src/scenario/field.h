/* Reads the values in a scenario file. Each error names the file, line, step and key. */
#ifndef ZXGOLD_SCENARIO_FIELD_H
#define ZXGOLD_SCENARIO_FIELD_H

#include "scenario/json_text.h"
#include "scenario/scenario.h"

typedef struct {
    const json_file *file;
    const expr_scope *scope;
    diag *err;
    uint32_t step; /* from 1; 0 outside the steps */
    bool in_setup;
} field_reader;

scenario_origin field_origin(const field_reader *in, const cJSON *node);

/* Put the node's place in front of the error; field_blame adds its key, and is false. */
void field_locate(const field_reader *in, const cJSON *node);
#define field_blame(in, node)                                                                      \
    (diag_add_context((in)->err, "\"%.100s\"", (node)->string), field_locate(in, node), false)

/* An error in a value, and one in an object as a whole. */
#define field_fail(in, node, ...) (diag_set((in)->err, __VA_ARGS__), field_blame(in, node))
#define field_fail_whole(in, node, ...)                                                            \
    (diag_set((in)->err, __VA_ARGS__), field_locate(in, node), false)

/* "must be WANTED, not a list". */
#define field_fail_kind(in, node, wanted)                                                          \
    field_fail(in, node, "must be %s, not %s", wanted, field_kind_name(node))
const char *field_kind_name(const cJSON *node);

/* Sets found[i] to the member called keys[i], or nullptr. Any other member is an error. */
bool field_members(const field_reader *in, const cJSON *object, const char *const *keys,
                   size_t count, const cJSON **found);

/* Where a list is expected, one item may stand alone. */
#define FOR_EACH_FIELD(item, node)                                                                 \
    for (const cJSON *item = (node) && cJSON_IsArray(node) ? (node)->child : (node); item;         \
         item = item == (node) ? nullptr : item->next)

/* The number of items must be from `fewest`, which is 0 or 1, to `most`. */
bool field_count(const field_reader *in, const cJSON *node, size_t fewest, size_t most);

/* Text, or a whole number as its digits; the caller frees it. nullptr on an error. */
char *field_text(const field_reader *in, const cJSON *node);

/* A path as seen from the file that states it; the caller frees it. nullptr on an error. */
char *field_path(const field_reader *in, const cJSON *node);
char *field_existing_path(const field_reader *in, const cJSON *node);

/* A number, or text that holds a constant expression. */
bool field_number(const field_reader *in, const cJSON *node, int64_t least, int64_t most,
                  int64_t *out);

/* If `text` is given, it gets the address as written. */
bool field_place(const field_reader *in, const cJSON *node, place *out, char **text);

bool field_check(const field_reader *in, const cJSON *node, expr **out);

/* Adds `watch` or `always` entries. */
bool field_probes(const field_reader *in, const cJSON *node, probe_list *out);
void probe_list_free(probe_list *probes);

#endif
