#include "asset/figure.h"

#include "asset/drawing.h"

Box figure_bounds(const Figure *figure)
{
    if (figure->kind == FIGURE_TEXT)
        return text_block_ink(figure->text);
    if (figure->kind == FIGURE_OUTLINE)
        return outline_bounds(figure->outline);
    return (Box){0, 0, figure->size.x, figure->size.y};
}

static void draw_ellipse(cairo_t *cairo, Vec size)
{
    cairo_scale(cairo, size.x / 2, size.y / 2);
    cairo_arc(cairo, 1, 1, 1, 0, 2 * G_PI);
    cairo_fill(cairo);
}

static void draw_marker(cairo_t *cairo, Vec size)
{
    cairo_rectangle(cairo, 0, 0, size.x, size.y);
    cairo_clip_preserve(cairo);
    drawing_set_colour(cairo, (Colour){0, 0, 0, 128});
    cairo_fill_preserve(cairo);
    cairo_line_to(cairo, size.x, size.y);
    cairo_move_to(cairo, size.x, 0);
    cairo_line_to(cairo, 0, size.y);

    /* The lines have the same width at every zoom. */
    cairo_identity_matrix(cairo);
    cairo_set_line_width(cairo, 2);
    drawing_set_colour(cairo, (Colour){255, 0, 0, 255});
    cairo_stroke(cairo);
}

Image *figure_draw(const Figure *figure, const Transform *transform, Rect window)
{
    Image *image = image_create((Size){window.width, window.height});
    if (figure->kind == FIGURE_OUTLINE) {
        outline_draw(figure->outline, transform, window, image);
        return image;
    }
    cairo_t *cairo = drawing_begin(image);
    drawing_set_transform(cairo, transform, window);
    drawing_set_colour(cairo, figure->colour);
    if (figure->kind == FIGURE_TEXT)
        text_block_draw(figure->text, cairo);
    else if (figure->kind == FIGURE_ELLIPSE)
        draw_ellipse(cairo, figure->size);
    else
        draw_marker(cairo, figure->size);
    cairo_destroy(cairo);
    return image;
}
