#include "scene/tile_edits.h"

const Tile *map_find_tile(const Map *map, const char *tileset, uint32_t id)
{
    const Tile *tile = NULL;
    for (guint i = 0; !tile && i < map->tilesets->len; i++) {
        Tileset *each = map->tilesets->pdata[i];
        tile = g_strcmp0(each->name, tileset) == 0 ? tileset_find(each, id) : NULL;
    }
    return tile;
}

/* The cast is safe: adding a tile to those in use leaves every existing cell as it was. */
static Cell cell_of(const Map *map, const Tile *tile)
{
    guint index = 0;
    if (g_ptr_array_find(map->tiles, tile, &index))
        return index;
    ((Map *)map)->is_altered = true;
    return map_use_tile((Map *)map, tile);
}

void layer_set_tile(Node *layer, int x, int y, const Tile *tile, Cell flips)
{
    g_assert(layer->kind == NODE_TILE_LAYER && layer->state.origin); /* a copy in play */
    if (!layer->state.own_tiles)
        layer->tile_layer.grid = layer->state.own_tiles = tile_grid_copy(layer->tile_layer.grid);
    Cell cell = tile ? cell_of(layer->tile_layer.map, tile) | flips : 0;
    tile_grid_set_row(layer->state.own_tiles, x, y, &cell, 1);
}

static void merge_cell(Node *fresh, const Node *played, int x, int y)
{
    Cell set = tile_grid_get(played->state.own_tiles, x, y);
    Cell old = tile_grid_get(played->state.origin->tile_layer.grid, x, y);
    if (set == old)
        return;
    const Map *map = fresh->tile_layer.map;
    Cell now = tile_grid_get(fresh->tile_layer.grid, x, y);
    const Tile *old_tile = map_tile(played->tile_layer.map, old);
    const Tile *new_tile = map_tile(map, now);
    bool is_unchanged = old_tile && new_tile
                            ? old_tile->id == new_tile->id && !((old ^ now) & CELL_FLAGS) &&
                                  g_strcmp0(old_tile->tileset->name, new_tile->tileset->name) == 0
                            : old_tile == new_tile;
    const Tile *tile = map_tile(played->tile_layer.map, set);
    if (is_unchanged && rect_contains(map->cells, (Rect){x, y, 1, 1}))
        layer_set_tile(fresh, x, y, tile ? map_find_tile(map, tile->tileset->name, tile->id) : NULL,
                       set & CELL_FLAGS);
}

void layer_merge_tiles(Node *fresh, const Node *played)
{
    g_autoptr(GArray) chunks =
        played->state.own_tiles ? tile_grid_chunks(played->state.own_tiles) : NULL;
    for (guint i = 0; chunks && i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        for (int y = chunk.y; y < chunk.y + chunk.height; y++)
            for (int x = chunk.x; x < chunk.x + chunk.width; x++)
                merge_cell(fresh, played, x, y);
    }
}
