#include "scene/map.h"

Map *map_create(void)
{
    Map *map = g_new0(Map, 1);
    map->tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)tileset_unref);
    map->listings = g_array_new(FALSE, FALSE, sizeof(TilesetListing));
    map->tiles = g_ptr_array_new();
    g_ptr_array_add(map->tiles, NULL);
    return map;
}

void map_free(Map *map)
{
    g_ptr_array_unref(map->tiles);
    g_ptr_array_unref(map->tilesets);
    g_array_unref(map->listings);
    g_free(map);
}

static void extend_overhang(Map *map, const Tile *tile, Size art_size)
{
    if (art_size.width <= 0 || art_size.height <= 0)
        return;
    Box cell = projection_cell_box(&map->projection, 0, 0);
    /* Only a diagonal flip changes how far a tile reaches. */
    for (Cell flips = 0; flips <= CELL_FLIP_DIAGONAL; flips += CELL_FLIP_DIAGONAL) {
        Transform place = tileset_place(tile->tileset, art_size, tile_box(tile, cell), flips);
        Box drawn = transform_unit_bounds(&place);
        Box *most = &map->overhang;
        *most = (Box){greater(most->left, cell.left - drawn.left),
                      greater(most->top, cell.top - drawn.top),
                      greater(most->right, drawn.right - cell.right),
                      greater(most->bottom, drawn.bottom - cell.bottom)};
    }
}

Cell map_use_tile(Map *map, const Tile *tile)
{
    extend_overhang(map, tile, tile->size);
    for (size_t i = 0; tile->animation && i < tile->animation->frames->len; i++) {
        Rect region = animation_frame(tile->animation, i)->art.region;
        extend_overhang(map, tile, (Size){region.width, region.height});
    }
    g_ptr_array_add(map->tiles, (void *)tile);
    return map->tiles->len - 1;
}

Box map_reach(const Map *map, Box box)
{
    return (Box){box.left - map->overhang.right, box.top - map->overhang.bottom,
                 box.right + map->overhang.left, box.bottom + map->overhang.top};
}

Rect map_cells_reaching(const Map *map, Box box)
{
    return projection_cells_in(&map->projection, map_reach(map, box));
}
