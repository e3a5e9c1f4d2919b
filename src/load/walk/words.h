/* Designers name things freely, so names are compared by their words: "CollisionLayer_2" is
 * "collision layer", whatever its letter case, digits and punctuation. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each takes NULL for no name. `phrases` have commas between them, and one that ends in * stands
 * for all that begin like it. A plural in -s counts as its singular. */
bool words_include(const char *name, const char *phrases);
bool words_end_with(const char *name, const char *phrases);
bool words_are(const char *name, const char *phrases);
