/* What is near each part of a level that stands still. Play looks up nodes and tiles at every step;
 * a search takes millions of steps, so this asks play once for each patch and keeps the answer. */
#pragma once

#include "reach/reach.h"
#include "sim/world.h"

typedef struct {
    Box box; /* it knows all that meets this, which is larger than its own cell */
    GArray *walls[WALLS_LADDERS], *hazards; /* of Obstacle */
    GArray *goals;                          /* of their indexes, as guint */
    bool has_odd_shapes; /* walls or hazards that do not keep to the lines between tiles */
    bool has_ladder, has_one_way;
    bool has_one_way_outline; /* which play sees differently from inside it */
} Patch;

typedef struct Terrain Terrain;

/* It borrows all three. No step may look further than `margin` from the walker's centre, or it is
 * as slow as in play. */
Terrain *terrain_create(Sim *sim, Node *walker, const GArray *goals, Vec margin);
void terrain_free(Terrain *terrain);

const Patch *terrain_at(Terrain *terrain, Vec point);

/* For movement_step. */
Walls terrain_walls(Terrain *terrain);

/* The hazards that meet a box, as a GArray of Obstacle that lasts until the next call. */
const GArray *terrain_hazards(Terrain *terrain, Box box);

/* Whether no patch that it has read so far has odd shapes. */
bool terrain_keeps_to_tiles(const Terrain *terrain);

/* Whether no wall or one-way platform meets the box, and no ladder is near. */
bool terrain_is_open_air(Terrain *terrain, Box box);

/* Whether no wall, hazard or goal meets the box. */
bool terrain_is_clear(Terrain *terrain, Box box);
