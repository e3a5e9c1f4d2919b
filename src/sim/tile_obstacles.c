/* The cells of tile layers as obstacles. */
#include "sim/obstacles.h"
#include "sim/tick_budget.h"

typedef struct {
    const Node *layer;
    const Name *names;
    Vicinity near;
    bool takes_all, takes_solid;
    Transform to_scene;
} TileSearch;

static const Tile *tile_at(const TileSearch *search, int x, int y)
{
    Cell cell = tile_grid_get(search->layer->tile_layer.grid, x, y);
    const Tile *tile = cell ? map_tile(search->layer->tile_layer.map, cell) : NULL;
    const GPtrArray *roles = search->layer->tile_layer.roles;
    guint index = cell & ~CELL_FLAGS;
    Name role = roles && index < roles->len ? roles->pdata[index] : NULL;
    bool is_wanted = tile && (search->takes_all || (search->takes_solid && tile->is_solid) ||
                              names_contain(search->names, tile->class_name) ||
                              names_contain(search->names, role));
    return is_wanted ? tile : NULL;
}

static bool is_whole(const TileSearch *search, const Tile *tile)
{
    return tile && (!tile->contours || search->near.takes_whole_cells);
}

static unsigned covered_sides(const TileSearch *search, int x, int y)
{
    unsigned sides = 0;
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        Vec way = direction_vector(side);
        sides |= (unsigned)is_whole(search, tile_at(search, x + (int)way.x, y + (int)way.y))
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
    if (!is_whole(search, tile)) {
        Cell cell = tile_grid_get(search->layer->tile_layer.grid, x, y);
        Transform art = tileset_place(tile->tileset, tile->size, tile_box(tile, box), cell);
        obstacles_of_tile_contours(NULL, tile, transform_compose(&search->to_scene, &art),
                                   search->near, found);
    } else if (projection->orientation == ORIENTATION_ORTHOGONAL) {
        Obstacle whole = {shape_of_box(transform_box(&search->to_scene, box), false),
                          .covered_sides = covered_sides(search, x, y)};
        g_array_append_val(found, whole);
    } else {
        Vec corners[PROJECTION_MOST_CORNERS];
        int count = projection_outline(projection, x, y, corners);
        corners_transform(corners, (size_t)count, &search->to_scene);
        obstacles_of_polygon(NULL, corners, (size_t)count, true, search->near, found);
    }
}

void obstacles_of_tiles(Sim *sim, const Name *names, Vicinity near, GArray *found)
{
    for (guint i = 0; names && i < sim->tile_layers->len; i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        TileSearch search = {layer,
                             names,
                             near,
                             node_answers_to_any(layer, names),
                             names_contain(names, NAME_SOLID),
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
