/* What a moving thing can run into, as movement.h sees it: shapes that it asks for by their place.
 * In play they come from the scene's nodes and tiles, but they may come from anywhere. */
#pragma once

#include <glib.h>

#include "sim/shape.h"

typedef struct {
    Shape shape;
    struct Node *node;      /* NULL for a tile or an edge. Movement only hands it back. */
    unsigned covered_sides; /* of a tile: a bit for each Direction in which another adjoins it */
    bool is_springy, is_one_way;
} Obstacle;

/* Where to search. A polygon is found as its edges. But if `centre` is inside it, it is found as
 * that one point, so that a thing inside counts as overlapping it and is still free to leave. */
typedef struct {
    Box box;
    Vec centre;
    bool takes_whole_cells; /* ignore the tiles' own collision shapes */
} Vicinity;

static inline Vicinity vicinity_of(const Shape *shape)
{
    return (Vicinity){shape_bounds(shape), shape->centre};
}

typedef enum { WALLS_SOLID, WALLS_SOLID_AND_ONE_WAY, WALLS_LADDERS } WallKind;

typedef struct {
    const void *context;

    /* A GArray of Obstacle, which lasts until the next call. */
    const GArray *(*find)(const void *context, WallKind kind, Vicinity near);

    /* The share of its speed that a thing keeps off a springy wall. NULL if there is none. */
    double (*springiness)(const void *context);

    /* For a wall that has moved straight in this tick, gives its whole shape and the way back to
     * where it began, as the mover sees it. NULL if no wall moves. */
    bool (*has_moved)(const void *context, const Obstacle *wall, Shape *shape, Vec *back);
} Walls;

bool obstacles_touch(const GArray *obstacles, const Shape *shape);

/* Those from the index `first` on. */
void obstacles_make_one_way(GArray *obstacles, guint first);

/* How deep the shape is in the obstacle, and the way out, which is never into an adjoining tile. */
double obstacle_depth(const Obstacle *obstacle, const Shape *shape, Vec *normal);
