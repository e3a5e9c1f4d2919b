/* What a driver may ask of a map. Positions are the scene's. */
#pragma once

#include "base/json_writer.h"
#include "scene/scene.h"

/* A block of a layer's cells, as members of the open object. The layer is a stack of grids. */
void dump_block(JsonWriter *json, const GPtrArray *grids, Rect block);

/* The rest write into the open array. The tile of each layer at a point, from the top layer down.
 * `top` is where to look. */
void dump_tiles_at(JsonWriter *json, const Node *top, Vec point);

/* The objects at or below `top` that play has not removed, in document order. */
void dump_objects(JsonWriter *json, const Node *top);
