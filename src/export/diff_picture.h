/* Before and after, side by side at one scale, with the changes outlined and the rest dimmed. */
#pragma once

#include "compare/folders.h"

/* Whether either is a level, rather than a part of one. */
bool diff_picture_is_possible(const Version *before, const Version *after);

bool diff_picture_write(const GArray *changes, const Version *before, const Version *after,
                        const char *path, GError **error);

/* The same for versions from work_tree_read, which may be unfit to draw. `changes` may be NULL. */
bool diff_picture_write_for_git(const GArray *changes, const Version *before, const Version *after,
                                const char *path, GError **error);

/* One for each changed level, below `folder`. It says on stderr which could not be written. */
bool diff_pictures_write(const FolderDiff *diff, const char *folder);
