/* Finds the rare names in a project that are misspellings of common ones. */
#pragma once

#include "project/name_tally.h"

/* The common name that a rare one is a misspelling of, or NULL. `own` counts the names of its file
 * and `sample`, which may be NULL, those of its project. */
Name misspelling_of_common(Name name, NameScope scope, const NameTally *own,
                           const NameTally *sample);

/* Whether so few uses may be a slip. */
bool misspelling_is_rare(int uses);
