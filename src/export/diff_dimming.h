/* Greys what is the same in two pictures of one size, so that the rest stands out. */
#pragma once

#include "asset/image.h"

/* Spares what is not clear in `outlined`, and the surroundings of other pixels that differ, which
 * is where the art changed. */
void dim_unchanged(Canvas before, Canvas after, Canvas outlined);
