#include "reach/terrain.h"

#include "base/box_tree.h"
#include "sim/mover.h"
#include "sim/obstacles.h"

enum { TILES_OF_A_PATCH = 3 };

struct Terrain {
    Sim *sim;
    Node *walker;
    const GArray *goals;
    BoxTree *goal_tree;
    Grid grid;
    Vec margin;
    const Patch *latest; /* most often the next to be asked for too */
    Box latest_cell;
    Patch **patches; /* each NULL until it is needed */
    GArray *found, *nothing;
    bool has_odd_shapes;
};

Terrain *terrain_create(Sim *sim, Node *walker, const GArray *goals, Vec margin)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    for (guint i = 0; i < goals->len; i++)
        g_array_append_val(boxes, g_array_index(goals, Goal, i).box);
    Size tile = sim->scene->tile;
    Grid grid = grid_over(node_scene_bounds(sim->scene->level),
                          vec_scale((Vec){tile.width, tile.height}, TILES_OF_A_PATCH));
    Terrain terrain = {sim,
                       walker,
                       goals,
                       box_tree_create(boxes),
                       grid,
                       margin,
                       .patches = g_new0(Patch *, grid_count(&grid)),
                       g_array_new(FALSE, FALSE, sizeof(Obstacle)),
                       g_array_new(FALSE, FALSE, sizeof(Obstacle))};
    return g_memdup2(&terrain, sizeof terrain);
}

void terrain_free(Terrain *terrain)
{
    for (size_t i = 0; i < grid_count(&terrain->grid); i++) {
        Patch *patch = terrain->patches[i];
        if (!patch)
            continue;
        g_array_unref(patch->walls[WALLS_SOLID]);
        g_array_unref(patch->walls[WALLS_SOLID_AND_ONE_WAY]);
        g_array_unref(patch->hazards);
        g_array_unref(patch->goals);
        g_free(patch);
    }
    g_free(terrain->patches);
    box_tree_free(terrain->goal_tree);
    g_array_unref(terrain->found);
    g_array_unref(terrain->nothing);
    g_free(terrain);
}

static GArray *keep(const Terrain *terrain, const GArray *obstacles)
{
    return obstacles->len > 0 ? g_array_copy((GArray *)obstacles) : g_array_ref(terrain->nothing);
}

static const GArray *hazards_in_play(Terrain *terrain, Box box)
{
    obstacles_named(terrain->sim, terrain->walker, (Name[]){NAME_WALK_HAZARD, NULL},
                    (Vicinity){box, {INFINITY, INFINITY}}, g_array_set_size(terrain->found, 0));
    return terrain->found;
}

static bool is_multiple(double value, int unit)
{
    return floor_to_int(value / unit) * (double)unit == value;
}

static bool has_odd_shapes(const GArray *obstacles, Size tile)
{
    for (guint i = 0; i < obstacles->len; i++) {
        const Shape *shape = &g_array_index(obstacles, Obstacle, i).shape;
        Box box = shape_bounds(shape);
        if (shape->radius > 0 || !vec_is_zero(shape->slant) || !is_multiple(box.left, tile.width) ||
            !is_multiple(box.right, tile.width) || !is_multiple(box.top, tile.height) ||
            !is_multiple(box.bottom, tile.height))
            return true;
    }
    return false;
}

bool terrain_keeps_to_tiles(const Terrain *terrain)
{
    return !terrain->has_odd_shapes;
}

static Patch *read_patch(Terrain *terrain, Box box)
{
    Sim *sim = terrain->sim;
    Node *walker = terrain->walker;
    Vicinity from_outside = {box, {INFINITY, INFINITY}};
    Patch patch = {box, .goals = box_tree_find(terrain->goal_tree, box)};
    patch.hazards = keep(terrain, hazards_in_play(terrain, box));
    patch.walls[WALLS_SOLID] = keep(terrain, mover_walls(sim, walker, WALLS_SOLID, from_outside));
    bool has_feet = node_find_feet(walker) != NULL;
    const GArray *all = patch.walls[WALLS_SOLID_AND_ONE_WAY] =
        has_feet ? keep(terrain, mover_walls(sim, walker, WALLS_SOLID_AND_ONE_WAY, from_outside))
                 : g_array_ref(patch.walls[WALLS_SOLID]);
    patch.has_ladder =
        has_feet &&
        mover_walls(sim, walker, WALLS_LADDERS, (Vicinity){box, box_centre(box)})->len > 0;
    for (guint i = 0; i < all->len; i++) {
        const Obstacle *wall = &g_array_index(all, Obstacle, i);
        patch.has_one_way |= wall->is_one_way;
        patch.has_one_way_outline |=
            wall->is_one_way && (wall->shape.half.x == 0 || wall->shape.half.y == 0);
    }
    patch.has_odd_shapes =
        has_odd_shapes(all, sim->scene->tile) || has_odd_shapes(patch.hazards, sim->scene->tile);
    terrain->has_odd_shapes |= patch.has_odd_shapes;
    return g_memdup2(&patch, sizeof patch);
}

