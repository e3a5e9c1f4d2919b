#include "load/walk/survey.h"

/* How far apart two maps may be and still adjoin, in pixels. */
static const double WIDEST_SEAM = 0.5;

static bool holds_maps(const Node *node)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        if (node_child(node, i)->kind == NODE_MAP || holds_maps(node_child(node, i)))
            return true;
    return false;
}

static void add_map(Node *node, void *maps)
{
    if (node->kind == NODE_MAP && !holds_maps(node))
        g_ptr_array_add(maps, node);
}

GPtrArray *maps_of_level(Node *level)
{
    GPtrArray *maps = g_ptr_array_new();
    node_visit(level, add_map, maps);
    return maps;
}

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
                        Name role)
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
    node->tags = loader_join_names(loader, NULL, (Name[]){role, NULL});
}

/* A part of a side, as fractions of it. */
typedef struct {
    double from, to;
} Stretch;

static Stretch narrowed(Stretch stretch, double start, double run)
{
    if (fabs(run) < 1e-12)
        return start >= 0 && start <= 1 ? stretch : (Stretch){0, 0};
    double enter = (run > 0 ? -start : 1 - start) / run;
    return (Stretch){greater(stretch.from, enter), lesser(stretch.to, enter + 1 / fabs(run))};
}

static int compare_stretches(const void *first, const void *second)
{
    double a = ((const Stretch *)first)->from;
    double b = ((const Stretch *)second)->from;
    return (a > b) - (a < b);
}

/* `to_grounds` take the scene to each map's unit square. Sides go clockwise. */
static void add_side(Loader *loader, const GArray *to_grounds, Vec start, Vec end)
{
    Vec run = vec_subtract(end, start);
    double length = vec_length(run);
    Vec outside = vec_add(start, vec_scale((Vec){run.y, -run.x}, WIDEST_SEAM / length));
    g_autoptr(GArray) openings = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (guint i = 0; i < to_grounds->len; i++) {
        Vec at = transform_point(&g_array_index(to_grounds, Transform, i), outside);
        Vec way = transform_vector(&g_array_index(to_grounds, Transform, i), run);
        Stretch opening = narrowed(narrowed((Stretch){0, 1}, at.x, way.x), at.y, way.y);
        if (opening.from < opening.to)
            g_array_append_val(openings, opening);
    }
    g_array_sort(openings, compare_stretches);
    g_array_append_vals(openings, &(Stretch){1, 1}, 1);
    double done = 0;
    for (guint i = 0; i < openings->len; i++) {
        Stretch opening = g_array_index(openings, Stretch, i);
        if ((opening.from - done) * length > WIDEST_SEAM)
            add_outline(loader, OUTLINE_POLYLINE,
                        (Vec[]){vec_add(start, vec_scale(run, done)),
                                vec_add(start, vec_scale(run, opening.from))},
                        2, NAME_WALK_WALL);
        done = greater(done, opening.to);
    }
}

void add_level_edge(Loader *loader, Node *level)
{
    g_autoptr(GPtrArray) maps = maps_of_level(level);
    g_autoptr(GArray) grounds = g_array_new(FALSE, FALSE, sizeof(Transform));
    g_autoptr(GArray) to_grounds = g_array_new(FALSE, FALSE, sizeof(Transform));
    for (guint i = 0; i < maps->len; i++) {
        Transform ground = ground_of(maps->pdata[i]);
        Transform inverse;
        if (transform_invert(&ground, &inverse)) {
            g_array_append_val(grounds, ground);
            g_array_append_val(to_grounds, inverse);
        }
    }
    for (guint i = 0; i < grounds->len; i++) {
        Vec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
        for (int corner = 0; corner < 4; corner++)
            corners[corner] =
                transform_point(&g_array_index(grounds, Transform, i), corners[corner]);
        add_outline(loader, OUTLINE_POLYGON, corners, 4, NAME_WALK_AREA);
        for (int side = 0; side < 4; side++)
            add_side(loader, to_grounds, corners[side], corners[(side + 1) % 4]);
    }
}
