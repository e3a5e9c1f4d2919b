/* How a map's cells and objects lie in the plane. Nothing else knows a map's orientation. */
#pragma once

#include "base/geometry.h"

typedef struct {
    Size cell;
    bool draws_leftwards, draws_upwards;
} Projection;

enum { PROJECTION_MOST_CORNERS = 6 };

/* The bounds of one cell, and of a block of them. */
Box projection_cell_box(const Projection *projection, int x, int y);
Box projection_bounds(const Projection *projection, Rect cells);

/* A block that holds every cell that touches the box. */
Rect projection_cells_in(const Projection *projection, Box box);

/* A cell's corners, clockwise. Returns how many. */
int projection_outline(const Projection *projection, int x, int y,
                       Vec corners[PROJECTION_MOST_CORNERS]);
