/* Places that the walker can get into and never leave: sets of states that lead only to each other,
 * with no door, named goal or hazard among them. Where it first comes to rest is no trap, and nor
 * is a place that holds most of the ground that it can stand on, since that is the level itself. */
#pragma once

#include "reach/search.h"

/* Replaces the traps of `search->reach`, and their marks on its cells. */
void traps_find(const Search *search);
