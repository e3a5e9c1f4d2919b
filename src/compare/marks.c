#include "compare/marks.h"

static void take_cell(TileGrid *marks, int x, int y, GArray *region)
{
    if (!tile_grid_get(marks, x, y))
        return;
    tile_grid_set_row(marks, x, y, (Cell[]){0}, 1);
    Rect cell = {x, y, 1, 1};
    g_array_append_val(region, cell);
}

static GArray *take_region(TileGrid *marks, int x, int y)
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

GPtrArray *marks_take_regions(TileGrid *marks)
{
    GPtrArray *regions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) chunks = tile_grid_chunks(marks);
    g_array_sort(chunks, marks_compare_corners);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *cells = tile_grid_chunk_row(marks, chunk.x / CHUNK_SIDE, chunk.y);
        for (int at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++)
            if (cells[at])
                g_ptr_array_add(regions, take_region(marks, chunk.x + at % CHUNK_SIDE,
                                                     chunk.y + at / CHUNK_SIDE));
    }
    return regions;
}

Rect marks_bounds(const GArray *cells)
{
    Rect bounds = {0};
    for (guint i = 0; i < cells->len; i++)
        bounds = rect_union(bounds, g_array_index(cells, Rect, i));
    return bounds;
}

int marks_compare_corners(const void *first, const void *second)
{
    const Rect *a = first;
    const Rect *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}
