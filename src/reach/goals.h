/* What a search looks for. */
#pragma once

#include "reach/reach.h"
#include "sim/world.h"

/* A new GArray of Goal: the doors, and then the pickups or, unless it is NULL, all that `names`
 * stand for. A name is that of an object, a class, a layer or a door's level, or a cell as in
 * "4,7".
 */
GArray *goals_list(Sim *sim, const char *const *names);

/* Whether it is one of those that the name stands for. */
bool goal_is_called(const Goal *goal, const char *name);

static inline bool goal_is_touched(const Goal *goal, Box walker)
{
    return walker.right > goal->box.left + SHAPE_SKIN &&
           walker.left < goal->box.right - SHAPE_SKIN &&
           walker.bottom > goal->box.top + SHAPE_SKIN && walker.top < goal->box.bottom - SHAPE_SKIN;
}
