/* The accepted run: its build, its inputs and what it saw. docs/formats.md has the format. */
#ifndef ZXGOLD_GOLDEN_RECORDING_H
#define ZXGOLD_GOLDEN_RECORDING_H

#include "scenario/observed.h"

typedef struct {
    take run; /* its `rom` is nullptr until someone who has the same firmware supplies it */
    observations seen;
    char *firmware_name;
    uint64_t firmware_hash;
} recording;

/* The whole file for a run that has been played. */
void recording_encode(buffer *out, const take *run, const observations *seen);

/* A damaged, cut-off or newer file is an error that says so. Free `out` either way. */
bool recording_decode(recording *out, const buffer *file, diag *err);
bool recording_read(recording *out, const char *path, diag *err);

/* Whether two files hold the same recording, however each was compressed. */
bool recording_same(const buffer *left, const buffer *right);

void recording_free(recording *accepted);

#endif
