/* The numbering of tiles in one map or template: each tileset takes the ids from its `firstgid` up.
 * Ids without a tile become markers, and are counted so that they make only one message. */
#pragma once

#include "base/fault.h"
#include "scene/map.h"

typedef struct TileIds TileIds;

TileIds *tile_ids_create(Map *map);
void tile_ids_free(TileIds *ids);

void tile_ids_add(TileIds *ids, uint32_t first_id, Tileset *tileset);

/* Turns a file's ids into the map's cells, in place. The flip bits stay. */
void tile_ids_resolve(TileIds *ids, uint32_t *cells, size_t count);

/* Reports the ids without a tile since the last report. `owner` is, say, `layer "ground"`. */
void tile_ids_report(TileIds *ids, Faults *faults, Place place, const char *owner);
