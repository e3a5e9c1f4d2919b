/* Equal cells over a level, numbered row by row. */
#pragma once

#include <stddef.h>

#include "base/geometry.h"

typedef struct {
    Vec origin, cell;
    int columns, rows;
} Grid;

/* The cells are doubled in size until there are few enough. */
static inline Grid grid_over(Box box, Vec cell)
{
    enum { MOST_CELLS = 1 << 22 };
    for (;; cell = vec_scale(cell, 2)) {
        Vec origin = {floor(box.left / cell.x) * cell.x, floor(box.top / cell.y) * cell.y};
        double columns = greater(ceil((box.right - origin.x) / cell.x), 1);
        double rows = greater(ceil((box.bottom - origin.y) / cell.y), 1);
        if (!(columns * rows > MOST_CELLS))
            return (Grid){origin, cell, (int)columns, (int)rows};
    }
}

static inline size_t grid_count(const Grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

/* A point outside the grid gives the nearest cell. */
static inline int grid_index(const Grid *grid, Vec point)
{
    int column =
        (int)lesser(greater((point.x - grid->origin.x) / grid->cell.x, 0), grid->columns - 1);
    int row = (int)lesser(greater((point.y - grid->origin.y) / grid->cell.y, 0), grid->rows - 1);
    return row * grid->columns + column;
}

static inline Box grid_box(const Grid *grid, int index)
{
    int row = index / grid->columns;
    Vec corner = {grid->origin.x + index % grid->columns * grid->cell.x,
                  grid->origin.y + row * grid->cell.y};
    return (Box){corner.x, corner.y, corner.x + grid->cell.x, corner.y + grid->cell.y};
}

static inline Box box_widened(Box box, Vec margin)
{
    return (Box){box.left - margin.x, box.top - margin.y, box.right + margin.x,
                 box.bottom + margin.y};
}
