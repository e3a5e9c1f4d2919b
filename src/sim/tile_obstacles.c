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

/* Most cells are empty, so it looks each chunk up once, and not each cell. */
static void add_row(const TileSearch *search, int left, int right, int y, GArray *found)
{
    for (int x = left; x < right;) {
        int chunk = floor_divide(x, CHUNK_SIDE);
        const Cell *row = tile_grid_chunk_row(search->layer->tile_layer.grid, chunk, y);
        for (int end = MIN(right, (chunk + 1) * CHUNK_SIDE); x < end; x++)
            if (row && row[x - chunk * CHUNK_SIDE])
                add_tile(search, x, y, found);
    }
}

/* Which of the first 64 tile layers have a kind of tile that answers to a name. */
typedef struct {
    uint64_t layers;
    uint64_t version; /* a hash of the layers, and of the numbers of selectors and tiles */
} LayerSet;

static uint64_t layers_with_tile(Sim *sim, Name name, uint64_t version)
{
    LayerSet *set = g_hash_table_lookup(sim->layers_by_tile_name, name);
    if (set && set->version == version)
        return set->layers;
    set = g_memdup2(&(LayerSet){0, version}, sizeof *set);
    g_hash_table_insert(sim->layers_by_tile_name, (void *)name, set);
    for (guint i = 0; i < MIN(sim->tile_layers->len, 64); i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        guint count = layer->tile_layer.map->tiles->len;
        for (guint index = 1; index < count && !(set->layers >> i & 1); index++)
            set->layers |= (uint64_t)layer_tile_answers_to(layer, index, (Name[]){name, NULL}) << i;
    }
    return set->layers;
}

/* Most layers are only art, and are passed over without a look at their cells. */
static uint64_t layers_to_search(Sim *sim, const Name *names)
{
    uint64_t version = sim->scene->selectors->len;
    for (guint i = 0; i < sim->tile_layers->len; i++) {
        Node *layer = sim->tile_layers->pdata[i];
        if (layer->tile_traits &&
            layer->tile_traits->traits->len < layer->tile_layer.map->tiles->len)
            selectors_apply(sim->scene->selectors, layer); /* a driver has set a new kind of tile */
        version =
            (version * 1000003 + layer->state.serial) * 1000003 + layer->tile_layer.map->tiles->len;
    }
    uint64_t layers = 0;
    for (; *names; names++)
        layers |= layers_with_tile(sim, *names, version);
    return layers;
}

void obstacles_of_tiles(Sim *sim, const Name *names, Vicinity near, GArray *found)
{
    if (!names || sim->tile_layers->len == 0)
        return;
    uint64_t layers = layers_to_search(sim, names);
    for (guint i = 0; i < sim->tile_layers->len; i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        bool takes_all = node_answers_to_any(layer, names);
        if (!takes_all && i < 64 && !(layers >> i & 1)) {
            tick_budget_spend(sim, 1);
            continue;
        }
        TileSearch search = {layer, names, near, takes_all, node_scene_transform(layer)};
        Transform to_layer;
        if (layer->state.is_removed || !transform_invert(&search.to_scene, &to_layer))
            continue;
        Rect cells = rect_intersect(
            map_cells_reaching(layer->tile_layer.map, transform_box(&to_layer, near.box)),
            tile_grid_extent(layer->tile_layer.grid));
        if (!tick_budget_spend(sim, rect_is_empty(cells) ? 1 : (int64_t)cells.width * cells.height))
            return;
        for (int y = cells.y; y < cells.y + cells.height; y++)
            add_row(&search, cells.x, cells.x + cells.width, y, found);
    }
}
