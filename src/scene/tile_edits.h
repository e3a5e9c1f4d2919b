/* Changing tiles during play. A layer in play shares the written layer's grid until the first
 * change, when it takes a copy. */
#pragma once

#include "scene/node.h"

/* Of the map's tilesets of that name, the first tile with this id, or NULL. */
const Tile *map_find_tile(const Map *map, const char *tileset, uint32_t id);

/* `tile` is one of the layer's map, or NULL to empty the cell. */
void layer_set_tile(Node *layer, int x, int y, const Tile *tile, Cell flips);

/* Sets in `fresh` each tile that play set in `played`, unless the file has changed that cell. */
void layer_merge_tiles(Node *fresh, const Node *played);
