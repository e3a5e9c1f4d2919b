/* A tile layer whose cells are smaller than a pixel. Each pixel is the mean of all the tiles that
 * lie in it, so that a road one cell wide grows faint instead of vanishing. */
#pragma once

#include "frame/stage.h"
#include "scene/map.h"

/* A tile that reaches too far past its cell to be averaged into it. */
typedef struct {
    int x, y;
    Cell cell;
    double depth;
} LargeTile;

/* Draws the small tiles averaged. Returns a GArray of the LargeTiles in view, back to front. */
GArray *average_cells(Stage *stage, const Pen *pen, const Map *map, const TileGrid *grid);
