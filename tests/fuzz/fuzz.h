/* What a fuzz target provides, and what the targets share. They run in the project's folder. */
#ifndef ZXGOLD_TESTS_FUZZ_FUZZ_H
#define ZXGOLD_TESTS_FUZZ_FUZZ_H

#include "engine/take.h"

typedef LIST(buffer) seed_list;

/* Each target defines these two. It adds inputs to start from, made of the project's own files; and
   it tries one input, gives whether the product accepted it, and aborts if a promise is broken. */
void fuzz_seeds(seed_list *seeds);
bool fuzz_one(const buffer *bytes);

#define PROMISE(condition) ((condition) ? (void)0 : fuzz_abort(#condition, __FILE__, __LINE__))
[[noreturn]] void fuzz_abort(const char *promise, const char *file, unsigned line);

/* Gives `ok`. A refusal must come with a message, so `err` must have been empty. */
bool fuzz_outcome(bool ok, const diag *err);
const char *fuzz_last_refusal(void);

/* A new seed, with these bytes so far. Its address holds until the next. */
buffer *fuzz_add(seed_list *seeds, const void *data, size_t size);
buffer *fuzz_add_text(seed_list *seeds, const char *text);

/* Calls `add` with each file that matches a pattern, of which there must be one. */
typedef void file_seeder(seed_list *seeds, const char *path, const buffer *bytes);
void fuzz_each_file(seed_list *seeds, const char *pattern, file_seeder *add);
file_seeder fuzz_add_file; /* as it is */

/* Writes a file in a scratch folder; the path holds until the next call. */
const char *fuzz_file(const char *name, const void *data, size_t size);

/* For an input that holds two texts: gives what follows its first form feed, and cuts that off. */
reader fuzz_split(reader *in);

const machine_model *fuzz_model(uint64_t choice);
const firmware *fuzz_firmware(const machine_model *model);

/* One of the project's games, built for a machine. */
void fuzz_build(take *out, const char *path, const machine_model *model);

/* The symbols of the Pong game. */
const symbol_table *fuzz_symbols(void);

/* Looks up and describes what is in a table, and checks that it survives being stored. */
void fuzz_use_symbols(const symbol_table *table);

/* Runs a take for a few frames with its inputs, and looks at the machine in every way. Booting a
   Spectrum takes as long as reading a thousand files, so only one such program in many is run. */
bool fuzz_run(take *run, diag *err);

/* Builds a file with this extension for a machine, or for its own if that is nullptr, and runs it.
 */
bool fuzz_load(const char *extension, const buffer *bytes, const machine_model *model);

#endif
