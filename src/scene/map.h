/* What the layers of one tile map share: its projection, its tilesets, and the list of the tiles
 * in use, which is what a Cell indexes. Only the loader sees a file's own tile numbers. */
#pragma once

#include "scene/projection.h"
#include "scene/tileset.h"

/* Where a Tiled map, or a template of its, lists a tileset. Many maps may share the tileset itself.
 */
typedef struct {
    Place place;
    const Tileset *tileset;
} TilesetListing;

/* A level of an LDtk project that adjoins another. */
typedef struct {
    Name level;
    Box box; /* where it lies, in the pixels of the other */
    Place place;
} Neighbour;

typedef struct {
    Projection projection;
    Rect cells; /* the map's extent in cells */
    Box bounds; /* the canvas on which the editor would export it */
    Colour background;
    bool is_part_of_world; /* so it paints its own background */
    bool is_altered;       /* play has added to its tiles */
    Vec parallax_origin;   /* where the view's centre is when all layers line up */

    const char *file;         /* interned; NULL unless it is a map of a Tiled world */
    const GArray *neighbours; /* of Neighbour, or NULL */

    GPtrArray *tilesets; /* a reference to each */
    GArray *listings;    /* of TilesetListing */
    GPtrArray *tiles;    /* of const Tile; the first is NULL */
    GArray *overhangs; /* of Overhang: one for each tile that reaches further than all before it */
} Map;

Map *map_create(void);
void map_free(Map *map);

/* Adds a tile to those in use, and gives the cell that shows it. */
Cell map_use_tile(Map *map, const Tile *tile);

/* How far tiles may reach past each side of their cells: those of the grid, or all if it is NULL.
 */
Box map_overhang(const Map *map, const TileGrid *grid);

/* The area, and the cells, whose tiles may reach into `box`. */
Box map_reach(const Map *map, const TileGrid *grid, Box box);
Rect map_cells_reaching(const Map *map, Box box);

static inline const Tile *map_tile(const Map *map, Cell cell)
{
    return map->tiles->pdata[cell & ~CELL_FLAGS];
}

/* The box in which a tile is drawn: it stands on the bottom left corner of its cell's box. */
static inline Box tile_box(const Tile *tile, Box cell)
{
    if (tile->tileset->fills_cell)
        return cell;
    return (Box){cell.left, cell.bottom - tile->size.height, cell.left + tile->size.width,
                 cell.bottom};
}
