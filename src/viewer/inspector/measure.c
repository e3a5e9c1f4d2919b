#include "viewer/inspector/measure.h"

static const Colour TAPE = {90, 230, 200, 255};

Vec measure_point(const Scene *scene, const View *view, Vec pointer)
{
    Transform onto_view = view_through_camera(view, scene);
    Transform to_scene = TRANSFORM_IDENTITY;
    transform_invert(&onto_view, &to_scene);
    Vec point = transform_point(&to_scene, pointer);
    return (Vec){snap(point.x), snap(point.y)};
}

typedef struct {
    Vec point;
    const Node *map;
} MapSearch;

/* A world comes before its maps, so the last that holds the point is the innermost. */
static void try_map(Node *node, void *context)
{
    MapSearch *search = context;
    if (node->kind != NODE_MAP)
        return;
    Box box = node_scene_bounds(node);
    Vec at = search->point;
    if (!search->map || boxes_meet(box, (Box){at.x, at.y, at.x, at.y}))
        search->map = node;
}

/* Two cells apart, since every other row may be staggered. */
static Vec step_along(const Projection *projection, int x, int y)
{
    Vec far = box_centre(projection_cell_box(projection, 2 * x, 2 * y));
    return vec_scale(vec_subtract(far, box_centre(projection_cell_box(projection, 0, 0))), 0.5);
}

static double ground_length(const Projection *projection, Vec tiles)
{
    Vec v = projection->staggers_columns ? (Vec){tiles.y, tiles.x} : tiles;
    if (projection->orientation == ORIENTATION_HEXAGONAL)
        return hypot(v.x, v.y * sqrt(3) / 2);
    if (projection->orientation == ORIENTATION_STAGGERED)
        return hypot(v.y / 2 + v.x, v.y / 2 - v.x);
    return vec_length(tiles);
}

Reading measure_read(const Tape *tape, const Scene *scene)
{
    MapSearch search = {tape->from};
    node_visit(scene->root, try_map, &search);
    Projection projection =
        search.map ? search.map->map->projection : (Projection){.cell = {16, 16}};
    Transform place = node_scene_transform(search.map);
    Transform axes = {transform_vector(&place, step_along(&projection, 1, 0)),
                      transform_vector(&place, step_along(&projection, 0, 1))};
    Transform to_tiles = {0};
    transform_invert(&axes, &to_tiles);
    Vec pixels = vec_subtract(tape->to, tape->from);
    Vec tiles = transform_vector(&to_tiles, pixels);
    return (Reading){pixels, tiles, vec_length(pixels), ground_length(&projection, tiles),
                     vec_add(tape->from, vec_scale(axes.x_axis, tiles.x))};
}

/* A small table, on the far side of the tape's end. */
static void draw_reading(const InspectorContext *context, const Reading *reading, Vec end)
{
    Hud *hud = context->hud;
    g_autofree char *tiles =
        g_strdup_printf("tiles\n%.2f\n%.2f\n%.2f", to_hundredths(reading->tiles.x),
                        to_hundredths(reading->tiles.y), to_hundredths(reading->length_in_tiles));
    g_autofree char *pixels =
        g_strdup_printf("pixels\n%.0f\n%.0f\n%.1f", to_hundredths(reading->pixels.x),
                        to_hundredths(reading->pixels.y), reading->length_in_pixels);
    const TextBlock *columns[] = {hud_label(hud, "\ndx\ndy\nlength", LABEL_PLAIN, INFINITY),
                                  hud_label(hud, tiles, LABEL_FLUSH_RIGHT, INFINITY),
                                  hud_label(hud, pixels, LABEL_FLUSH_RIGHT, INFINITY)};
    const Colour colours[] = {HUD_DIM, TAPE, HUD_BRIGHT};
    const double gap = 14;
    Vec size = {2 * HUD_PADDING - gap, text_block_size(columns[0]).y + 1.5 * HUD_PADDING};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        size.x += text_block_size(columns[i]).x + gap;
    Vec at = {reading->pixels.x < 0 ? end.x - gap - size.x : end.x + gap,
              reading->pixels.y < 0 ? end.y - gap - size.y : end.y + gap};
    Box box =
        hud_keep_within((Box){at.x, at.y, at.x + size.x, at.y + size.y}, context_window(context));
    hud_fill(hud, box, HUD_PANEL);
    at = (Vec){box.left + HUD_PADDING, box.top + 0.75 * HUD_PADDING};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        hud_write(hud, columns[i], at, colours[i]);
        at.x += text_block_size(columns[i]).x + gap;
    }
}

void measure_draw(const Tape *tape, const InspectorContext *context)
{
    if (vec_is_zero(vec_subtract(tape->to, tape->from)))
        return;
    Hud *hud = context->hud;
    Reading reading = measure_read(tape, context->scene);
    Transform transform =
        context_in_points(context, view_through_camera(context->view, context->scene));
    Vec ends[] = {transform_point(&transform, tape->from), transform_point(&transform, tape->to)};
    Vec corner = transform_point(&transform, reading.corner);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        hud_line(hud, ends[i], corner, 3, (Colour){0, 0, 0, 110});
        hud_line(hud, ends[i], corner, 1, HUD_BRIGHT);
    }
    hud_path(hud, ends, G_N_ELEMENTS(ends), false, TAPE);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        Vec at = ends[i];
        hud_fill(hud, (Box){at.x - 4, at.y - 4, at.x + 4, at.y + 4}, HUD_PANEL);
        hud_fill(hud, (Box){at.x - 3, at.y - 3, at.x + 3, at.y + 3}, TAPE);
    }
    draw_reading(context, &reading, ends[1]);
}
