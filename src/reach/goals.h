/* What a search looks for. */
#pragma once

#include "reach/reach.h"
#include "sim/world.h"

/* A new GArray of Goal: the doors, and then the pickups or, unless it is NULL, all that `names`
 * stand for. A name is that of an object, a class, a layer, a door's level, or a cell such as
 * "4,7". `hero` is the node that the keys steer. In a scene, its rules say what the doors and
 * pickups are. */
GArray *goals_list(Sim *sim, Node *hero, const char *const *names);

/* Whether it is one of those that the name stands for. */
bool goal_is_called(const Goal *goal, const char *name);

/* Marks it as reached, by a route that ends with the walker's centre at `end`. */
void goal_set_route(Goal *goal, Route *route, Vec end);

/* Keeps the walker's place if it is the nearest so far. */
static inline void goal_note_approach(Goal *goal, Box walker)
{
    Vec gap = {greater(greater(goal->box.left - walker.right, walker.left - goal->box.right), 0),
               greater(greater(goal->box.top - walker.bottom, walker.top - goal->box.bottom), 0)};
    if (vec_dot(gap, gap) < goal->distance * goal->distance) {
        goal->distance = vec_length(gap);
        goal->nearest = box_centre(walker);
    }
}

static inline bool goal_is_touched(const Goal *goal, Box walker)
{
    return walker.right > goal->box.left + SHAPE_SKIN &&
           walker.left < goal->box.right - SHAPE_SKIN &&
           walker.bottom > goal->box.top + SHAPE_SKIN && walker.top < goal->box.bottom - SHAPE_SKIN;
}
