/* "Everything but this floor blocks", as a hidden layer of walls. */
#include <string.h>

#include "project/walk/level.h"
#include "scene/selector.h"

typedef struct {
    const Node *map;
    Rect cells;
    const Name *floor;
    uint8_t *is_floor; /* for each cell */
} Floor;

static void mark_tiles(const Floor *floor, const Node *layer)
{
    const Map *map = layer->tile_layer.map;
    g_autofree uint8_t *of_tile = g_new0(uint8_t, map->tiles->len);
    layer_flag_tiles(layer, floor->floor, true, of_tile);
    tile_grid_flag_cells(layer->tile_layer.grid, map->projection.cell, floor->cells,
                         floor->map->map->projection.cell, of_tile, floor->is_floor);
}

/* Whether a point, in the node's own pixels, is in its polygon, or else in its box. */
static bool covers(const Node *object, Vec point)
{
    Box box = node_own_bounds(object);
    if (point.x < box.left || point.x > box.right || point.y < box.top || point.y > box.bottom)
        return false;
    bool is_inside = !object->points;
    for (guint i = 0; object->points && i < object->points->len; i++) {
        Vec a = g_array_index(object->points, Vec, i);
        Vec b = g_array_index(object->points, Vec, (i + 1) % object->points->len);
        is_inside ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return is_inside;
}

static void mark_object(const Floor *floor, const Node *object)
{
    const Map *map = floor->map->map;
    Transform of_map = node_scene_transform(floor->map);
    Transform of_object = node_scene_transform(object);
    Transform to_map;
    Transform to_object;
    if (!transform_invert(&of_map, &to_map) || !transform_invert(&of_object, &to_object))
        return;
    Rect near = rect_intersect(
        map_cells_reaching(map, transform_box(&to_map, node_scene_bounds(object))), floor->cells);
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            Vec middle =
                transform_point(&of_map, box_centre(projection_cell_box(&map->projection, x, y)));
            floor->is_floor[(size_t)(y - floor->cells.y) * (size_t)floor->cells.width +
                            (size_t)(x - floor->cells.x)] |=
                covers(object, transform_point(&to_object, middle));
        }
    }
}

static void mark(Node *node, void *context)
{
    const Floor *floor = context;
    if (node->kind == NODE_TILE_LAYER)
        mark_tiles(floor, node);
    else if (node_is_object(node) && node_collides_as(node, floor->floor))
        mark_object(floor, node);
}

/* A map like the given one, whose only tile fills a cell and has no art. */
static Map *map_of_walls(Scene *scene, const Map *like)
{
    Map *map = scene_own(scene, map_create(), (GDestroyNotify)map_free);
    map->projection = like->projection;
    map->cells = like->cells;
    map->bounds = like->bounds;
    Tileset *tileset = tileset_create();
    tileset->name = g_strdup("");
    g_ptr_array_add(map->tilesets, tileset);
    map_use_tile(map, tileset_define(tileset, 0, (Art){0}, like->projection.cell));
    return map;
}

void add_walls_round_floor(Loader *loader, Node *map, Name name)
{
    Rect cells = map->map->cells;
    if (!loader_count_cells(loader, map->place, "the floor", (Size){cells.width, cells.height}))
        return;
    g_autofree uint8_t *is_floor = g_new0(uint8_t, (size_t)cells.width * (size_t)cells.height + 1);
    node_visit(map, mark, &(Floor){map, cells, (Name[]){name, NULL}, is_floor});
    bool has_floor = memchr(is_floor, true, (size_t)cells.width * (size_t)cells.height) != NULL;
    Node *walls =
        has_floor ? loader_add_node(loader, map, NODE_TILE_LAYER, &(Element){.place = map->place})
                  : NULL;
    if (!walls)
        return;
    walls->now.visible = false;
    walls->tags = loader_join_names(loader, NULL, (Name[]){NAME_WALK_WALL, NULL});
    walls->tile_layer.map = map_of_walls(loader->scene, map->map);
    walls->tile_layer.grid =
        scene_own(loader->scene, tile_grid_create(), (GDestroyNotify)tile_grid_free);
    const uint8_t *next = is_floor;
    g_autofree Cell *row = g_new(Cell, (size_t)cells.width);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int i = 0; i < cells.width; i++)
            row[i] = !*next++;
        tile_grid_set_row(walls->tile_layer.grid, cells.x, y, row, cells.width);
    }
}
