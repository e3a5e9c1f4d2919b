/* Which tiles of which tilesets many levels use. Maps may each embed a copy of one tileset, so a
 * tileset is known by its name and its sheet. Tilesets that cut up one sheet alike share their
 * tiles.
 */
#pragma once

#include "load/load.h"

/* Tiles of a sheet past this many are never called unused. */
enum { MOST_LISTED_TILES = 1 << 20 };

typedef struct TileUse TileUse;

typedef struct {
    const char *name;  /* interned */
    Place place;       /* of its first definition */
    const char *sheet; /* its image's real path, or NULL for a collection; borrowed */
    bool is_placed;    /* some level or template has one of its tiles */
    GArray *ids;       /* of uint32_t: all that it has, in order; empty while that is not known */
    GHashTable *used;  /* ids; borrowed */
} UsedTileset;

TileUse *tile_use_create(void);
void tile_use_free(TileUse *use);

/* Takes a load that was made with `is_checking`. */
void tile_use_add(TileUse *use, const Load *load);

/* Of UsedTileset, in the order in which they were met. */
const GPtrArray *tile_use_tilesets(const TileUse *use);

/* The rest is shared by the files that fill it. */

/* A size or an id. 0 if it is absent or wrong, which is for `check` to report. */
int tile_use_number(const Element *element, const char *name);

/* `sheet` is the path of its image, or NULL for a collection of images. */
UsedTileset *tile_use_tileset(TileUse *use, const char *name, Place place, const char *sheet,
                              Size tile);

/* Says that it has the ids from 0 to just below `count`. */
void used_tileset_set_count(UsedTileset *tileset, uint32_t count);

/* Marks each id in a list with commas, which may be NULL. */
void used_tileset_mark(UsedTileset *tileset, const char *ids);

void tile_use_add_tiled(TileUse *use, const Load *load);
void tile_use_add_ldtk(TileUse *use, const Load *load);
