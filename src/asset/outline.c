#include "asset/outline.h"

#include "asset/drawing.h"
#include "asset/sketch.h"
#include "base/checksum.h"

/* The width of the pin that marks a point, and of the square that marks a shape without a size. */
static const double SYMBOL_SIDE = 20;

/* In the picture's pixels. A dot marks the first corner of a polygon or a polyline. */
enum { LINE_WIDTH = 2, DOT_WIDTH = 8 };

Box outline_bounds(const Outline *outline)
{
    const double half = SYMBOL_SIDE / 2;
    if (outline->kind == OUTLINE_POINT)
        return (Box){-half, -SYMBOL_SIDE - half, half, 0};
    if (outline->kind < OUTLINE_POINT && vec_is_zero(outline->size))
        return (Box){-half, -half, half, half};
    Box box = box_union((Box){0},
                        (Box){outline->size.x, outline->size.y, outline->size.x, outline->size.y});
    for (guint i = 0; outline->points && i < outline->points->len; i++) {
        Vec point = g_array_index(outline->points, Vec, i);
        box = box_union(box, (Box){point.x, point.y, point.x, point.y});
    }
    return box;
}

uint64_t outline_hash(const Outline *outline)
{
    uint32_t style[] = {outline->kind, colour_to_pixel(outline->line),
                        colour_to_pixel(outline->fill), outline->is_flat};
    uint64_t hash = checksum_crc64(0, style, sizeof style);
    return outline->points
               ? checksum_crc64(hash, outline->points->data, outline->points->len * sizeof(Vec))
               : hash;
}

static void trace_rounded(cairo_t *cairo, Box box, Vec radius)
{
    const Vec centres[] = {{box.right - radius.x, box.bottom - radius.y},
                           {box.left + radius.x, box.bottom - radius.y},
                           {box.left + radius.x, box.top + radius.y},
                           {box.right - radius.x, box.top + radius.y}};
    for (int corner = 0; corner < 4; corner++) {
        cairo_save(cairo);
        cairo_translate(cairo, centres[corner].x, centres[corner].y);
        if (radius.x > 0 && radius.y > 0) {
            cairo_scale(cairo, radius.x, radius.y);
            cairo_arc(cairo, 0, 0, 1, corner * G_PI_2, (corner + 1) * G_PI_2);
        } else {
            cairo_line_to(cairo, 0, 0);
        }
        cairo_restore(cairo);
    }
    cairo_close_path(cairo);
}

static void trace(const Outline *outline, cairo_t *cairo)
{
    const double pin_gap = G_PI * 62.5 / 180; /* half the arc of its head that opens into the tip */
    Box box = outline_bounds(outline);
    Vec half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    if (outline->kind == OUTLINE_POINT) {
        cairo_arc(cairo, 0, -SYMBOL_SIDE, SYMBOL_SIDE / 2, G_PI_2 + pin_gap, G_PI_2 - pin_gap);
        cairo_line_to(cairo, 0, 0);
        cairo_close_path(cairo);
    } else if (outline->kind == OUTLINE_CROSS) {
        cairo_move_to(cairo, box.left, box.top);
        cairo_line_to(cairo, box.right, box.bottom);
        cairo_move_to(cairo, box.right, box.top);
        cairo_line_to(cairo, box.left, box.bottom);
    } else if (outline->kind < OUTLINE_POINT) {
        double cap = outline->kind == OUTLINE_CAPSULE ? lesser(half.x, half.y) : 0;
        trace_rounded(cairo, box, outline->kind == OUTLINE_ELLIPSE ? half : (Vec){cap, cap});
    }
    for (guint i = 0; outline->points && i < outline->points->len; i++)
        cairo_line_to(cairo, g_array_index(outline->points, Vec, i).x,
                      g_array_index(outline->points, Vec, i).y);
    if (outline->kind == OUTLINE_POLYGON)
        cairo_close_path(cairo);
}

static void stroke(cairo_t *cairo, double width)
{
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void draw_flat(const Outline *outline, cairo_t *cairo)
{
    trace(outline, cairo);
    if (outline->kind != OUTLINE_CROSS) {
        drawing_set_colour(cairo, outline->fill);
        cairo_fill_preserve(cairo);
        cairo_clip_preserve(cairo);
    }
    drawing_set_colour(cairo, outline->line);
    stroke(cairo, outline->kind == OUTLINE_CROSS ? 5 : LINE_WIDTH);
}

/* The outline as straight lines, in the pixels of the transform. */
static cairo_path_t *flatten(const Outline *outline, cairo_t *cairo, const Transform *transform)
{
    drawing_set_transform(cairo, transform, (Rect){0});
    trace(outline, cairo);
    cairo_identity_matrix(cairo);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    cairo_new_path(cairo);
    return path;
}

static void sketch_path(Sketch *sketch, const cairo_path_t *path, bool is_filled)
{
    Vec start = {0, 0};
    Vec at = start;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        Vec to = step->header.type == CAIRO_PATH_CLOSE_PATH
                     ? start
                     : (Vec){step[1].point.x, step[1].point.y};
        if (step->header.type == CAIRO_PATH_MOVE_TO) {
            start = to;
        } else {
            sketch_add_line(sketch, at, to, LINE_WIDTH);
            if (is_filled)
                sketch_add_edge(sketch, at, to);
        }
        at = to;
    }
}

void outline_draw(const Outline *outline, const Transform *transform, Rect window, Image *image)
{
    cairo_t *cairo = drawing_begin(image);
    if (!outline->is_flat) {
        g_autoptr(Sketch) sketch = sketch_create(window);
        cairo_path_t *path = flatten(outline, cairo, transform);
        sketch_path(sketch, path,
                    outline->kind != OUTLINE_POLYLINE && outline->kind != OUTLINE_CROSS);
        cairo_path_destroy(path);
        if (outline->points && outline->points->len > 0) {
            Vec first = transform_point(transform, g_array_index(outline->points, Vec, 0));
            sketch_add_line(sketch, first, first, DOT_WIDTH);
        }
        sketch_paint(sketch, image->canvas, colour_to_pixel(outline->line),
                     colour_to_pixel(outline->fill));
    }
    drawing_set_transform(cairo, transform, window);
    if (outline->is_flat) {
        draw_flat(outline, cairo);
    } else if (outline->kind == OUTLINE_POINT) {
        drawing_set_colour(cairo, outline->line);
        cairo_arc(cairo, 0, -SYMBOL_SIDE, SYMBOL_SIDE / 6 + 1, 0, 2 * G_PI);
        cairo_fill(cairo);
    }
    cairo_destroy(cairo);
}
