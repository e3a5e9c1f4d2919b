/* How a map's cells and objects lie in the plane. Nothing else knows a map's orientation. */
#pragma once

#include "base/geometry.h"

typedef enum {
    ORIENTATION_ORTHOGONAL,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL,
    ORIENTATION_OBLIQUE,
} Orientation;

typedef struct {
    Size cell;
    Orientation orientation;
    bool draws_leftwards, draws_upwards; /* orthogonal and oblique */
    int rows; /* isometric: the map's height, which places its top corner */
    bool staggers_columns, staggers_even;
    int hex_side;
    Vec skew; /* oblique: how far each row moves across, and each column down */
} Projection;

enum { PROJECTION_MOST_CORNERS = 6 };

/* A cell-sized box, on whose bottom left corner the cell's tile stands. */
Box projection_cell_box(const Projection *projection, int x, int y);
Box projection_bounds(const Projection *projection, Rect cells);

/* A block that holds every cell whose box touches this one. */
Rect projection_cells_in(const Projection *projection, Box box);

/* A cell's corners, clockwise from the left. Returns how many. */
int projection_outline(const Projection *projection, int x, int y,
                       Vec corners[PROJECTION_MOST_CORNERS]);

/* From the pixels in which a file places objects to those of the picture. */
Transform projection_of_objects(const Projection *projection);

/* `count` cells from x, y on, `dx` and `dy` apart. */
typedef struct {
    int x, y, dx, dy, count;
} CellRun;

/* Calls `visit`, in the order of drawing, for runs that hold the cells of `extent` near the box.
 * With a `stride` above 1, one cell stands for that many along each side. */
void projection_scan(const Projection *projection, Box box, Rect extent, int stride,
                     void (*visit)(void *context, CellRun run), void *context);
