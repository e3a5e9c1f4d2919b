/* Before and after, side by side at one scale, with the changes outlined and the rest dimmed. Of a
 * large level with few changes, it shows only the part round them. */
#pragma once

#include "compare/folders.h"

/* Whether either is a level, rather than a part of one. */
bool diff_picture_is_possible(const Version *before, const Version *after);

bool diff_picture_write(const GArray *changes, const Version *before, const Version *after,
                        const char *path, GError **error);

/* Fails if the versions are unfit to draw, as those from work_tree_read may be. `changes` may be
 * NULL. */
bool diff_can_draw(const GArray *changes, const Version *before, const Version *after,
                   GError **error);

/* Fails on a file that is compared, or that a version names. */
bool diff_may_write(const Version *before, const Version *after, const char *path, GError **error);

/* In diff_folders.c. Fails on a file that any level of either folder names. */
bool diff_folders_may_write(const FolderDiff *diff, const char *path, GError **error);

/* One for each changed level, below `folder`. It says on stderr which could not be written. */
bool diff_pictures_write(const FolderDiff *diff, const char *folder);
