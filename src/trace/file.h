/* The stored trace (.zxt). It names its machine and holds its symbols, so it reads alone. */
#ifndef ZXGOLD_TRACE_FILE_H
#define ZXGOLD_TRACE_FILE_H

#include <stdio.h>

#include "machine/model.h"
#include "symbols/symbols.h"
#include "trace/source.h"

typedef struct trace_writer trace_writer;

/* The stream stays the caller's, and write errors show in it. `symbols` may be nullptr. The bytes
   do not depend on how the steps are batched. */
trace_writer *trace_writer_open(FILE *out, const machine_model *model, const symbol_table *symbols);
void trace_writer_add(trace_writer *writer, const z80_step *steps, size_t count);
void trace_writer_close(trace_writer *writer);

typedef struct trace_file trace_file;

/* nullptr on an error. Closing its steps closes the file. */
trace_file *trace_open(const char *path, diag *err);

/* The same for a stream at its start, which it then owns; messages call it `name`. */
trace_file *trace_open_stream(FILE *in, const char *name, diag *err);

/* Whether a file that starts with this byte is a stored trace rather than text. */
bool trace_starts_with(int byte);

step_source *trace_steps(trace_file *file);
const symbol_table *trace_symbols(const trace_file *file);
const machine_model *trace_model(const trace_file *file);

/* Before the first read: passes over whole chunks, undecoded, that end before this frame. The
   steps may still start earlier. */
void trace_skip_to(trace_file *file, uint32_t frame);

/* Before the first read: if both sources are stored traces, passes over their opening chunks as
   long as they are the same, but for the last such, and adds up the steps in `skipped`. */
bool trace_skip_common(step_source *left, step_source *right, uint64_t *skipped, diag *err);

#endif
