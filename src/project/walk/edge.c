#include "base/box_tree.h"
#include "project/walk/level.h"

/* How far apart two maps may be and still adjoin, in pixels. */
static const double WIDEST_SEAM = 0.5;

/* Takes the unit square to the ground that the map's cells cover. */
static Transform ground_of(const Node *node)
{
    const Projection *projection = &node->map->projection;
    Rect cells = node->map->cells;
    /* An LDtk level need not end with a whole cell. */
    Transform own =
        transform_onto_box(box_intersect(projection_bounds(projection, cells), node->map->bounds));
    if (projection->orientation == ORIENTATION_ISOMETRIC ||
        projection->orientation == ORIENTATION_OBLIQUE) {
        Vec corners[PROJECTION_MOST_CORNERS];
        projection_outline(projection, cells.x, cells.y, corners);
        own =
            (Transform){vec_scale(vec_subtract(corners[2], corners[1]), cells.width),
                        vec_scale(vec_subtract(corners[0], corners[1]), cells.height), corners[1]};
    }
    Transform place = node_scene_transform(node);
    return transform_compose(&place, &own);
}

static void add_outline(Loader *loader, OutlineKind kind, const Vec *corners, guint count,
                        const Name *roles)
{
    Scene *scene = loader->scene;
    Node *node = loader_add_node(loader, scene->written, NODE_SHAPE,
                                 &(Element){.place = scene->written->place});
    if (!node)
        return;
    /* A shape's bounds hold its origin, so that has to be one of its corners. */
    GArray *points = scene_array(scene, sizeof(Vec));
    for (guint i = 0; i < count; i++)
        g_array_append_vals(points, (Vec[]){vec_subtract(corners[i], corners[0])}, 1);
    node->now.x = corners[0].x;
    node->now.y = corners[0].y;
    node->now.visible = false;
    node->shape.kind = kind;
    node->points = points;
    node->tags = loader_join_names(loader, NULL, roles);
}

/* A part of a side, as fractions of it. */
typedef struct {
    double from, to;
} Interval;

static Interval clip_to_unit(Interval interval, double start, double run)
{
    if (fabs(run) < 1e-12)
        return start >= 0 && start <= 1 ? interval : (Interval){0, 0};
    double enter = (run > 0 ? -start : 1 - start) / run;
    return (Interval){greater(interval.from, enter), lesser(interval.to, enter + 1 / fabs(run))};
}

static int compare_intervals(const void *first, const void *second)
{
    double a = ((const Interval *)first)->from;
    double b = ((const Interval *)second)->from;
    return (a > b) - (a < b);
}

/* Adds walls along one side of a map, except where another map adjoins. `to_grounds` take the scene
 * to each map's unit square, and `tree` has the maps' bounds. Sides go clockwise. */
static void add_side(Loader *loader, const GArray *to_grounds, const BoxTree *tree, Vec start,
                     Vec end, const Name *roles)
{
    Vec run = vec_subtract(end, start);
    double length = vec_length(run);
    Vec outside = vec_add(start, vec_scale((Vec){run.y, -run.x}, WIDEST_SEAM / length));
    g_autoptr(GArray) openings = g_array_new(FALSE, FALSE, sizeof(Interval));
    double reach = 2 * WIDEST_SEAM;
    g_autoptr(GArray) near = box_tree_find(
        tree, (Box){lesser(start.x, end.x) - reach, lesser(start.y, end.y) - reach,
                    greater(start.x, end.x) + reach, greater(start.y, end.y) + reach});
    for (guint i = 0; i < near->len; i++) {
        const Transform *to_ground =
            &g_array_index(to_grounds, Transform, g_array_index(near, guint, i));
        Vec at = transform_point(to_ground, outside);
        Vec way = transform_vector(to_ground, run);
        Interval opening = clip_to_unit(clip_to_unit((Interval){0, 1}, at.x, way.x), at.y, way.y);
        if (opening.from < opening.to)
            g_array_append_val(openings, opening);
    }
    g_array_sort(openings, compare_intervals);
    g_array_append_vals(openings, &(Interval){1, 1}, 1);
    double done = 0;
    for (guint i = 0; i < openings->len; i++) {
        Interval opening = g_array_index(openings, Interval, i);
        if ((opening.from - done) * length > WIDEST_SEAM)
            add_outline(loader, OUTLINE_POLYLINE,
                        (Vec[]){vec_add(start, vec_scale(run, done)),
                                vec_add(start, vec_scale(run, opening.from))},
                        2, roles);
        done = greater(done, opening.to);
    }
}

/* Those of the level's maps, and then those of the neighbours that are not shown. */
static GArray *list_grounds(const Level *level)
{
    const Scene *scene = level->loader->scene;
    GArray *grounds = g_array_new(FALSE, FALSE, sizeof(Transform));
    for (guint i = 0; i < level->maps->len; i++)
        g_array_append_vals(grounds, (Transform[]){ground_of(level->maps->pdata[i])}, 1);
    for (guint i = 0; scene->map_level && i < scene->links->len; i++)
        if (g_array_index(scene->links, Link, i).is_edge)
            g_array_append_vals(
                grounds,
                (Transform[]){transform_onto_box(g_array_index(scene->links, Link, i).box)}, 1);
    return grounds;
}

void add_level_edge(const Level *level, bool has_pits)
{
    enum { BOTTOM = 2 };
    Loader *loader = level->loader;
    g_autoptr(GArray) all = list_grounds(level);
    g_autoptr(GArray) bounds = g_array_new(FALSE, FALSE, sizeof(Box));
    g_autoptr(GArray) grounds = g_array_new(FALSE, FALSE, sizeof(Transform));
    g_autoptr(GArray) to_grounds = g_array_new(FALSE, FALSE, sizeof(Transform));
    guint shown = 0;
    for (guint i = 0; i < all->len; i++) {
        Transform ground = g_array_index(all, Transform, i);
        Transform inverse;
        if (transform_invert(&ground, &inverse)) {
            shown += i < level->maps->len;
            g_array_append_val(grounds, ground);
            g_array_append_val(to_grounds, inverse);
            g_array_append_vals(bounds, (Box[]){transform_unit_bounds(&ground)}, 1);
        }
    }
    g_autoptr(BoxTree) tree = box_tree_create(bounds);
    for (guint i = 0; i < grounds->len; i++) {
        Vec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
        for (int corner = 0; corner < 4; corner++)
            corners[corner] =
                transform_point(&g_array_index(grounds, Transform, i), corners[corner]);
        /* The walker may cross into a neighbour, but is never placed there. */
        add_outline(loader, OUTLINE_POLYGON, corners, 4,
                    (Name[]){i < shown ? NAME_WALK_AREA : NAME_WALK_NEIGHBOUR, NULL});
        for (int side = 0; side < 4; side++)
            add_side(loader, to_grounds, tree, corners[side], corners[(side + 1) % 4],
                     (Name[]){NAME_WALK_WALL, has_pits && side == BOTTOM ? NAME_WALK_HAZARD : NULL,
                              NULL});
    }
}
