/* What a driver may ask of a map. Positions are the scene's. */
#pragma once

#include "base/json_writer.h"
#include "scene/scene.h"

/* Writes a block of a layer's cells as members of the open object. `grids` holds the layer's nodes
 * from the bottom up, and the topmost tile in each cell counts. */
void dump_block(JsonWriter *json, const GPtrArray *grids, Rect block);

/* Writes into the open array the tile at a point of each layer at or below `top`, topmost first. */
void dump_tiles_at(JsonWriter *json, const Node *top, Vec point);

/* Likewise the objects at or below `top` that play has not removed, in document order. */
void dump_objects(JsonWriter *json, const Node *top);
