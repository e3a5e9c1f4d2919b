/* The outlines of the cells of every map in view. A scene without a map gets squares of 16. */
#include "viewer/overlay.h"

/* In pixels of the window. A finer grid would hide the map. */
static const double SMALLEST_CELL = 5;

typedef struct {
    Stage *stage;
    Transform view;
    bool has_map, is_too_fine;
} GridPainter;

/* A light line beside a dark one shows on any art. */
static void draw_edge(Stage *stage, Vec from, Vec to)
{
    from = (Vec){snap(from.x) + 0.5, snap(from.y) + 0.5};
    to = (Vec){snap(to.x) + 0.5, snap(to.y) + 0.5};
    stage_line(stage, from, to, (Colour){0, 0, 0, 110});
    stage_line(stage, (Vec){from.x - 1, from.y - 1}, (Vec){to.x - 1, to.y - 1},
               (Colour){255, 255, 255, 50});
}

static void draw_cells(GridPainter *painter, Transform transform, const Projection *projection,
                       Rect extent)
{
    Stage *stage = painter->stage;
    Pen pen = pen_at(transform);
    Box visible;
    if (!stage_visible_box(stage, &pen, &visible))
        return;
    if (projection->cell.width * vec_length(transform.x_axis) < SMALLEST_CELL ||
        projection->cell.height * vec_length(transform.y_axis) < SMALLEST_CELL) {
        painter->is_too_fine = true;
        return;
    }
    Rect cells = rect_intersect(projection_cells_in(projection, visible), extent);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            /* The other half of its edges belong to its neighbours, where it has them. */
            Vec corners[PROJECTION_MOST_CORNERS];
            int count = projection_outline(projection, x, y, corners);
            corners_transform(corners, (size_t)count, &transform);
            bool is_last = x == extent.x + extent.width - 1 || y == extent.y + extent.height - 1;
            for (int i = 0; i < (is_last ? count : count / 2); i++)
                draw_edge(stage, corners[i], corners[(i + 1) % count]);
        }
    }
}

static void draw_if_map(Node *node, void *context)
{
    GridPainter *painter = context;
    if (node->kind != NODE_MAP || !node_is_shown(node))
        return;
    Transform place = node_scene_transform(node);
    draw_cells(painter, transform_compose(&painter->view, &place), &node->map->projection,
               node->map->cells);
    painter->has_map = true;
}

bool grid_draw(Stage *stage, const Scene *scene, const View *view)
{
    GridPainter painter = {stage, view_through_camera(view, scene)};
    node_visit(scene->root, draw_if_map, &painter);
    Projection squares = {.cell = {16, 16}};
    if (!painter.has_map)
        draw_cells(&painter, view->transform, &squares,
                   projection_cells_in(&squares, scene_picture_box(scene)));
    return !painter.is_too_fine;
}
