/* A review as one static page: each change as a close-up of before and after, with its text, and
 * what the new version has broken. The page holds its pictures, and has no script. A level that
 * cannot be drawn still has its text. */
#pragma once

#include "compare/folders.h"

/* `changes` is NULL if a version is broken. Copies of files, such as git's, can be drawn but not
 * checked: for those, `note` is a sentence to show in place of new faults. Otherwise it is NULL. */
bool diff_page_write(const GArray *changes, const Version *before, const Version *after,
                     const char *note, const char *path, GError **error);

bool diff_page_write_for_folders(const FolderDiff *diff, const char *path, GError **error);
