/* What git hands to a diff driver or a difftool, one file a run. */
#pragma once

#include "compare/version.h"

/* Like versions_from_paths, for any of the forms of arguments that git uses. */
bool versions_from_git(char **operands, Version *before, Version *after);

/* Whether git will run this same command for other files too. */
bool git_has_more_files(char **operands);

/* Whether git's settings and its pager call for colour in a diff. */
bool git_wants_colour(void);

/* Where a level's picture goes: `output` itself if it is the only one and that is no folder.
 * Otherwise it goes below the folder of that name, without any `ending`, such as .png. The caller
 * frees it. */
char *git_picture_path(const char *output, const char *ending, const char *level,
                       bool is_one_of_many);

/* Reads both versions. Git gives copies of the file alone, so the files that they name are looked
 * for in the work tree, where they may have moved or gone. */
void work_tree_read(Version *before, Version *after);
