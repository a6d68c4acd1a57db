/* A JSON file as cJSON parses it, with what cJSON lacks: strictness, the cause of each mistake,
   and the place where each value was written. */
#ifndef ZXGOLD_SCENARIO_JSON_TEXT_H
#define ZXGOLD_SCENARIO_JSON_TEXT_H

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "base/mem.h"

typedef LIST(uint32_t) offset_list;

/* In the tree, an item of a list has its list's key as `string`, for messages. `valueint` holds
   the node's offset in the text, so numbers must be read from `valuedouble`. */
typedef struct {
    char *path;
    buffer text;
    offset_list line_starts;
    cJSON *root;
} json_file;

/* Either way, the file must be freed. */
bool json_file_read(json_file *out, const char *path, diag *err);
void json_file_free(json_file *file);

/* Where a value starts or, in an object, its key. */
const char *json_source(const json_file *file, const cJSON *node);
uint32_t json_line(const json_file *file, const char *at);

/* Puts "FILE:LINE:COLUMN: " in front of the error. */
void json_locate(const json_file *file, const char *at, diag *err);
#define json_fail(file, at, err, ...)                                                              \
    (diag_set(err, __VA_ARGS__), json_locate(file, at, err), false)

#endif
