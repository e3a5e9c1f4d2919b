#include "compare/merge/grid.h"

#include <string.h>

#include "compare/marks.h"
#include "compare/merge/disputes.h"
#include "compare/merge/meaning.h"

enum { MOST_GRIDS = 4, MOST_TILES_LISTED = 8 };

TileGrid *grid_create(Pool *pool)
{
    return pool_keep(pool, tile_grid_create(), (GDestroyNotify)tile_grid_free);
}

void grid_set(TileGrid *grid, int x, int y, Cell cell)
{
    tile_grid_set_row(grid, x, y, &cell, 1);
}

Cell grid_get(const TileGrid *grid, int x, int y)
{
    return grid ? tile_grid_get(grid, x, y) : 0;
}

static void visit_chunk(const TileGrid *const *grids, int count, Rect chunk, CellVisitor visit,
                        void *context)
{
    static const Cell EMPTY[CHUNK_SIDE * CHUNK_SIDE];
    const Cell *contents[MOST_GRIDS];
    for (int i = 0; i < MOST_GRIDS; i++) {
        const Cell *content =
            i < count && grids[i]
                ? tile_grid_chunk_row(grids[i], floor_divide(chunk.x, CHUNK_SIDE), chunk.y)
                : NULL;
        contents[i] = content ? content : EMPTY;
    }
    for (int at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
        Cell cells[] = {contents[0][at], contents[1][at], contents[2][at], contents[3][at]};
        if (cells[0] | cells[1] | cells[2] | cells[3])
            visit(chunk.x + at % CHUNK_SIDE, chunk.y + at / CHUNK_SIDE, cells, context);
    }
}

void grid_visit(const TileGrid *const *grids, int count, CellVisitor visit, void *context)
{
    g_assert(count <= MOST_GRIDS);
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int i = 0; i < count; i++) {
        g_autoptr(GArray) own = grids[i] ? tile_grid_chunks(grids[i]) : NULL;
        if (own)
            g_array_append_vals(chunks, own->data, own->len);
    }
    g_array_sort(chunks, marks_compare_corners);
    for (guint i = 0; i < chunks->len; i++) {
        const Rect *chunk = &g_array_index(chunks, Rect, i);
        if (i == 0 || marks_compare_corners(chunk, chunk - 1) != 0)
            visit_chunk(grids, count, *chunk, visit, context);
    }
}

TileGrid *grid_map(Pool *pool, const TileGrid *grid, Cell (*convert)(Cell cell, void *context),
                   void *context)
{
    TileGrid *mapped = grid_create(pool);
    g_autoptr(GArray) chunks = tile_grid_chunks(grid);
    g_array_sort(chunks, marks_compare_corners);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        for (int y = chunk.y; y < chunk.y + CHUNK_SIDE; y++) {
            const Cell *old = tile_grid_chunk_row(grid, floor_divide(chunk.x, CHUNK_SIDE), y);
            Cell row[CHUNK_SIDE];
            for (int x = 0; x < CHUNK_SIDE; x++)
                row[x] = old[x] ? convert(old[x], context) : 0;
            tile_grid_set_row(mapped, chunk.x, y, row, CHUNK_SIDE);
        }
    }
    return mapped;
}

static void add_to_digest(int x, int y, const Cell *cells, void *digest)
{
    *(uint64_t *)digest += digest_mix((uint64_t)(uint32_t)x << 32 | (uint32_t)y, cells[0]);
}

uint64_t grid_digest(const TileGrid *grid)
{
    uint64_t digest = 0;
    grid_visit(&grid, 1, add_to_digest, &digest);
    return digest;
}

Cell *grid_flatten(const TileGrid *grid, Rect area)
{
    Cell *cells = g_new0(Cell, (size_t)area.width * (size_t)area.height + 1);
    for (int y = 0; grid && y < area.height; y++) {
        for (int x = 0, count; x < area.width; x += count) {
            int chunk_x = floor_divide(area.x + x, CHUNK_SIDE);
            int within = area.x + x - chunk_x * CHUNK_SIDE;
            const Cell *row = tile_grid_chunk_row(grid, chunk_x, area.y + y);
            count = MIN(CHUNK_SIDE - within, area.width - x);
            if (row)
                memcpy(cells + (size_t)y * (size_t)area.width + x, row + within,
                       (size_t)count * sizeof(Cell));
        }
    }
    return cells;
}

