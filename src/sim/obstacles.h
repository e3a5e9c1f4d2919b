/* What a node can run into: other nodes, tiles, and the edges of an area. Each search appends to a
 * GArray of Obstacle, in an order that depends only on the scene. */
#pragma once

#include "sim/walls.h"
#include "sim/world.h"

/* Whether one is the other or its ancestor. Such nodes never collide. A level of a world does not
 * count as an ancestor, since its objects can leave it and come back. */
bool nodes_are_nested(const Node *a, const Node *b);

/* Nodes and tiles, leaving out `mover`, its ancestors and its descendants. */
void obstacles_named(Sim *sim, const Node *mover, const Name *names, Vicinity near, GArray *found);
void obstacles_of_tiles(Sim *sim, const Name *names, Vicinity near, GArray *found);
void obstacles_of_edges(Box area, unsigned sides, Box near, GArray *found);

/* In contour_obstacles.c: polygons, curves and turned boxes, each as the lines round it. This one
 * adds nothing and returns false if the node's body already has the right shape. */
bool obstacles_of_contours(Node *node, Vicinity near, GArray *found);

/* `node` is NULL for a tile. The corners are in the scene's pixels. */
void obstacles_of_polygon(Node *node, const Vec *corners, size_t count, bool is_closed,
                          Vicinity near, GArray *found);

/* `place` takes the tile, as a unit square, to the scene. */
void obstacles_of_tile_contours(Node *node, const Tile *tile, Transform place, Vicinity near,
                                GArray *found);

/* Whether the shape overlaps anything that the names stand for, `self` and `other` too. */
bool obstacles_overlap(const Context *context, const Node *mover, const Shape *shape,
                       const Name *names);
