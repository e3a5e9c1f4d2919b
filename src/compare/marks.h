/* A grid in which any tile marks a cell, and the regions that such cells form. */
#pragma once

#include "scene/tile_grid.h"

/* Unmarks the cell and all that touch it by a side or a corner, directly or through others. Gives
 * them as a new array with a Rect for each. */
GArray *marks_take_region(TileGrid *marks, int x, int y);

/* For sorting Rects by their top left corners, row by row. */
int marks_compare_corners(const void *first, const void *second);