typedef struct {
    double same, all;
} Share;

static void add_to_share(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *context)
{
    Share *share = context;
    share->same += cells[0] == cells[1];
    share->all++;
}

double grid_similarity(const TileGrid *first, const TileGrid *second)
{
    Share share = {0};
    grid_visit((const TileGrid *[]){first, second}, 2, add_to_share, &share);
    return share.same / greater(share.all, 1);
}

static void list_cell(int x, int y, G_GNUC_UNUSED const Cell *cells, void *list)
{
    Rect cell = {x, y, 1, 1};
    g_array_append_val((GArray *)list, cell);
}

GArray *grid_list(const TileGrid *grid)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Rect));
    grid_visit(&grid, 1, list_cell, list);
    g_array_sort(list, marks_compare_corners);
    return list;
}

/* The region's tiles by rows, with each run of one tile counted. */
static char *tiles_in_words(const Merger *merger, const Match *layer, const TileGrid *grid,
                            const GArray *region)
{
    GString *words = g_string_new(NULL);
    const Rect *cells = (const Rect *)region->data;
    guint start = 0;
    for (int listed = 0; start < region->len && listed < MOST_TILES_LISTED; listed++) {
        Cell cell = grid_get(grid, cells[start].x, cells[start].y);
        guint end = start + 1;
        while (end < region->len && grid_get(grid, cells[end].x, cells[end].y) == cell)
            end++;
        g_autofree char *tile =
            cell ? merger->format->cell_in_words(merger, match_piece(layer), cell)
                 : g_strdup("empty");
        g_string_append_printf(words, "%s%s", listed ? ", " : "", tile);
        if (end - start > 1)
            g_string_append_printf(words, " (%u cells)", end - start);
        start = end;
    }
    if (start < region->len)
        g_string_append_printf(words, " and %u more", region->len - start);
    return g_string_free(words, FALSE);
}

typedef struct {
    Side preferred;
    TileGrid *merged, *conflicts;
} CellMerge;

static void merge_cell(int x, int y, const Cell *cells, void *context)
{
    CellMerge *merge = context;
    uint64_t values[] = {cells[SIDE_BASE], cells[SIDE_OURS], cells[SIDE_THEIRS]};
    Cell cell = cells[numbers_winner(values, merge->preferred)];
    if (cell != cells[SIDE_OURS])
        grid_set(merge->merged, x, y, cell);
    if (numbers_conflict(values))
        grid_set(merge->conflicts, x, y, 1);
}

static int compare_first_cells(const void *first, const void *second)
{
    return marks_compare_corners((*(GArray *const *)first)->data, (*(GArray *const *)second)->data);
}

TileGrid *grid_merge(Merger *merger, const Match *layer, const TileGrid *const grids[SIDES])
{
    TileGrid *merged = grids[SIDE_OURS] ? tile_grid_copy(grids[SIDE_OURS]) : tile_grid_create();
    CellMerge merge = {merger->request->preferred,
                       pool_keep(merger->pool, merged, (GDestroyNotify)tile_grid_free),
                       grid_create(merger->pool)};
    grid_visit(grids, SIDES, merge_cell, &merge);
    g_autoptr(GPtrArray) regions = marks_take_regions(merge.conflicts);
    for (guint i = 0; i < regions->len; i++)
        g_array_sort(regions->pdata[i], marks_compare_corners);
    g_ptr_array_sort(regions, compare_first_cells);
    for (guint i = 0; i < regions->len; i++) {
        Conflict *conflict = dispute_cells(merger, layer, marks_bounds(regions->pdata[i]));
        FOR_EACH_SIDE(side)
            conflict->values[side] = tiles_in_words(merger, layer, grids[side], regions->pdata[i]);
    }
    return merged;
}
