/* Whether a level is seen from the side. No one sign settles it, so they are added up. */
#include "load/walk/survey.h"

enum { SAMPLES_A_SIDE = 48, ENOUGH = 3 };

typedef struct {
    bool has_parallax, has_platforms, has_gravity;
    GPtrArray *art; /* the visible tile layers */
} Signs;

static void look_at(Node *node, void *context)
{
    Signs *signs = context;
    signs->has_parallax |= node->parallax.x != 1;
    signs->has_platforms |= words_include(node->id, "platform, slope") ||
                            words_include(node->class_name, "platform, slope");
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        signs->has_gravity |=
            words_include(g_array_index(node->properties, Property, i).name, "gravity, body type");
    if (node->kind == NODE_TILE_LAYER && node_is_shown(node))
        g_ptr_array_add(signs->art, node);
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

static bool has_art_at(const Signs *signs, Vec point)
{
    for (guint i = 0; i < signs->art->len; i++)
        if (cell_at(signs->art->pdata[i], point))
            return true;
    return false;
}

/* The share of a band of the map that tiles cover. `from` and `to` are fractions of its height. */
static double cover_of(const Signs *signs, const Map *map, double from, double to)
{
    Transform place = transform_onto_box(projection_bounds(&map->projection, map->cells));
    int covered = 0;
    for (int row = 0; row < SAMPLES_A_SIDE; row++)
        for (int column = 0; column < SAMPLES_A_SIDE; column++)
            covered += has_art_at(
                signs,
                transform_point(&place, (Vec){(column + 0.5) / SAMPLES_A_SIDE,
                                              from + (to - from) * (row + 0.5) / SAMPLES_A_SIDE}));
    return covered / (double)(SAMPLES_A_SIDE * SAMPLES_A_SIDE);
}

typedef struct {
    const GArray *findings;
    int count, standing;
} Things;

static bool is_wall_at(const GArray *findings, const Node *map, Vec point)
{
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        const Node *layer = finding->node;
        if (layer->kind == NODE_TILE_LAYER && finding->verdict.role == ROLE_WALL &&
            map_of(layer) == map && (cell_at(layer, point) & ~CELL_FLAGS) == finding->tile)
            return true;
    }
    return false;
}

static void count_standing(Node *node, void *context)
{
    enum { MOST_COUNTED = 100 };
    Things *things = context;
    if (!node_is_object(node) || node->now.height == 0 || things->count == MOST_COUNTED)
        return;
    const Node *map = map_of(node);
    Transform place = node_transform(node);
    Box box = transform_box(&place, node_own_bounds(node));
    if (box.bottom - box.top > 3 * map->map->projection.cell.height ||
        is_wall_at(things->findings, map, box_centre(box)))
        return;
    things->count++;
    things->standing += is_wall_at(things->findings, map, (Vec){box_centre(box).x, box.bottom + 1});
}

static bool things_stand_on_walls(Node *level, const GArray *findings)
{
    Things things = {findings};
    node_visit(level, count_standing, &things);
    return things.standing >= 4 && things.standing * 2 >= things.count;
}

static int score_of_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return words_include(name, "top down, topdown, rpg")                 ? -2 * ENOUGH
           : words_include(name, "platform*, sidescroll*, side scroll*") ? ENOUGH
                                                                         : 0;
}

WalkMode guess_mode(const Level *level, const GArray *findings)
{
    Node *first = level->maps->len > 0 ? level->maps->pdata[0] : level->node;
    if (first->map->projection.orientation != ORIENTATION_ORTHOGONAL)
        return WALK_TOP_DOWN;
    g_autoptr(GPtrArray) art = g_ptr_array_new();
    Signs signs = {.art = art};
    node_visit(first, look_at, &signs);
    bool has_climbing = false;
    for (guint i = 0; i < findings->len; i++) {
        Role role = g_array_index(findings, Finding, i).verdict.role;
        has_climbing |= role == ROLE_LADDER || role == ROLE_PLATFORM;
    }
    /* From above there is floor everywhere. From the side, there is sky over the ground. */
    double top = cover_of(&signs, first->map, 0, 0.3);
    double bottom = cover_of(&signs, first->map, 0.7, 1);
    bool has_sky = top < 0.5 && bottom > top + 0.15;
    bool has_floor = cover_of(&signs, first->map, 0, 1) > 0.98;
    int score = score_of_name(level->node->place.file) + 3 * has_climbing + 3 * has_sky +
                3 * signs.has_platforms + 3 * signs.has_gravity +
                3 * things_stand_on_walls(level->node, findings) + 2 * signs.has_parallax +
                (has_floor ? 0 : 1);
    return score >= ENOUGH ? WALK_PLATFORM : WALK_TOP_DOWN;
}
