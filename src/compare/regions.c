#include "compare/regions.h"

#include <string.h>

#include "compare/marks.h"

typedef struct {
    Pairing *pairing;
    const Item *before, *after;
    const TileGrid *old, *new; /* lined up; either may be NULL */
    Cell *agreed;         /* for each old tile, the new one that it was last found to be, or 0 */
    TileGrid *marks;      /* marks the cells that differ */
    bool has_one_palette; /* equal cells mean equal tiles, as in a layer that has not changed */
} GridDiff;

static const Cell *row_of(const TileGrid *grid, int x, int y)
{
    static const Cell blank[CHUNK_SIDE];
    const Cell *row = grid ? tile_grid_chunk_row(grid, x / CHUNK_SIDE, y) : NULL;
    return row ? row : blank;
}

static Cell cell_at(const TileGrid *grid, int x, int y)
{
    return grid ? tile_grid_get(grid, x, y) : 0;
}

static bool cells_agree(const GridDiff *diff, Cell old, Cell new)
{
    if (!old || !new)
        return old == new;
    if (diff->agreed[old] == new)
        return true;
    if (!facts_agree(diff->pairing, tile_of(diff->before, old), tile_of(diff->after, new)))
        return false;
    diff->agreed[old] = new;
    return true;
}

/* Goes through the chunks of one side. Those that both sides have are done with the older. */
static void mark_differences(const GridDiff *diff, const TileGrid *grid)
{
    g_autoptr(GArray) chunks = grid ? tile_grid_chunks(grid) : NULL;
    for (guint i = 0; chunks && i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        bool was_marked = grid != diff->old && diff->old &&
                          tile_grid_chunk_row(diff->old, chunk.x / CHUNK_SIDE, chunk.y);
        for (int y = chunk.y; !was_marked && y < chunk.y + CHUNK_SIDE; y++) {
            const Cell *old = row_of(diff->old, chunk.x, y);
            const Cell *new = row_of(diff->new, chunk.x, y);
            if (diff->has_one_palette && memcmp(old, new, CHUNK_SIDE * sizeof *old) == 0)
                continue;
            Cell marks[CHUNK_SIDE];
            Cell any = 0;
            for (int x = 0; x < CHUNK_SIDE; x++)
                any |= marks[x] = !cells_agree(diff, old[x], new[x]);
            if (any)
                tile_grid_set_row(diff->marks, chunk.x, y, marks, CHUNK_SIDE);
        }
    }
}

/* A new grid, without the tiles that fall outside `bounds`. */
static TileGrid *shift_grid(const TileGrid *grid, CellPosition shift, Rect bounds,
                            size_t *cut_count)
{
    TileGrid *shifted = tile_grid_create();
    g_autoptr(GArray) chunks = tile_grid_chunks(grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        for (int y = chunk.y; y < chunk.y + CHUNK_SIDE; y++) {
            const Cell *row = row_of(grid, chunk.x, y);
            Rect whole = {chunk.x + shift.x, y + shift.y, CHUNK_SIDE, 1};
            Rect kept = rect_intersect(whole, bounds);
            int first = rect_is_empty(kept) ? CHUNK_SIDE : kept.x - whole.x;
            for (int x = 0; x < CHUNK_SIDE; x++)
                *cut_count += row[x] && (x < first || x >= first + kept.width);
            if (!rect_is_empty(kept))
                tile_grid_set_row(shifted, kept.x, kept.y, row + first, kept.width);
        }
    }
    return shifted;
}

int tile_change_compare(const void *first, const void *second)
{
    return compare_uint64(&(uint64_t){((const TileChange *)second)->count},
                          &(uint64_t){((const TileChange *)first)->count});
}

static GArray *count_tile_changes(const GridDiff *diff, const GArray *cells)
{
    g_autoptr(GArray) pairs = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), cells->len);
    for (guint i = 0; i < cells->len; i++) {
        ChangedCell cell = g_array_index(cells, ChangedCell, i);
        uint64_t pair = (uint64_t)cell.before << 32 | cell.after;
        g_array_append_val(pairs, pair);
    }
    g_array_sort(pairs, compare_uint64);
    GArray *tile_changes = g_array_new(FALSE, FALSE, sizeof(TileChange));
    for (guint i = 0; i < pairs->len; i++) {
        uint64_t pair = g_array_index(pairs, uint64_t, i);
        TileChange change = {tile_of(diff->before, (Cell)(pair >> 32)),
                             tile_of(diff->after, (Cell)pair)};
        if (i == 0 || pair != g_array_index(pairs, uint64_t, i - 1))
            g_array_append_val(tile_changes, change);
        g_array_index(tile_changes, TileChange, tile_changes->len - 1).count++;
    }
    g_array_sort(tile_changes, tile_change_compare);
    return tile_changes;
}

static Region region_of(const GridDiff *diff, const GArray *places, CellPosition shift)
{
    Region region = {marks_bounds(places), shift,
                     g_array_sized_new(FALSE, FALSE, sizeof(ChangedCell), places->len)};
    for (guint i = 0; i < places->len; i++) {
        Rect at = g_array_index(places, Rect, i);
        ChangedCell cell = {at.x, at.y, cell_at(diff->old, at.x, at.y),
                            cell_at(diff->new, at.x, at.y)};
        g_array_append_val(region.cells, cell);
    }
    region.tile_changes = count_tile_changes(diff, region.cells);
    return region;
}

static int top_down(const void *first, const void *second)
{
    return marks_compare_corners(&((const Region *)first)->bounds,
                                 &((const Region *)second)->bounds);
}

GArray *regions_between(Pairing *pairing, const Alignment *alignment, const Item *before,
                        const Item *after, size_t *cut_count)
{
    const TileGrid *old = before ? before->grid : NULL;
    CellPosition shift = alignment_shift_of(alignment, before ? before : after);
    TileGrid *shifted = NULL;
    if (old && (alignment_is_resized(alignment) || alignment_is_shifted(alignment)))
        old = shifted = shift_grid(
            old, shift, alignment_bounds_of(alignment, after && after->grid ? after : before),
            cut_count);
    g_autofree Cell *agreed = g_new0(Cell, old ? before->palette.len : 0);
    GridDiff diff = {pairing,           before, after, old, after ? after->grid : NULL, agreed,
                     tile_grid_create()};
    diff.has_one_palette = diff.old && diff.new && before->palette.len == after->palette.len;
    for (Cell cell = 1; diff.has_one_palette && cell < before->palette.len; cell++)
        diff.has_one_palette = cells_agree(&diff, cell, cell);
    mark_differences(&diff, diff.old);
    mark_differences(&diff, diff.new);
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_autoptr(GPtrArray) groups = marks_take_regions(diff.marks);
    for (guint i = 0; i < groups->len; i++) {
        Region region = region_of(&diff, groups->pdata[i], shift);
        g_array_append_val(regions, region);
    }
    tile_grid_free(diff.marks);
    g_clear_pointer(&shifted, tile_grid_free);
    g_array_sort(regions, top_down);
    return regions;
}

void region_release(Region *region)
{
    g_clear_pointer(&region->cells, g_array_unref);
    g_clear_pointer(&region->tile_changes, g_array_unref);
}
