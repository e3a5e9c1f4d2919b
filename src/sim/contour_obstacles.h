/* Polygons, curves and turned boxes as obstacles: each becomes the lines round it. */
#pragma once

#include "sim/obstacles.h"

/* `node` is NULL for a tile. The corners are in the scene's pixels. */
void obstacles_of_polygon(Node *node, const Vec *corners, size_t count, bool is_closed,
                          Vicinity near, GArray *found);

/* `place` takes the tile, as a unit square, to the scene. */
void obstacles_of_tile_contours(Node *node, const Tile *tile, Transform place, Vicinity near,
                                GArray *found);
