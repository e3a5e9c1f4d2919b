#include "load/tiled/tile_ids.h"

/* Ids below this, which is nearly all, are looked up in an array. */
enum { DENSE_IDS = 1 << 20 };

typedef struct {
    uint32_t first_id;
    Tileset *tileset;
} Range;

struct TileIds {
    Map *map;
    GArray *ranges;
    bool is_sorted;
    GArray *dense; /* of Cell; 0 until the id is first met */
    GHashTable *sparse;

    Cell marker;
    size_t bad_count;
    uint32_t first_bad_id;
};

TileIds *tile_ids_create(Map *map)
{
    TileIds *ids = g_new0(TileIds, 1);
    ids->map = map;
    ids->ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    ids->dense = g_array_new(FALSE, TRUE, sizeof(Cell));
    ids->sparse = g_hash_table_new(NULL, NULL);
    return ids;
}

void tile_ids_free(TileIds *ids)
{
    g_array_unref(ids->ranges);
    g_array_unref(ids->dense);
    g_hash_table_unref(ids->sparse);
    g_free(ids);
}

void tile_ids_add(TileIds *ids, uint32_t first_id, Tileset *tileset)
{
    g_assert(first_id <= ~CELL_FLAGS); /* so that compare_ranges cannot overflow */
    Range range = {first_id, tileset};
    g_array_append_val(ids->ranges, range);
    ids->is_sorted = false;
}

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const Range *)a)->first_id - (int)((const Range *)b)->first_id;
}

/* The sort is stable, so of two tilesets with one first id the later wins. */
static const Range *range_of(TileIds *ids, uint32_t id)
{
    if (!ids->is_sorted)
        g_array_sort(ids->ranges, compare_ranges);
    ids->is_sorted = true;
    guint end = 0; /* of those that start at or before the id */
    for (guint bound = ids->ranges->len; end < bound;) {
        guint middle = (end + bound) / 2;
        if (g_array_index(ids->ranges, Range, middle).first_id <= id)
            end = middle + 1;
        else
            bound = middle;
    }
    return end ? &g_array_index(ids->ranges, Range, end - 1) : NULL;
}

static Cell marker_cell(TileIds *ids)
{
    if (!ids->marker) {
        Tileset *nowhere = tileset_create();
        g_ptr_array_add(ids->map->tilesets, nowhere);
        const Tile *tile = tileset_define(nowhere, 0, (Art){0}, ids->map->projection.cell);
        ids->marker = map_use_tile(ids->map, tile);
    }
    return ids->marker;
}

static Cell look_up(TileIds *ids, uint32_t id)
{
    Cell cell = GPOINTER_TO_UINT(g_hash_table_lookup(ids->sparse, GUINT_TO_POINTER(id)));
    if (cell)
        return cell;
    const Range *range = range_of(ids, id);
    const Tile *tile = range ? tileset_find(range->tileset, id - range->first_id) : NULL;
    if (!tile) {
        if (ids->bad_count++ == 0)
            ids->first_bad_id = id;
        return marker_cell(ids);
    }
    cell = map_use_tile(ids->map, tile);
    if (id >= DENSE_IDS) {
        g_hash_table_insert(ids->sparse, GUINT_TO_POINTER(id), GUINT_TO_POINTER(cell));
        return cell;
    }
    g_array_set_size(ids->dense, MAX(ids->dense->len, id + 1));
    g_array_index(ids->dense, Cell, id) = cell;
    return cell;
}

void tile_ids_resolve(TileIds *ids, uint32_t *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t id = cells[i] & ~CELL_FLAGS;
        Cell known = id < ids->dense->len ? g_array_index(ids->dense, Cell, id) : 0;
        if (!known && id)
            known = look_up(ids, id);
        cells[i] = known ? known | (cells[i] & CELL_FLAGS) : 0;
    }
}

void tile_ids_report(TileIds *ids, Faults *faults, Place place, const char *owner)
{
    if (ids->bad_count == 0)
        return;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s uses tile id %u, ", owner, ids->first_bad_id);
    const Range *range = range_of(ids, ids->first_bad_id);
    if (range)
        g_string_append_printf(message, "but tileset \"%s\", which starts at id %u, has no tile %u",
                               range->tileset->name, range->first_id,
                               ids->first_bad_id - range->first_id);
    else
        g_string_append(message, "which is in no tileset");
    if (ids->bad_count > 1)
        g_string_append_printf(message, " (%zu cells have no tile)", ids->bad_count);
    faults_error(faults, FAULT_MISSING_TILE, place, "%s", message->str);
    ids->bad_count = 0;
}
