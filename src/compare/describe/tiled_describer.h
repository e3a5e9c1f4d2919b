/* What the describers of Tiled's maps and of its tilesets share. */
#pragma once

#include "compare/describe/describer.h"
#include "load/tiled/reader.h"

#define JSON_IMAGE "image", "imagewidth", "imageheight", "transparentcolor"
#define BOOKKEEPING "version", "tiledversion", "nextlayerid", "nextobjectid", "compressionlevel"

/* Where a tile is in the palette of the last layer that had it. */
typedef struct {
    const Item *layer;
    Cell index;
} PaletteEntry;

/* The map loader decodes the cells. It is given tilesets marked as missing, which accept any tile
 * id and load no art. */
typedef struct {
    Describer *describer;
    Item *root;
    TiledReader reader;
    GHashTable *items;       /* from each Tileset to its Item */
    GHashTable *sizes;       /* and to its TileSizes, if it could be read */
    GPtrArray *shared_types; /* the names of the classes and enums that shared tilesets use */
    GArray *entries;         /* a PaletteEntry for each of the reader's tiles */
} TiledDescriber;

/* tiled.c */

TiledDescriber tiled_describer_open(Describer *describer, Item *root);
void tiled_describer_close(TiledDescriber *tiled);
void tiled_add_layer(TiledDescriber *tiled, Item *parent, const Element *element, const char *kind);

/* tiled_tilesets.c */

/* Gives the root an item for each tileset of a map or a template, and numbers their tiles in `ids`.
 */
void tiled_add_tilesets(TiledDescriber *tiled, const Element *parent, TileIds *ids);
void tiled_fill_tileset(TiledDescriber *tiled, Item *item, const Element *root);
