/* Paths as levels write them. The caller frees every result. */
#pragma once

#include <stdbool.h>

/* Where `reference`, written in `file`, points. Like Tiled, this drops "a/.." without looking at
 * the disk. A relative `file` gives a relative result, which keeps messages short. */
char *path_beside(const char *file, const char *reference);

/* The reverse: how `file` would write a reference to `path`. Links are not followed. */
char *path_from(const char *file, const char *path);
char *path_from_folder(const char *folder, const char *path);

/* The existing path that differs from `path` in letter case alone. NULL if there is none, or if
 * there are several to choose from. */
char *path_in_other_case(const char *path);

/* The form in which two names that differ only in case or Unicode composition are equal. */
char *path_fold_name(const char *name);

/* Absolute, with every link followed as far as the path exists. */
char *path_real(const char *path);

/* What is left of `path` after `folder`, within the same string; NULL if it does not start so. */
const char *path_below(const char *folder, const char *path);

/* Whether it starts at a root, a Windows drive included. */
bool path_is_absolute(const char *path);

/* In any letter case. `extension` includes its dot. */
bool path_has_extension(const char *path, const char *extension);

/* Whether the path, with every link followed, lies below the folder. The file need not exist.
 * Returns false if the path cannot be resolved. */
bool path_leads_into(const char *real_folder, const char *path);
