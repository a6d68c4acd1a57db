/* Reading files within a limit, and writing them whole or not at all. Errors name the file. */
#ifndef ZXGOLD_BASE_FILE_H
#define ZXGOLD_BASE_FILE_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "base/mem.h"

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_is_regular(const char *path);
bool file_is_link(const char *path);
bool file_is_same(const char *left, const char *right); /* two names for one file */

/* Replaces the contents of `out`. */
bool file_read(const char *path, size_t limit, buffer *out, diag *err);

/* The same for UTF-8 text: a byte-order mark is dropped, every line ends in LF alone, and UTF-16
   is refused by name. */
bool file_read_text(const char *path, size_t limit, buffer *out, diag *err);

/* The names in a folder, sorted, less those that start with a dot. */
bool file_list(const char *folder, string_list *names, diag *err);

bool file_make_folders(const char *folder, diag *err);

bool file_remove(const char *path, diag *err); /* it need not exist */

/* A new private folder for temporary files, or nullptr; and its removal with all that is in it. */
char *file_make_scratch(diag *err);
void file_remove_tree(const char *path);

/* A file that is written under a hidden name and takes its real one only when it is whole.
   Missing folders are made. A device or pipe, such as /dev/stdout, is written directly. */
typedef struct {
    FILE *stream;
    char *path, *hidden_path;
} file_draft;

bool file_draft_open(file_draft *draft, const char *path, diag *err);
bool file_draft_close(file_draft *draft, diag *err);  /* optional: finds a full disk early */
bool file_draft_commit(file_draft *draft, diag *err); /* either way the draft is gone */
void file_draft_discard(file_draft *draft);           /* harmless on a zeroed or finished one */

/* Removes from a folder the drafts of our kinds of file whose processes are gone. */
void file_sweep_drafts(const char *folder);

bool file_write(const char *path, const void *data, size_t size, diag *err);

#endif
