/* Designers name things freely, so names are compared by their words: "CollisionLayer_2" is
 * "collision layer", and so is "collisionlayer". A plural in -s is its singular. `name` may be
 * NULL. `phrases` are separated by a comma and a space, and one that ends in * matches any ending
 * of its last word. */
#pragma once

#include <stdbool.h>

bool words_include(const char *name, const char *phrases);
bool words_end_with(const char *name, const char *phrases);
bool words_are(const char *name, const char *phrases);
