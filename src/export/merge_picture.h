/* Shows a merge's conflicts: the result as it is with ours, beside the result as it is with theirs.
 * The two differ only where the sides disagree, so this is a picture of their diff. */
#pragma once

#include "compare/merge/merge.h"

/* A page if `path` ends in .html, and otherwise a PNG. */
bool merge_picture_write(const MergeRequest *request, const char *path, GError **error);
