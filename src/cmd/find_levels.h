/* The files that a command's operands stand for. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A file stands for itself. A folder stands for the levels below it, in the order of their names,
 * leaving out hidden folders and links to folders. Adds paths for the caller to free. */
bool find_levels(const char *operand, bool takes_parts, GPtrArray *paths, GError **error);
