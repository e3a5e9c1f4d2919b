/* What a driver may ask of a map, as members of a JSON array. Positions are the scene's. */
#pragma once

#include "scene/scene.h"
#include "wire/json_writer.h"

/* The tile of each layer at a point, from the top layer down. `top` is where to look. */
void dump_tiles_at(JsonWriter *json, const Node *top, Vec point);

/* The objects at or below `top` that play has not removed, in document order. */
void dump_objects(JsonWriter *json, const Node *top);
