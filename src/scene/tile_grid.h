/* The cells of one tile layer, in square chunks that exist only where there are tiles. So a layer
 * costs what it holds, and may reach in any direction. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/geometry.h"

/* An index into the map's tiles, under Tiled's flip bits. 0 is no tile. */
typedef uint32_t Cell;

#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_TURN_120 0x10000000U /* on a hexagonal map, where the diagonal flip turns by 60 */
#define CELL_FLAGS 0xf0000000U

enum { CHUNK_SIDE = 32 };

typedef struct TileGrid TileGrid;

TileGrid *tile_grid_create(void);
TileGrid *tile_grid_copy(const TileGrid *grid);
void tile_grid_free(TileGrid *grid);

void tile_grid_set_row(TileGrid *grid, int x, int y, const Cell *cells, int count);
Cell tile_grid_get(const TileGrid *grid, int x, int y);

/* For each cell of an area, in rows, ORs `of_tile[index]` into `flags`. The area's cells may be of
 * another size than the grid's own; each then takes the tile at its middle. Empty cells are left
 * alone. */
void tile_grid_flag_cells(const TileGrid *grid, Size own, Rect area, Size cell,
                          const uint8_t *of_tile, uint8_t *flags);

/* Sets `is_used[index]` for every tile in the grid. Empty space between chunks costs nothing. */
void tile_grid_mark_tiles(const TileGrid *grid, bool *is_used);

/* The CHUNK_SIDE cells of row `y` that start at `chunk_x` * CHUNK_SIDE, or NULL if the chunk has
 * never held a tile. The chunk's further rows follow. */
const Cell *tile_grid_chunk_row(const TileGrid *grid, int chunk_x, int y);

size_t tile_grid_chunk_count(const TileGrid *grid);

/* The cells that each chunk spans, as a new GArray of Rect in no fixed order. */
GArray *tile_grid_chunks(const TileGrid *grid);

/* The smallest rectangle that holds every tile that was ever set. */
Rect tile_grid_extent(const TileGrid *grid);

/* The highest index that was ever set. */
Cell tile_grid_last_tile(const TileGrid *grid);

/* Differs between grids, and changes with every change, so it can stand for the content. */
uint64_t tile_grid_serial(const TileGrid *grid);
