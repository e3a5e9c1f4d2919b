#include "asset/drawing.h"

cairo_t *drawing_begin(Image *image)
{
    Canvas canvas = image->canvas;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)canvas.pixels, CAIRO_FORMAT_ARGB32, canvas.width, canvas.height,
        (int)(canvas.stride * (ptrdiff_t)sizeof(Pixel)));
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

void drawing_set_colour(cairo_t *cairo, Colour colour)
{
    cairo_set_source_rgba(cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                          colour.alpha / 255.0);
}

void drawing_set_transform(cairo_t *cairo, const Transform *transform, Rect window)
{
    cairo_matrix_t matrix;
    cairo_matrix_init(&matrix, transform->x_axis.x, transform->x_axis.y, transform->y_axis.x,
                      transform->y_axis.y, transform->origin.x - window.x,
                      transform->origin.y - window.y);
    cairo_set_matrix(cairo, &matrix);
}
