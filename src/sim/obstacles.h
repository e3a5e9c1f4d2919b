/* What a node can run into: other nodes, tiles, and the edges of an area. Each search appends to a
 * GArray of Obstacle, in an order that depends only on the scene. */
#pragma once

#include "sim/world.h"

typedef struct {
    Shape shape;
    Node *node;            /* NULL for a tile or an edge */
    unsigned buried_sides; /* of a tile: a bit for each Direction in which another adjoins it */
    bool is_springy;       /* for the caller's use */
} Obstacle;

/* Whether the node is a thing that those names stand for. An editor's layer is no such thing, but
 * its objects answer to its names. */
bool node_collides_as(const Node *node, const Name *names);

/* Whether one of them holds the other, so that they cannot collide. */
bool nodes_are_kin(const Node *a, const Node *b);

/* Nodes and tiles, leaving out `mover` and its kin. */
void obstacles_named(Sim *sim, const Node *mover, const Name *names, Box near, GArray *found);
void obstacles_of_tiles(const Sim *sim, const Name *names, Box near, GArray *found);
void obstacles_of_edges(Box area, unsigned sides, Box near, GArray *found);

/* Whether the shape overlaps anything that the names stand for, `self` and `other` too. */
bool obstacles_overlap(const Context *context, const Node *mover, const Shape *shape,
                       const Name *names);

/* How deep the shape is in the obstacle, and the way out, which is never into an adjoining tile. */
double obstacle_depth(const Obstacle *obstacle, const Shape *shape, Vec *normal);
