/* Tells a slip of the hand from a name that is meant to be a little different. */
#pragma once

#include <stdbool.h>

/* Whether `name` is one edit from `meant`, and not a variant of it such as door2, doors, doorB or
 * offsetX. Names that differ only in letter case count. */
bool misspelling_of(const char *name, const char *meant);
