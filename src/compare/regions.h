/* The cells in which two grids differ, grouped into regions of cells that touch by a side or a
 * corner. The cost follows the chunks in use, however far apart they lie. */
#pragma once

#include "compare/alignment.h"

typedef struct {
    int x, y;           /* in the new version */
    Cell before, after; /* indexes into the two palettes */
} ChangedCell;

/* `count` cells changed from one tile to another. A NULL tile is an empty cell. */
typedef struct {
    const Fact *before, *after;
    size_t count;
} TileChange;

typedef struct {
    Rect bounds;
    CellPosition shift;   /* how far its cells are from their places in the old version */
    GArray *cells;        /* of ChangedCell */
    GArray *tile_changes; /* of TileChange, the commonest first */
} Region;

/* A new GArray of Region, from the top down, each of which the caller releases. An item that is
 * NULL or has no grid counts as empty. The old tiles that a resize or a shift put beyond the edge
 * are in no region, but are added to `cut_count`. */
GArray *regions_between(Pairing *pairing, const Alignment *alignment, const Item *before,
                        const Item *after, size_t *cut_count);
void region_release(Region *region);

/* NULL for an empty cell. */
static inline const Fact *tile_of(const Item *item, Cell cell)
{
    g_assert(item || !cell);
    return cell ? &item->palette.data[cell] : NULL;
}

/* For sorting TileChanges, the commonest first. */
int tile_change_compare(const void *first, const void *second);
