/* A scenario file and the bases that it extends. Nothing outside src/scenario needs this. */
#ifndef ZXGOLD_SCENARIO_DOCUMENT_H
#define ZXGOLD_SCENARIO_DOCUMENT_H

#include "base/limits.h"
#include "scenario/field.h"

typedef enum {
    TOP_DESCRIPTION,
    TOP_EXTENDS,
    TOP_MACHINE,
    TOP_ROM,
    TOP_PROGRAM,
    TOP_ORG,
    TOP_DEFINES,
    TOP_START,
    TOP_SYMBOLS,
    TOP_WATCH,
    TOP_ALWAYS,
    TOP_SETUP,
    TOP_STEPS,
    TOP_SCHEMA,
    TOP_KEYS,
} top_key;

typedef struct {
    json_file file;
    const cJSON *values[TOP_KEYS];
} document_layer;

struct scenario_document {
    document_layer layers[1 + LIMIT_EXTENDS_DEPTH]; /* the scenario, its base, and so on */
    size_t count;
};

/* Either way, the document must be freed. */
bool document_read(scenario_document *out, const char *path, diag *err);
void document_free(scenario_document *document);

/* Whether a path leads to the scenario or to one of its bases. */
bool document_has_file(const scenario_document *document, const char *path);

/* A key's value in the first file that has the key, at which `in` is then pointed. nullptr if none
   has it, or if that file cancels it with null. */
const cJSON *document_find(const scenario_document *document, top_key key, field_reader *in);

#endif
