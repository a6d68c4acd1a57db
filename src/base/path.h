/* File names as text. Every char * result is the caller's to free. */
#ifndef ZXGOLD_BASE_PATH_H
#define ZXGOLD_BASE_PATH_H

/* Without "." parts, doubled or final slashes; "x/.." is left alone, as x may be a link. */
char *path_clean(const char *path);

/* `name` as seen from `folder`, cleaned; an absolute name stands for itself. */
char *path_join(const char *folder, const char *name);

/* The file that a user's file at `from` means by `name`, where backslashes are separators too. */
char *path_beside(const char *from, const char *name);

/* The way from a folder to a file, by where both really are. Their folders must exist. */
char *path_relative(const char *folder, const char *path);

char *path_folder(const char *path); /* "." if it has none */
const char *path_name(const char *path);
char *path_stem(const char *path); /* the name without its extension */

/* Whether one clean path is the other, or goes on from it. */
bool path_is_within(const char *inner, const char *outer);

/* `extension` has its dot, as in ".tap"; case is ignored. */
bool path_has_extension(const char *path, const char *extension);

#endif
