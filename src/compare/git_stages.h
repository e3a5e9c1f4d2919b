/* The three versions that git keeps of a file while it is in conflict. */
#pragma once

#include "compare/merge/merge.h"

/* Sets each content, for the caller to free even after a failure. The base is empty if both sides
 * added the file. */
bool git_read_stages(const char *path, GBytes *contents[SIDES], GError **error);
