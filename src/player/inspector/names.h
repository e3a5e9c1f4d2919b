/* Tags above the objects and named nodes in view. Where tags would overlap, only the first shows.
 */
#pragma once

#include "player/inspector/sight.h"

void names_draw(const Sight *sight);
