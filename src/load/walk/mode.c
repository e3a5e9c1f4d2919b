/* Guesses whether a level is seen from the side. No one clue decides it, so they are added up. */
#include "load/walk/analysis.h"

enum { SAMPLES_A_SIDE = 48, ENOUGH = 3 };

typedef struct {
    bool has_parallax, has_platforms, has_gravity;
    GPtrArray *art; /* the visible tile layers */
} Clues;

static void collect_clues(Node *node, void *context)
{
    Clues *clues = context;
    clues->has_parallax |= node->parallax.x != 1;
    clues->has_platforms |= words_include(node->id, "platform, slope") ||
                            words_include(node->class_name, "platform, slope");
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        clues->has_gravity |=
            words_include(g_array_index(node->properties, Property, i).name, "gravity, body type");
    if (node->kind == NODE_TILE_LAYER && node_is_shown(node))
        g_ptr_array_add(clues->art, node);
}

static const Node *map_of(const Node *node)
{
    return node->kind == NODE_MAP ? node : map_of(node->parent);
}

static Cell cell_at(const Node *layer, Vec point)
{
    Size cell = layer->tile_layer.map->projection.cell;
    return tile_grid_get(layer->tile_layer.grid, floor_to_int(point.x / cell.width),
                         floor_to_int(point.y / cell.height));
}

static bool has_art_at(const Clues *clues, Vec point)
{
    for (guint i = 0; i < clues->art->len; i++)
        if (cell_at(clues->art->pdata[i], point))
            return true;
    return false;
}

/* The share of a band of the map that tiles cover. `from` and `to` are fractions of its height. */
static double coverage_of(const Clues *clues, const Map *map, double from, double to)
{
    Transform place = transform_onto_box(projection_bounds(&map->projection, map->cells));
    int covered = 0;
    for (int row = 0; row < SAMPLES_A_SIDE; row++)
        for (int column = 0; column < SAMPLES_A_SIDE; column++)
            covered += has_art_at(
                clues,
                transform_point(&place, (Vec){(column + 0.5) / SAMPLES_A_SIDE,
                                              from + (to - from) * (row + 0.5) / SAMPLES_A_SIDE}));
    return covered / (double)(SAMPLES_A_SIDE * SAMPLES_A_SIDE);
}

typedef struct {
    const GArray *obstacles;
    int count, standing;
} ObjectCount;

static bool is_wall_at(const GArray *obstacles, const Node *map, Vec point)
{
    for (guint i = 0; i < obstacles->len; i++) {
        const FoundWall *obstacle = &g_array_index(obstacles, FoundWall, i);
        const Node *layer = obstacle->node;
        if (layer->kind == NODE_TILE_LAYER && obstacle->match.role == ROLE_WALL &&
            map_of(layer) == map && (cell_at(layer, point) & ~CELL_FLAGS) == obstacle->tile)
            return true;
    }
    return false;
}

static void count_standing(Node *node, void *context)
{
    enum { MOST_COUNTED = 100 };
    ObjectCount *objects = context;
    if (!node_is_object(node) || node->now.height == 0 || objects->count == MOST_COUNTED)
        return;
    const Node *map = map_of(node);
    Transform place = node_transform(node);
    Box box = transform_box(&place, node_own_bounds(node));
    if (box.bottom - box.top > 3 * map->map->projection.cell.height ||
        is_wall_at(objects->obstacles, map, box_centre(box)))
        return;
    objects->count++;
    objects->standing +=
        is_wall_at(objects->obstacles, map, (Vec){box_centre(box).x, box.bottom + 1});
}

static bool objects_stand_on_walls(Node *level, const GArray *obstacles)
{
    ObjectCount objects = {obstacles};
    node_visit(level, count_standing, &objects);
    return objects.standing >= 4 && objects.standing * 2 >= objects.count;
}

static int score_of_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return words_include(name, "top down, topdown, rpg")                 ? -2 * ENOUGH
           : words_include(name, "platform*, sidescroll*, side scroll*") ? ENOUGH
                                                                         : 0;
}

WalkMode guess_mode(const Level *level, const GArray *obstacles)
{
    Node *first = level->maps->len > 0 ? level->maps->pdata[0] : level->node;
    if (first->map->projection.orientation != ORIENTATION_ORTHOGONAL)
        return WALK_TOP_DOWN;
    g_autoptr(GPtrArray) art = g_ptr_array_new();
    Clues clues = {.art = art};
    node_visit(first, collect_clues, &clues);
    bool has_climbing = false;
    for (guint i = 0; i < obstacles->len; i++) {
        Role role = g_array_index(obstacles, FoundWall, i).match.role;
        has_climbing |= role == ROLE_LADDER || role == ROLE_PLATFORM;
    }
    /* From above there is floor everywhere. From the side, there is sky over the ground. */
    double top = coverage_of(&clues, first->map, 0, 0.3);
    double bottom = coverage_of(&clues, first->map, 0.7, 1);
    bool has_sky = top < 0.5 && bottom > top + 0.15;
    bool has_floor = coverage_of(&clues, first->map, 0, 1) > 0.98;
    int score = score_of_name(level->node->place.file) + 3 * has_climbing + 3 * has_sky +
                3 * clues.has_platforms + 3 * clues.has_gravity +
                3 * objects_stand_on_walls(level->node, obstacles) + 2 * clues.has_parallax +
                (has_floor ? 0 : 1);
    return score >= ENOUGH ? WALK_PLATFORM : WALK_TOP_DOWN;
}
