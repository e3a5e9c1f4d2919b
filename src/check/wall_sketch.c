#include "check/wall_sketch.h"

#include "project/layer_tally.h"
#include "project/walk/likely_walls.h"
#include "reach/grid.h"
#include "reach/wall_cover.h"

struct WallSketch {
    const char *level;
    Plan plan; /* without its map, which does not last */
    Size cell;
    Rect cells; /* all of the map's */
    bool may_have_walls_outside;
    GHashTable *objects; /* the set of the texts that name an object that may be in a wall */
};

typedef struct {
    const Scene *scene;
    const WallSketch *sketch;
    Vec origin; /* of its map, in the scene's pixels */
} Sketching;

static bool is_in_door(const Scene *scene, const char *level, Vec point)
{
    for (guint i = 0; i < scene->links->len; i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        if (link->has_box && !link->is_edge && (!level || g_strcmp0(link->level, level) == 0) &&
            boxes_meet(link->box, (Box){point.x, point.y, point.x, point.y}))
            return true;
    }
    return false;
}

/* Doors are often drawn in a wall, and a game then steps the hero out. So at a door, free ground
 * beside it will do. A point gets a small margin, since it may lie right on the ground. */
Box arrival_area(const Scene *scene, const char *level, Box place)
{
    Vec tile = {scene->tile.width, scene->tile.height};
    Vec margin = {place.right > place.left ? 0 : tile.x / 4,
                  place.bottom > place.top ? 0 : tile.y / 4};
    return box_widened(place, is_in_door(scene, level, box_centre(place)) ? tile : margin);
}

/* The plan of a large map leaves out some of it. */
static bool may_block_cell(const WallSketch *sketch, int column, int row)
{
    Rect cell = {column, row, 1, 1};
    if (rect_contains(sketch->plan.cells, cell))
        return plan_at(&sketch->plan, column, row) & PLAN_WALL;
    return sketch->may_have_walls_outside || rect_contains(sketch->cells, cell);
}

static bool may_block_point(const WallSketch *sketch, Vec point)
{
    return may_block_cell(sketch, floor_to_int(point.x / sketch->cell.width),
                          floor_to_int(point.y / sketch->cell.height));
}

static bool may_block_in_scene(void *context, Vec point)
{
    const Sketching *sketching = context;
    return may_block_point(sketching->sketch, vec_subtract(point, sketching->origin));
}

static void note_object(Node *node, void *context)
{
    const Sketching *sketching = context;
    if (!node_is_object(node))
        return;
    Box box = node_scene_bounds(node);
    if (!may_block_in_scene(context, box_centre(box)))
        return;
    Box area = arrival_area(sketching->scene, sketching->sketch->level, box);
    if (holds_all_over(area, sketching->scene->tile, may_block_in_scene, context))
        node_list_object_names(node, sketching->sketch->objects);
}

/* Such as an object that sticks out, or the tiles of a layer with an offset. */
static bool any_sticks_out(const GArray *walls, const Node *map)
{
    Transform to_scene = node_scene_transform(map);
    Box ground =
        transform_box(&to_scene, projection_bounds(&map->map->projection, map->map->cells));
    for (guint i = 0; i < walls->len; i++) {
        const Thing *wall = &g_array_index(walls, Thing, i);
        Box box = node_scene_bounds(wall->object ? wall->object : wall->layer);
        if (box.left < ground.left || box.top < ground.top || box.right > ground.right ||
            box.bottom > ground.bottom)
            return true;
    }
    return false;
}

static WallSketch *wall_sketch_create(const Loader *loader, Node *map, const char *level)
{
    g_autoptr(GArray) walls = likely_walls_list(loader, map, EVIDENCE_WALL_LAYER);
    bool has_neighbours = level != NULL;
    WallSketch sketch = {level,
                         plan_of_map(map, walls, EVIDENCE_NONE),
                         map->map->projection.cell,
                         map->map->cells,
                         has_neighbours || any_sticks_out(walls, map),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    sketch.plan.map = NULL;
    node_visit(map, note_object,
               &(Sketching){loader->scene, &sketch, node_scene_transform(map).origin});
    return g_memdup2(&sketch, sizeof sketch);
}

static void wall_sketch_free(void *data)
{
    WallSketch *sketch = data;
    plan_release(&sketch->plan);
    g_hash_table_unref(sketch->objects);
    g_free(sketch);
}

GPtrArray *wall_sketches_create(const Loader *loader)
{
    GPtrArray *sketches = g_ptr_array_new_with_free_func(wall_sketch_free);
    bool is_tiled_map = scene_is_tiled_map(loader->scene);
    g_autoptr(GPtrArray) maps = node_list_maps(loader->scene->level);
    for (guint i = 0; i < maps->len; i++) {
        Node *map = maps->pdata[i];
        const char *level = map->map->neighbours ? g_intern_string(map->id) : NULL;
        if ((is_tiled_map || level) && likely_walls_source(loader, map) != WALLS_OF_MAP &&
            map->map->projection.orientation == ORIENTATION_ORTHOGONAL)
            g_ptr_array_add(sketches, wall_sketch_create(loader, map, level));
    }
    return sketches;
}

const char *wall_sketch_level(const WallSketch *sketch)
{
    return sketch->level;
}

bool wall_sketch_may_block(const WallSketch *sketch, const Entrance *entrance)
{
    if (!entrance->at)
        return may_block_point(sketch, entrance->point);
    int column = 0;
    int row = 0;
    return g_hash_table_contains(sketch->objects, entrance->at) ||
           (text_to_cell(entrance->at, &column, &row) && may_block_cell(sketch, column, row));
}
