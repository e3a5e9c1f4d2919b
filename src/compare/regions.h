/* The cells in which two grids differ, grouped into regions of cells that touch by a side or a
 * corner. The cost follows the chunks in use, however far apart they lie. */
#pragma once

#include "compare/pairing.h"

typedef struct {
    int x, y;
} CellPosition;

/* `count` cells changed from one tile to another. A NULL tile is an empty cell. */
typedef struct {
    const Fact *before, *after;
    size_t count;
} TileChange;

typedef struct {
    Rect bounds;
    GArray *positions;    /* of CellPosition */
    GArray *tile_changes; /* of TileChange, the commonest first */
} Region;

/* A new GArray of Region, from the top down, each of which the caller releases. An item that is
 * NULL or has no grid counts as empty. */
GArray *regions_between(Pairing *pairing, const Item *before, const Item *after);
void region_release(Region *region);
