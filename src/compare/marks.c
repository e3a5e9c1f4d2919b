#include "compare/marks.h"

static void take_cell(TileGrid *marks, int x, int y, GArray *region)
{
    if (!tile_grid_get(marks, x, y))
        return;
    tile_grid_set_row(marks, x, y, (Cell[]){0}, 1);
    Rect cell = {x, y, 1, 1};
    g_array_append_val(region, cell);
}

GArray *marks_take_region(TileGrid *marks, int x, int y)
{
    GArray *region = g_array_new(FALSE, FALSE, sizeof(Rect));
    take_cell(marks, x, y, region);
    for (guint i = 0; i < region->len; i++) {
        Rect cell = g_array_index(region, Rect, i);
        for (int row = cell.y - 1; row <= cell.y + 1; row++)
            for (int column = cell.x - 1; column <= cell.x + 1; column++)
                take_cell(marks, column, row, region);
    }
    return region;
}

int marks_compare_corners(const void *first, const void *second)
{
    const Rect *a = first;
    const Rect *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}
