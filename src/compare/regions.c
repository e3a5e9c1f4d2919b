#include "compare/regions.h"

typedef struct {
    Pairing *pairing;
    const Item *before, *after;
    TileGrid *pending; /* marks the cells that differ and are in no region yet */
} Survey;

static const Cell *row_of(const Item *item, int x, int y)
{
    static const Cell blank[CHUNK_SIDE];
    const Cell *row =
        item && item->grid ? tile_grid_chunk_row(item->grid, x / CHUNK_SIDE, y) : NULL;
    return row ? row : blank;
}

static Cell cell_at(const Item *item, Spot spot)
{
    return item && item->grid ? tile_grid_get(item->grid, spot.x, spot.y) : 0;
}

static const Fact *tile_of(const Item *item, Cell cell)
{
    return cell ? &g_array_index(item->palette, Fact, cell) : NULL;
}

static bool cells_agree(const Survey *survey, Cell old, Cell new)
{
    if (!old || !new)
        return old == new;
    return facts_agree(survey->pairing, tile_of(survey->before, old), tile_of(survey->after, new));
}

static void mark_differences(const Survey *survey, const Item *item)
{
    if (!item || !item->grid)
        return;
    g_autoptr(GArray) chunks = tile_grid_chunks(item->grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        bool is_done = item == survey->after && survey->before && survey->before->grid &&
                       tile_grid_chunk_row(survey->before->grid, chunk.x / CHUNK_SIDE, chunk.y);
        for (int y = chunk.y; !is_done && y < chunk.y + CHUNK_SIDE; y++) {
            const Cell *old = row_of(survey->before, chunk.x, y);
            const Cell *new = row_of(survey->after, chunk.x, y);
            Cell marks[CHUNK_SIDE];
            for (int x = 0; x < CHUNK_SIDE; x++)
                marks[x] = !cells_agree(survey, old[x], new[x]);
            tile_grid_set_row(survey->pending, chunk.x, y, marks, CHUNK_SIDE);
        }
    }
}

static void claim(const Survey *survey, Region *region, Spot spot)
{
    if (!tile_grid_get(survey->pending, spot.x, spot.y))
        return;
    tile_grid_set_row(survey->pending, spot.x, spot.y, (Cell[]){0}, 1);
    g_array_append_val(region->spots, spot);
    region->bounds = rect_union(region->bounds, (Rect){spot.x, spot.y, 1, 1});
}

static int commonest_first(const void *first, const void *second)
{
    return compare_uint64(&(uint64_t){((const Swap *)second)->count},
                          &(uint64_t){((const Swap *)first)->count});
}

static GArray *count_swaps(const Survey *survey, const GArray *spots)
{
    g_autoptr(GArray) pairs = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), spots->len);
    for (guint i = 0; i < spots->len; i++) {
        Spot spot = g_array_index(spots, Spot, i);
        uint64_t pair =
            (uint64_t)cell_at(survey->before, spot) << 32 | cell_at(survey->after, spot);
        g_array_append_val(pairs, pair);
    }
    g_array_sort(pairs, compare_uint64);
    GArray *swaps = g_array_new(FALSE, FALSE, sizeof(Swap));
    for (guint i = 0; i < pairs->len; i++) {
        uint64_t pair = g_array_index(pairs, uint64_t, i);
        Swap swap = {tile_of(survey->before, (Cell)(pair >> 32)),
                     tile_of(survey->after, (Cell)pair)};
        if (i == 0 || pair != g_array_index(pairs, uint64_t, i - 1))
            g_array_append_val(swaps, swap);
        g_array_index(swaps, Swap, swaps->len - 1).count++;
    }
    g_array_sort(swaps, commonest_first);
    return swaps;
}

static Region flood(const Survey *survey, Spot start)
{
    Region region = {.spots = g_array_new(FALSE, FALSE, sizeof(Spot))};
    claim(survey, &region, start);
    g_assert(region.spots->len == 1);
    for (guint i = 0; i < region.spots->len; i++) {
        Spot at = g_array_index(region.spots, Spot, i);
        for (int y = at.y - 1; y <= at.y + 1; y++)
            for (int x = at.x - 1; x <= at.x + 1; x++)
                claim(survey, &region, (Spot){x, y});
    }
    region.swaps = count_swaps(survey, region.spots);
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
    Survey survey = {pairing, before, after, tile_grid_create()};
    mark_differences(&survey, before);
    mark_differences(&survey, after);
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_autoptr(GArray) chunks = tile_grid_chunks(survey.pending);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *marks = tile_grid_chunk_row(survey.pending, chunk.x / CHUNK_SIDE, chunk.y);
        for (int at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            if (!marks[at])
                continue;
            Region region =
                flood(&survey, (Spot){chunk.x + at % CHUNK_SIDE, chunk.y + at / CHUNK_SIDE});
            g_array_append_val(regions, region);
        }
    }
    tile_grid_free(survey.pending);
    g_array_sort(regions, top_down);
    return regions;
}

void region_release(Region *region)
{
    g_clear_pointer(&region->spots, g_array_unref);
    g_clear_pointer(&region->swaps, g_array_unref);
}
