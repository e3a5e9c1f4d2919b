#include "export/reach_picture.h"

#include "export/png_renderer.h"

static const Colour LOST = {255, 48, 48, 255};
static const Colour FOUND = {255, 255, 255, 255};
static const Colour TRAP = {255, 150, 0, 255};
static const Colour LEAK = {255, 64, 255, 255};
static const Colour FRAME_EDGE = {0, 0, 0, 255};

static Colour tint_of(uint8_t marks)
{
    if (!(marks & (CELL_TRAP | CELL_LEAK)))
        return marks ? (Colour){64, 255, 128, 60} : (Colour){0, 0, 16, 140};
    Colour colour = marks & CELL_TRAP ? TRAP : LEAK;
    colour.alpha = 110;
    return colour;
}

static void tint_cells(const Reach *reach, Stage *stage, const Pen *pen, Box visible)
{
    const Grid *grid = &reach->grid;
    int first = grid_index(grid, (Vec){visible.left, visible.top});
    int last = grid_index(grid, (Vec){visible.right, visible.bottom});
    int width = last % grid->columns - first % grid->columns + 1;
    for (int row = first; row <= last; row += grid->columns) {
        for (int start = row, end = row; start < row + width; start = end) {
            while (end < row + width && reach->cells[end] == reach->cells[start])
                end++;
            stage_fill(stage, pen, box_union(grid_box(grid, start), grid_box(grid, end - 1)),
                       tint_of(reach->cells[start]));
        }
    }
}

/* Round a box of the view, and that many pixels thick at any zoom. */
static void draw_border(Stage *stage, Box in, double thickness, Colour colour)
{
    Box out = box_widened(in, (Vec){thickness, thickness});
    Pen pen = pen_at(TRANSFORM_IDENTITY);
    stage_fill(stage, &pen, (Box){out.left, out.top, out.right, in.top}, colour);
    stage_fill(stage, &pen, (Box){out.left, in.bottom, out.right, out.bottom}, colour);
    stage_fill(stage, &pen, (Box){out.left, in.top, in.left, in.bottom}, colour);
    stage_fill(stage, &pen, (Box){in.right, in.top, out.right, in.bottom}, colour);
}

/* A dark line on each side of the colour makes it show on any art. */
static void draw_frame(Stage *stage, const Transform *to_view, Box box, Colour colour)
{
    Box in = transform_box(to_view, box);
    draw_border(stage, in, 4, FRAME_EDGE);
    draw_border(stage, box_widened(in, (Vec){1, 1}), 2, colour);
}

static void draw_goal(Stage *stage, const Transform *to_view, const Goal *goal, Size tile)
{
    enum { LONGEST_LINE_TILES = 4 }; /* or the many goals behind one gap would hide the level */
    draw_frame(stage, to_view, goal->box, goal->route ? FOUND : LOST);
    if (goal->route)
        return;
    Box box = transform_box(to_view, goal->box);
    stage_line(stage, (Vec){box.left, box.top}, (Vec){box.right, box.bottom}, LOST);
    stage_line(stage, (Vec){box.left, box.bottom}, (Vec){box.right, box.top}, LOST);
    if (goal->distance <= LONGEST_LINE_TILES * tile.width)
        stage_line(stage, box_centre(box), transform_point(to_view, goal->nearest), LOST);
}

void reach_draw(const Reach *reach, Stage *stage, const Transform *to_view)
{
    Pen pen = pen_at(*to_view);
    Box visible;
    if (!stage_visible_box(stage, &pen, &visible))
        return;
    tint_cells(reach, stage, &pen, visible);
    for (guint i = 0; i < reach->traps->len; i++)
        draw_frame(stage, to_view, g_array_index(reach->traps, Box, i), TRAP);
    for (guint i = 0; i < reach->leaks->len; i++)
        draw_frame(stage, to_view, g_array_index(reach->leaks, Box, i), LEAK);
    for (guint i = 0; i < reach->goals->len; i++)
        if (reach_goal(reach, i)->is_wanted)
            draw_goal(stage, to_view, reach_goal(reach, i), reach->tile);
}

static void draw_over(const void *reach, Stage *stage, const Transform *to_view)
{
    Transform to_map;
    if (transform_invert(&((const Reach *)reach)->map_place, &to_map))
        reach_draw(reach, stage, (Transform[]){transform_compose(to_view, &to_map)});
}

bool reach_draw_to_png(const Reach *reach, const Scene *scene, const char *path, GError **error)
{
    View view = view_of_whole(scene);
    view.draw_over = draw_over;
    view.over_context = reach;
    return render_to_png(scene, &view, path, NULL, error);
}
