/* Roughly where one map's walls are. It is small and quick to make, so `check` keeps one of each
 * map that doors are likely to arrive in. Then only the few maps in which a door seems to arrive in
 * a wall need a closer look. */
#pragma once

#include "load/loader.h"

typedef struct WallSketch WallSketch;

/* Call it from LoadOptions.prepare. A new list, with a WallSketch for an orthogonal Tiled map or
 * for each level of an LDtk project. */
GPtrArray *wall_sketches_create(const Loader *loader);

/* The name of its LDtk level, or NULL. */
const char *wall_sketch_level(const WallSketch *sketch);

/* The area that walls must cover for an arrival at the place to count as inside them. The scene
 * must have its links. `level` is the place's LDtk level, or NULL if the scene has no other. */
Box arrival_area(const Scene *scene, const char *level, Box place);

bool wall_sketch_may_block(const WallSketch *sketch, const Entrance *entrance);
