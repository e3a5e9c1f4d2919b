/* Roughly where one map's walls are. It is small and quick to make, so `check` keeps one of every
 * map. Then only the few maps in which a door seems to arrive in a wall need a closer look. */
#pragma once

#include "load/loader.h"

typedef struct WallSketch WallSketch;

/* Call it from LoadOptions.prepare. NULL unless the level is one orthogonal Tiled map. */
WallSketch *wall_sketch_create(const Loader *loader);
void wall_sketch_free(WallSketch *sketch);

/* The area that walls must cover for an arrival at the place to count as inside them. The scene
 * must have its links. */
Box arrival_area(const Scene *scene, Box place);

bool wall_sketch_may_block(const WallSketch *sketch, const Entrance *entrance);
