#include "compare/regions.h"

typedef struct {
    Pairing *pairing;
    const Item *before, *after;
    TileGrid *pending; /* marks the cells that differ and are in no region yet */
} GridDiff;

static const Cell *row_of(const Item *item, int x, int y)
{
    static const Cell blank[CHUNK_SIDE];
    const Cell *row =
        item && item->grid ? tile_grid_chunk_row(item->grid, x / CHUNK_SIDE, y) : NULL;
    return row ? row : blank;
}

static Cell cell_at(const Item *item, CellPosition position)
{
    return item && item->grid ? tile_grid_get(item->grid, position.x, position.y) : 0;
}

static const Fact *tile_of(const Item *item, Cell cell)
{
    return cell ? &g_array_index(item->palette, Fact, cell) : NULL;
}

static bool cells_agree(const GridDiff *diff, Cell old, Cell new)
{
    if (!old || !new)
        return old == new;
    return facts_agree(diff->pairing, tile_of(diff->before, old), tile_of(diff->after, new));
}

/* Goes through the chunks of one side. Those that both sides have are done with the older. */
static void mark_differences(const GridDiff *diff, const Item *item)
{
    if (!item || !item->grid)
        return;
    g_autoptr(GArray) chunks = tile_grid_chunks(item->grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        bool was_marked = item == diff->after && diff->before && diff->before->grid &&
                          tile_grid_chunk_row(diff->before->grid, chunk.x / CHUNK_SIDE, chunk.y);
        for (int y = chunk.y; !was_marked && y < chunk.y + CHUNK_SIDE; y++) {
            const Cell *old = row_of(diff->before, chunk.x, y);
            const Cell *new = row_of(diff->after, chunk.x, y);
            Cell marks[CHUNK_SIDE];
            for (int x = 0; x < CHUNK_SIDE; x++)
                marks[x] = !cells_agree(diff, old[x], new[x]);
            tile_grid_set_row(diff->pending, chunk.x, y, marks, CHUNK_SIDE);
        }
    }
}

static void claim(const GridDiff *diff, Region *region, CellPosition position)
{
    if (!tile_grid_get(diff->pending, position.x, position.y))
        return;
    tile_grid_set_row(diff->pending, position.x, position.y, (Cell[]){0}, 1);
    g_array_append_val(region->positions, position);
    region->bounds = rect_union(region->bounds, (Rect){position.x, position.y, 1, 1});
}

static int commonest_first(const void *first, const void *second)
{
    return compare_uint64(&(uint64_t){((const TileChange *)second)->count},
                          &(uint64_t){((const TileChange *)first)->count});
}

static GArray *count_tile_changes(const GridDiff *diff, const GArray *positions)
{
    g_autoptr(GArray) pairs = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), positions->len);
    for (guint i = 0; i < positions->len; i++) {
        CellPosition position = g_array_index(positions, CellPosition, i);
        uint64_t pair =
            (uint64_t)cell_at(diff->before, position) << 32 | cell_at(diff->after, position);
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
    g_array_sort(tile_changes, commonest_first);
    return tile_changes;
}

static Region flood(const GridDiff *diff, CellPosition start)
{
    Region region = {.positions = g_array_new(FALSE, FALSE, sizeof(CellPosition))};
    claim(diff, &region, start);
    for (guint i = 0; i < region.positions->len; i++) {
        CellPosition at = g_array_index(region.positions, CellPosition, i);
        for (int y = at.y - 1; y <= at.y + 1; y++)
            for (int x = at.x - 1; x <= at.x + 1; x++)
                claim(diff, &region, (CellPosition){x, y});
    }
    region.tile_changes = count_tile_changes(diff, region.positions);
    return region;
}

static int top_down(const void *first, const void *second)
{
    Rect a = ((const Region *)first)->bounds;
    Rect b = ((const Region *)second)->bounds;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

GArray *regions_between(Pairing *pairing, const Item *before, const Item *after)
{
    GridDiff diff = {pairing, before, after, tile_grid_create()};
    mark_differences(&diff, before);
    mark_differences(&diff, after);
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_autoptr(GArray) chunks = tile_grid_chunks(diff.pending);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *marks = tile_grid_chunk_row(diff.pending, chunk.x / CHUNK_SIDE, chunk.y);
        for (int at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            if (!marks[at])
                continue;
            Region region =
                flood(&diff, (CellPosition){chunk.x + at % CHUNK_SIDE, chunk.y + at / CHUNK_SIDE});
            g_array_append_val(regions, region);
        }
    }
    tile_grid_free(diff.pending);
    g_array_sort(regions, top_down);
    return regions;
}

void region_release(Region *region)
{
    g_clear_pointer(&region->positions, g_array_unref);
    g_clear_pointer(&region->tile_changes, g_array_unref);
}
