#include "scenario/document.h"

#include <sys/stat.h>

static const char *const top_keys[TOP_KEYS] = {
    [TOP_DESCRIPTION] = "description",
    [TOP_EXTENDS] = "extends",
    [TOP_MACHINE] = "machine",
    [TOP_ROM] = "rom",
    [TOP_PROGRAM] = "program",
    [TOP_ORG] = "org",
    [TOP_DEFINES] = "defines",
    [TOP_START] = "start",
    [TOP_SYMBOLS] = "symbols",
    [TOP_WATCH] = "watch",
    [TOP_ALWAYS] = "always",
    [TOP_SETUP] = "setup",
    [TOP_STEPS] = "steps",
    [TOP_SCHEMA] = "$schema",
};

static bool same_file(const char *left, const char *right)
{
    struct stat first;
    struct stat second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool document_has_file(const scenario_document *document, const char *path)
{
    bool found = false;
    for (size_t i = 0; i < document->count; i++)
        found |= same_file(document->layers[i].file.path, path);
    return found;
}

static bool may_extend(const scenario_document *document, const field_reader *in,
                       const cJSON *extends, const char *base)
{
    if (document_has_file(document, base))
        return field_fail(in, extends, "a cycle: %s ends up extending itself", base);
    return document->count < COUNT_OF(document->layers) ||
           field_fail(in, extends, "more than the limit of %d bases", LIMIT_EXTENDS_DEPTH);
}

bool document_read(scenario_document *out, const char *path, diag *err)
{
    document_layer *layer = &out->layers[out->count++];
    const field_reader in = {.file = &layer->file, .err = err};
    if (!json_file_read(&layer->file, path, err) ||
        !field_members(&in, layer->file.root, top_keys, TOP_KEYS, layer->values))
        return false;
    const cJSON *extends = layer->values[TOP_EXTENDS];
    if (!extends || cJSON_IsNull(extends))
        return true;
    char *base = field_existing_path(&in, extends);
    const bool ok = base && may_extend(out, &in, extends, base) && document_read(out, base, err);
    free(base);
    return ok;
}

void document_free(scenario_document *document)
{
    for (size_t i = 0; i < document->count; i++)
        json_file_free(&document->layers[i].file);
    document->count = 0;
}

const cJSON *document_find(const scenario_document *document, top_key key, field_reader *in)
{
    for (size_t i = 0; i < document->count; i++) {
        const cJSON *value = document->layers[i].values[key];
        if (value) {
            in->file = &document->layers[i].file;
            return cJSON_IsNull(value) ? nullptr : value;
        }
    }
    return nullptr;
}
