#include "viewer/collision_overlay.h"

#include "sim/obstacles.h"

enum { MOST_CELLS_IN_VIEW = 1 << 18 };

static const Colour WALL = {255, 64, 96, 255};
static const Colour PLATFORM = {64, 200, 255, 255};
static const Colour LADDER = {96, 255, 128, 255};
static const Colour OTHER = {255, 160, 255, 255};

typedef struct {
    Stage *stage;
    const Transform *to_view;
    Colour colour;
} ObstaclePainter;

static void draw_line(const ObstaclePainter *painter, Vec from, Vec to)
{
    from = transform_point(painter->to_view, from);
    to = transform_point(painter->to_view, to);
    Vec beside = fabs(to.x - from.x) > fabs(to.y - from.y) ? (Vec){0, -1} : (Vec){-1, 0};
    stage_line(painter->stage, from, to, painter->colour);
    stage_line(painter->stage, vec_add(from, beside), vec_add(to, beside), painter->colour);
}

static void draw_rounded(const ObstaclePainter *painter, const Shape *shape)
{
    Box box = shape_bounds(shape);
    Vec origin = {box.left, box.top};
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec));
    corners_add_rounded(corners, (Vec){box.right - box.left, box.bottom - box.top},
                        (Vec){shape->radius, shape->radius});
    for (guint i = 0; i < corners->len; i++)
        draw_line(painter, vec_add(origin, g_array_index(corners, Vec, i)),
                  vec_add(origin, g_array_index(corners, Vec, (i + 1) % corners->len)));
}

static void draw_box(const ObstaclePainter *painter, Box box, unsigned covered_sides)
{
    Pen pen = pen_at(*painter->to_view);
    Colour fill = painter->colour;
    fill.alpha = 70;
    stage_fill(painter->stage, &pen, box, fill);
    const Vec ends[DIRECTION_COUNT][2] = {
        [LEFT] = {{box.left, box.top}, {box.left, box.bottom}},
        [RIGHT] = {{box.right, box.top}, {box.right, box.bottom}},
        [UP] = {{box.left, box.top}, {box.right, box.top}},
        [DOWN] = {{box.left, box.bottom}, {box.right, box.bottom}},
    };
    for (Direction side = 0; side < DIRECTION_COUNT; side++)
        if (!(covered_sides >> side & 1))
            draw_line(painter, ends[side][0], ends[side][1]);
}

static void draw_obstacle(const ObstaclePainter *painter, const Obstacle *obstacle)
{
    const Shape *shape = &obstacle->shape;
    if (!vec_is_zero(shape->slant))
        draw_line(painter, vec_subtract(shape->centre, shape->slant),
                  vec_add(shape->centre, shape->slant));
    else if (shape->radius > 0)
        draw_rounded(painter, shape);
    else
        draw_box(painter, shape_bounds(shape), obstacle->covered_sides);
}

static Colour colour_of(Name name)
{
    return name == NAME_WALK_WALL || name == NAME_SOLID ? WALL
           : name == NAME_WALK_PLATFORM                 ? PLATFORM
           : name == NAME_WALK_LADDER                   ? LADDER
                                                        : OTHER;
}

static bool has_too_many_cells(const Sim *sim, Box visible)
{
    for (guint i = 0; i < sim->tile_layers->len; i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        Box box = box_intersect(visible, node_scene_bounds(layer));
        Size cell = layer->tile_layer.map->projection.cell;
        if (greater(box.right - box.left, 0) / cell.width * (box.bottom - box.top) / cell.height >
            MOST_CELLS_IN_VIEW)
            return true;
    }
    return false;
}

bool collision_overlay_draw(Stage *stage, Sim *sim, const Scene *scene, const Transform *to_view)
{
    Pen pen = pen_at(*to_view);
    Box visible;
    if (!stage_visible_box(stage, &pen, &visible) || has_too_many_cells(sim, visible))
        return false;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    for (guint i = 0; i + 1 < scene->colliders->len; i++) {
        Name name = scene->colliders->pdata[i];
        if (name == NAME_WALK_AREA || name == NAME_WALK_NEIGHBOUR)
            continue;
        Vicinity near = {visible, {INFINITY, INFINITY}, name == NAME_WALK_LADDER};
        obstacles_named(sim, NULL, (Name[]){name, NULL}, near, g_array_set_size(found, 0));
        for (guint each = 0; each < found->len; each++)
            draw_obstacle(&(ObstaclePainter){stage, to_view, colour_of(name)},
                          &g_array_index(found, Obstacle, each));
    }
    return true;
}
