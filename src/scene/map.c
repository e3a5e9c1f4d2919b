#include "scene/map.h"

/* How far that tile and all before it reach. Tiles are numbered as they come into use, so the large
 * art of objects and upper layers does not widen the search for the cells of the ground. */
typedef struct {
    Cell tile;
    Box reach;
} Overhang;

Map *map_create(void)
{
    Map *map = g_new0(Map, 1);
    map->tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)tileset_unref);
    map->listings = g_array_new(FALSE, FALSE, sizeof(TilesetListing));
    map->tiles = g_ptr_array_new();
    g_ptr_array_add(map->tiles, NULL);
    map->overhangs = g_array_new(FALSE, FALSE, sizeof(Overhang));
    return map;
}

void map_free(Map *map)
{
    g_ptr_array_unref(map->tiles);
    g_ptr_array_unref(map->tilesets);
    g_array_unref(map->listings);
    g_array_unref(map->overhangs);
    g_free(map);
}

static void extend_overhang(Box *most, const Map *map, const Tile *tile, Size art_size)
{
    if (art_size.width <= 0 || art_size.height <= 0)
        return;
    Box cell = projection_cell_box(&map->projection, 0, 0);
    /* Only a diagonal flip changes how far a tile reaches. */
    for (Cell flips = 0; flips <= CELL_FLIP_DIAGONAL; flips += CELL_FLIP_DIAGONAL) {
        Transform place = tileset_place(tile->tileset, art_size, tile_box(tile, cell), flips);
        Box drawn = transform_unit_bounds(&place);
        *most = (Box){greater(most->left, cell.left - drawn.left),
                      greater(most->top, cell.top - drawn.top),
                      greater(most->right, drawn.right - cell.right),
                      greater(most->bottom, drawn.bottom - cell.bottom)};
    }
}

Cell map_use_tile(Map *map, const Tile *tile)
{
    Box before = map_overhang(map, NULL);
    Box most = before;
    extend_overhang(&most, map, tile, tile->size);
    for (size_t i = 0; tile->animation && i < tile->animation->frames->len; i++) {
        Rect region = animation_frame(tile->animation, i)->art.region;
        extend_overhang(&most, map, tile, (Size){region.width, region.height});
    }
    if (most.left > before.left || most.top > before.top || most.right > before.right ||
        most.bottom > before.bottom)
        g_array_append_vals(map->overhangs, &(Overhang){map->tiles->len, most}, 1);
    g_ptr_array_add(map->tiles, (void *)tile);
    return map->tiles->len - 1;
}

Box map_overhang(const Map *map, const TileGrid *grid)
{
    Cell last = grid ? tile_grid_last_tile(grid) : G_MAXUINT32;
    guint end = 0; /* of those up to that tile */
    for (guint bound = map->overhangs->len; end < bound;) {
        guint middle = (end + bound) / 2;
        if (g_array_index(map->overhangs, Overhang, middle).tile <= last)
            end = middle + 1;
        else
            bound = middle;
    }
    return end > 0 ? g_array_index(map->overhangs, Overhang, end - 1).reach : (Box){0};
}

Box map_reach(const Map *map, const TileGrid *grid, Box box)
{
    Box overhang = map_overhang(map, grid);
    return (Box){box.left - overhang.right, box.top - overhang.bottom, box.right + overhang.left,
                 box.bottom + overhang.top};
}

Rect map_cells_reaching(const Map *map, Box box)
{
    return projection_cells_in(&map->projection, map_reach(map, NULL, box));
}
