/* Tells a slip of the hand from a name that is meant to be a little different. */
#pragma once

#include "project/name_tally.h"

/* Whether `name` is one edit from `meant`, and not a variant of it such as door2, doors, doorB or
 * offsetX. Names that differ only in letter case count. */
bool misspelling_of(const char *name, const char *meant);

/* The common name that a rare one is a misspelling of, or NULL. `own` counts the names of its file
 * and `sample`, which may be NULL, those of its project. */
Name misspelling_of_common(Name name, NameScope scope, const NameTally *own,
                           const NameTally *sample);

/* Whether so few uses may be a slip. */
bool misspelling_is_rare(int uses);
