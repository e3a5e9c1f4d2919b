#include "check/wall_sketch.h"

#include "project/layer_tally.h"
#include "project/walk/likely_walls.h"
#include "reach/grid.h"

struct WallSketch {
    Plan plan; /* without its map, which does not last */
    Size cell;
    GHashTable *objects; /* the set of the texts that name an object that may be in a wall */
};

typedef struct {
    const Scene *scene;
    const WallSketch *sketch;
} Sketching;

static bool is_in_door(const Scene *scene, Vec point)
{
    for (guint i = 0; i < scene->links->len; i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        if (link->has_box && !link->is_edge &&
            boxes_meet(link->box, (Box){point.x, point.y, point.x, point.y}))
            return true;
    }
    return false;
}

/* Doors are often drawn in a wall, and a game then steps the hero out. So at a door, free ground
 * beside it will do. A point gets a small margin, since it may lie right on the ground. */
Box arrival_area(const Scene *scene, Box place)
{
    Vec tile = {scene->tile.width, scene->tile.height};
    Vec margin = {place.right > place.left ? 0 : tile.x / 4,
                  place.bottom > place.top ? 0 : tile.y / 4};
    return box_widened(place, is_in_door(scene, box_centre(place)) ? tile : margin);
}

/* The plan of a large map leaves out some of it. */
static bool may_block_cell(const WallSketch *sketch, int column, int row)
{
    return !rect_contains(sketch->plan.cells, (Rect){column, row, 1, 1}) ||
           plan_at(&sketch->plan, column, row) & PLAN_WALL;
}

static bool may_block_point(const WallSketch *sketch, Vec point)
{
    return may_block_cell(sketch, floor_to_int(point.x / sketch->cell.width),
                          floor_to_int(point.y / sketch->cell.height));
}

/* Whether walls may cover the middle of the box, and the middle of each side. */
static bool may_cover(const WallSketch *sketch, Box box)
{
    Vec middle = box_centre(box);
    const Vec points[] = {middle,
                          {box.left, middle.y},
                          {box.right, middle.y},
                          {middle.x, box.top},
                          {middle.x, box.bottom}};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        if (!may_block_point(sketch, points[i]))
            return false;
    return true;
}

static void note_object(Node *node, void *context)
{
    const Sketching *sketching = context;
    if (node_is_object(node) &&
        may_block_point(sketching->sketch, box_centre(node_scene_bounds(node))) &&
        may_cover(
            sketching->sketch,
            box_widened(arrival_area(sketching->scene, node_scene_bounds(node)), (Vec){-1, -1})))
        node_list_object_names(node, sketching->sketch->objects);
}

WallSketch *wall_sketch_create(const Loader *loader)
{
    Node *map = loader->scene->level;
    if (!scene_is_tiled_map(loader->scene) || likely_walls_source(loader) == WALLS_OF_MAP ||
        map->map->projection.orientation != ORIENTATION_ORTHOGONAL)
        return NULL;
    g_autoptr(GArray) walls = likely_walls_list(loader, EVIDENCE_WALL_LAYER);
    WallSketch sketch = {plan_of_map(map, walls, EVIDENCE_NONE), map->map->projection.cell,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    sketch.plan.map = NULL;
    node_visit(map, note_object, &(Sketching){loader->scene, &sketch});
    return g_memdup2(&sketch, sizeof sketch);
}

void wall_sketch_free(WallSketch *sketch)
{
    plan_release(&sketch->plan);
    g_hash_table_unref(sketch->objects);
    g_free(sketch);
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
