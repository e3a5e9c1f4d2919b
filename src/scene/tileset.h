/* A set of tiles: the squares of one sheet, or single images. A sheet's tiles are made when
 * first asked for, so a large sheet costs only what a map uses. Images are borrowed. Maps
 * share a tileset by counted references. */
#pragma once

#include "base/fault.h"
#include "scene/animation.h"
#include "scene/contour.h"
#include "scene/name.h"
#include "scene/tile_grid.h"

typedef struct Tileset Tileset;

typedef struct {
    const Tileset *tileset;
    uint32_t id;
    Place place; /* zero unless its tileset has an entry for it */
    Size size;
    Art art;
    Animation *animation; /* NULL for a still tile */

    Name class_name;
    const GArray *properties; /* of Property */
    const GArray *contours;   /* of Contour, in the tile's pixels; NULL if all of it collides */
    bool is_solid, is_one_way;
} Tile;

struct Tileset {
    char *name;
    Place place;
    Size tile_size;
    int margin, spacing;
    const Image *sheet;
    bool is_missing; /* its file or sheet could not be read, so every id gives a marker */

    Vec offset;
    bool fills_cell;     /* tiles are drawn at the size of the map's cells, not their own */
    bool turns_by_sixty; /* as on a hexagonal map */
    bool keeps_aspect;   /* when drawn at another size */
    Vec anchor;          /* the point of a tile object that its position names, as fractions */

    GHashTable *tiles;
};

Tileset *tileset_create(void);
Tileset *tileset_ref(Tileset *tileset);
void tileset_unref(Tileset *tileset);

/* How many tiles fit along a side of its sheet, given the lengths of that side and of a tile. */
int tileset_count_along(const Tileset *tileset, int length, int tile_length);
uint32_t tileset_sheet_count(const Tileset *tileset);

/* NULL if there is no such tile. */
Tile *tileset_find(Tileset *tileset, uint32_t id);

/* Gives the id this art, making its tile if need be. */
Tile *tileset_define(Tileset *tileset, uint32_t id, Art art, Size size);

/* Takes art, as a unit square, to where this tileset draws it in `box` with a cell's flips. */
Transform tileset_place(const Tileset *tileset, Size art_size, Box box, Cell flips);
