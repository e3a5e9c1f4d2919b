/* What a node can run into: other nodes, tiles, and the edges of an area. Each search appends to a
 * GArray of Obstacle, in an order that depends only on the scene. */
#pragma once

#include "sim/world.h"

typedef struct {
    Shape shape;
    Node *node;            /* NULL for a tile or an edge */
    unsigned buried_sides; /* of a tile: a bit for each Direction in which another adjoins it */
    bool is_springy, is_one_way; /* for the caller's use */
} Obstacle;

/* Where to search. A polygon gives its edges or, if `centre` is inside it, only that point, so that
 * what has got inside overlaps it but can leave. */
typedef struct {
    Box box;
    Vec centre;
    bool takes_whole_cells; /* whatever shapes their tiles have */
} Vicinity;

static inline Vicinity vicinity_of(const Shape *shape)
{
    return (Vicinity){shape_bounds(shape), shape->centre};
}

/* Whether the node is a thing that those names stand for. An editor's layer is no such thing, but
 * its objects answer to its names. */
bool node_collides_as(const Node *node, const Name *names);

/* Whether one of them holds the other, so that they cannot collide. */
bool nodes_are_kin(const Node *a, const Node *b);

/* Nodes and tiles, leaving out `mover` and its kin. */
void obstacles_named(Sim *sim, const Node *mover, const Name *names, Vicinity near, GArray *found);
void obstacles_of_tiles(Sim *sim, const Name *names, Vicinity near, GArray *found);
void obstacles_of_edges(Box area, unsigned sides, Box near, GArray *found);

/* False, and nothing is added, if the shape of the node's body says it all. */
bool obstacles_of_contours(Node *node, Vicinity near, GArray *found);

bool obstacles_touch(const GArray *obstacles, const Shape *shape);

/* Whether the shape overlaps anything that the names stand for, `self` and `other` too. */
bool obstacles_overlap(const Context *context, const Node *mover, const Shape *shape,
                       const Name *names);

/* How deep the shape is in the obstacle, and the way out, which is never into an adjoining tile. */
double obstacle_depth(const Obstacle *obstacle, const Shape *shape, Vec *normal);
