/* Whether a place is inside the walls, as far as some points spread over it can tell. */
#pragma once

#include "sim/world.h"

typedef bool (*PointTest)(void *context, Vec point);

/* Whether the test holds all over the box. The points are about half a tile apart, or further in a
 * very large box, and the outermost lie half that far inside it. */
bool holds_all_over(Box box, Size tile, PointTest test, void *context);

/* Whether the walker's walls cover all of the box. */
bool walls_cover(Sim *sim, Box box);
