#include "asset/outline.h"

#include "asset/drawing.h"
#include "base/checksum.h"

/* The width of the pin that marks a point, and of the square that marks a shape without a size. */
static const double SYMBOL_SIDE = 20;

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

/* A dot marks the first corner of a polygon or a polyline. */
static void draw_lines(const Outline *outline, cairo_t *cairo, Colour colour)
{
    drawing_set_colour(cairo, colour);
    trace(outline, cairo);
    stroke(cairo, 2);
    if (outline->points && outline->points->len > 0) {
        cairo_move_to(cairo, g_array_index(outline->points, Vec, 0).x,
                      g_array_index(outline->points, Vec, 0).y);
        cairo_close_path(cairo);
        stroke(cairo, 8);
    }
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
    stroke(cairo, outline->kind == OUTLINE_CROSS ? 5 : 2);
}

void outline_draw(const Outline *outline, cairo_t *cairo)
{
    if (outline->is_flat) {
        draw_flat(outline, cairo);
        return;
    }
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_matrix_t own;
    cairo_get_matrix(cairo, &own);
    cairo_matrix_t shadow = own;
    shadow.x0 += 1;
    shadow.y0 += 1;
    cairo_set_matrix(cairo, &shadow);
    draw_lines(outline, cairo, COLOUR_BLACK);
    cairo_set_matrix(cairo, &own);

    if (outline->kind != OUTLINE_POLYLINE) {
        drawing_set_colour(cairo, outline->fill);
        trace(outline, cairo);
        cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
        cairo_fill(cairo);
    }
    draw_lines(outline, cairo, outline->line);
    if (outline->kind == OUTLINE_POINT) {
        cairo_arc(cairo, 0, -SYMBOL_SIDE, SYMBOL_SIDE / 6 + 1, 0, 2 * G_PI);
        cairo_fill(cairo);
    }
}
