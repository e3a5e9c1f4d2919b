/* Top-down, where a gap in the walls lets the walker out of the level's art: areas that it can
 * reach, in which nothing is drawn, and which run to the edge of the level. A level whose start has
 * no art under it is taken to draw no floor, and has none. */
#pragma once

#include "reach/search.h"

/* Replaces the leaks of `search->reach`, and their marks on its cells. */
void leaks_find(const Search *search, const Sim *sim);
