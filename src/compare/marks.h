/* A grid in which any tile marks a cell, and the regions that such cells form. */
#pragma once

#include "scene/tile_grid.h"

/* Groups the marked cells that touch by a side or a corner, and unmarks them all. Gives a new array
 * that owns a GArray for each region, with a Rect for each cell. The order is fixed, but not by
 * rows. */
GPtrArray *marks_take_regions(TileGrid *marks);

/* The bounds of an array of Rect. */
Rect marks_bounds(const GArray *cells);

/* For sorting Rects by their top left corners, row by row. */
int marks_compare_corners(const void *first, const void *second);