static void find_patch(Terrain *terrain, Vec point)
{
    int index = grid_index(&terrain->grid, point);
    terrain->latest_cell = grid_box(&terrain->grid, index);
    if (!terrain->patches[index])
        terrain->patches[index] =
            read_patch(terrain, box_widened(terrain->latest_cell, terrain->margin));
    terrain->latest = terrain->patches[index];
}

const Patch *terrain_at(Terrain *terrain, Vec point)
{
    const Box *cell = &terrain->latest_cell;
    if (!(point.x >= cell->left && point.x < cell->right && point.y >= cell->top &&
          point.y < cell->bottom))
        find_patch(terrain, point);
    return terrain->latest;
}

static bool covers(const Patch *patch, Box box)
{
    return box.left >= patch->box.left && box.right <= patch->box.right &&
           box.top >= patch->box.top && box.bottom <= patch->box.bottom;
}

/* One test for all four sides, since the processor cannot foresee any of them. */
static inline bool obstacle_meets(const Obstacle *obstacle, Box box)
{
    Box own = shape_bounds(&obstacle->shape);
    return greater(greater(own.left - box.right, box.left - own.right),
                   greater(own.top - box.bottom, box.top - own.bottom)) <= 0;
}

/* It keeps their order, which settles a tie between two hits. */
static const GArray *those_meeting(Terrain *terrain, const GArray *obstacles, Box box)
{
    GArray *found = NULL;
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (obstacle_meets(obstacle, box))
            found = g_array_append_vals(found ? found : g_array_set_size(terrain->found, 0),
                                        obstacle, 1);
    }
    return found ? found : terrain->nothing;
}

static const GArray *find_walls(const void *context, WallKind kind, Vicinity near)
{
    Terrain *terrain = (Terrain *)context;
    const Patch *patch = terrain_at(terrain, box_centre(near.box));
    if (!covers(patch, near.box) ||
        (kind == WALLS_LADDERS ? patch->has_ladder : patch->has_one_way_outline))
        return mover_walls(terrain->sim, terrain->walker, kind, near);
    return kind == WALLS_LADDERS
               ? terrain->nothing
               : those_meeting(terrain, patch->walls[kind],
                               box_widened(near.box, (Vec){SHAPE_SKIN, SHAPE_SKIN}));
}

Walls terrain_walls(Terrain *terrain)
{
    return (Walls){terrain, find_walls};
}

const GArray *terrain_hazards(Terrain *terrain, Box box)
{
    const Patch *patch = terrain_at(terrain, box_centre(box));
    return covers(patch, box) ? those_meeting(terrain, patch->hazards, box)
                              : hazards_in_play(terrain, box);
}

bool terrain_is_open_air(Terrain *terrain, Box box)
{
    const Patch *patch = terrain_at(terrain, box_centre(box));
    const GArray *walls = patch->walls[WALLS_SOLID_AND_ONE_WAY];
    for (guint i = 0; i < walls->len; i++)
        if (obstacle_meets(&g_array_index(walls, Obstacle, i), box))
            return false;
    return !patch->has_ladder && covers(patch, box);
}

bool terrain_is_clear(Terrain *terrain, Box box)
{
    const Patch *patch = terrain_at(terrain, box_centre(box));
    for (guint i = 0; i < patch->goals->len; i++)
        if (boxes_meet(
                box,
                g_array_index(terrain->goals, Goal, g_array_index(patch->goals, guint, i)).box))
            return false;
    return covers(patch, box) && those_meeting(terrain, patch->walls[WALLS_SOLID], box)->len == 0 &&
           those_meeting(terrain, patch->hazards, box)->len == 0;
}
