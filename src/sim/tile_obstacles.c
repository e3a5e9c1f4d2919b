/* The cells of tile layers as obstacles. */
#include "scene/selector.h"
#include "scene/tile_traits.h"
#include "sim/obstacles.h"
#include "sim/tick_budget.h"

typedef struct {
    const Node *layer;
    const Name *names;
    Vicinity near;
    bool takes_all;
    Transform to_scene;
} TileSearch;

/* The tile as it collides, or NULL if the names do not stand for it. */
static const Tile *tile_at(const TileSearch *search, int x, int y)
{
    const Node *layer = search->layer;
    guint index = tile_grid_get(layer->tile_layer.grid, x, y) & ~CELL_FLAGS;
    if (!index || (!search->takes_all && !layer_tile_answers_to(layer, index, search->names)))
        return NULL;
    const Tile *shaped = layer_tile_traits(layer, index).shaped;
    return shaped ? shaped : map_tile(layer->tile_layer.map, index);
}

static bool is_whole(const TileSearch *search, const Tile *tile)
{
    return tile && (!tile->contours || search->near.takes_whole_cells);
}

static unsigned covered_sides(const TileSearch *search, const Tile *tile, int x, int y)
{
    unsigned sides = 0;
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        Vec way = direction_vector(side);
        const Tile *next = tile_at(search, x + (int)way.x, y + (int)way.y);
        sides |= (unsigned)(is_whole(search, next) && (tile->is_one_way || !next->is_one_way))
                 << side;
    }
    return sides;
}

static void add_tile(const TileSearch *search, int x, int y, GArray *found)
{
    const Tile *tile = tile_at(search, x, y);
    if (!tile)
        return;
    const Projection *projection = &search->layer->tile_layer.map->projection;
    Box box = projection_cell_box(projection, x, y);
    guint first = found->len;
    if (!is_whole(search, tile)) {
        Cell cell = tile_grid_get(search->layer->tile_layer.grid, x, y);
        Transform art = tileset_place(tile->tileset, tile->size, tile_box(tile, box), cell);
        obstacles_of_tile_contours(NULL, tile, transform_compose(&search->to_scene, &art),
                                   search->near, found);
    } else if (projection->orientation == ORIENTATION_ORTHOGONAL) {
        Obstacle whole = {shape_of_box(transform_box(&search->to_scene, box), false),
                          .covered_sides = covered_sides(search, tile, x, y)};
        g_array_append_val(found, whole);
    } else {
        Vec corners[PROJECTION_MOST_CORNERS];
        int count = projection_outline(projection, x, y, corners);
        corners_transform(corners, (size_t)count, &search->to_scene);
        obstacles_of_polygon(NULL, corners, (size_t)count, true, search->near, found);
    }
    if (tile->is_one_way)
        obstacles_make_one_way(found, first);
}

void obstacles_of_tiles(Sim *sim, const Name *names, Vicinity near, GArray *found)
{
    for (guint i = 0; names && i < sim->tile_layers->len; i++) {
        Node *layer = sim->tile_layers->pdata[i];
        if (layer->tile_traits &&
            layer->tile_traits->traits->len < layer->tile_layer.map->tiles->len)
            selectors_apply(sim->scene->selectors, layer); /* a driver has set a new kind of tile */
        TileSearch search = {layer, names, near, node_answers_to_any(layer, names),

                             node_scene_transform(layer)};
        Transform to_layer;
        if (layer->state.is_removed || !transform_invert(&search.to_scene, &to_layer))
            continue;
        Rect cells = rect_intersect(
            map_cells_reaching(layer->tile_layer.map, transform_box(&to_layer, near.box)),
            tile_grid_extent(layer->tile_layer.grid));
        if (!tick_budget_spend(sim, rect_is_empty(cells) ? 1 : (int64_t)cells.width * cells.height))
            return;
        for (int y = cells.y; y < cells.y + cells.height; y++)
            for (int x = cells.x; x < cells.x + cells.width; x++)
                add_tile(&search, x, y, found);
    }
}
