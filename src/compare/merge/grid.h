/* Merging the cells of layers. A format gives equal tiles equal values in all versions. Any grid
 * may be NULL, which is empty. */
#pragma once

#include "compare/merge/merger.h"

/* An empty grid that the pool frees. */
TileGrid *grid_create(Pool *pool);
void grid_set(TileGrid *grid, int x, int y, Cell cell);
Cell grid_get(const TileGrid *grid, int x, int y);

/* Visits each place where any of up to four grids has a tile, with what each has there. The order
 * is fixed, but not by rows. */
typedef void (*CellVisitor)(int x, int y, const Cell *cells, void *context);
void grid_visit(const TileGrid *const *grids, int count, CellVisitor visit, void *context);

/* A new grid of the pool's, with each tile replaced by what `convert` makes of it. */
TileGrid *grid_map(Pool *pool, const TileGrid *grid, Cell (*convert)(Cell cell, void *context),
                   void *context);

/* A Rect for each cell that has a tile, by rows. The caller frees the array. */
GArray *grid_list(const TileGrid *grid);

/* 0 for an empty grid. */
uint64_t grid_digest(const TileGrid *grid);

/* The area's cells, row by row. The caller frees them. */
Cell *grid_flatten(const TileGrid *grid, Rect area);

/* The share of the places with a tile in either grid at which both have the same. 0 if none has. */
double grid_similarity(const TileGrid *first, const TileGrid *second);

/* Merges the grids of a layer's versions, and disputes each region in which they conflict. */
TileGrid *grid_merge(Merger *merger, const Match *layer, const TileGrid *const grids[SIDES]);
