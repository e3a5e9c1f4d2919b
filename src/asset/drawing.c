#include "asset/drawing.h"

#include <string.h>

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

/* The space between two opposite edges of a box. Its lengths are in pixels. */
typedef struct {
    Vec normal;   /* of the edges, from the first to the second */
    double start; /* how far the centre of the top left pixel lies past the first edge */
    double width;
} Slab;

typedef struct {
    int first, end;
} Columns;

/* `per_pixel` and `origin` give a pixel's position along a side of the box. */
static Slab slab_of(Vec per_pixel, double origin, double side)
{
    double scale = 1 / vec_length(per_pixel);
    return (Slab){vec_scale(per_pixel, scale), (origin + (per_pixel.x + per_pixel.y) / 2) * scale,
                  side * scale};
}

static double share_in(const Slab *slab, int x, int y)
{
    double at = slab->start + x * slab->normal.x + y * slab->normal.y;
    return greater(lesser(at + 0.5, slab->width) - greater(at - 0.5, 0), 0);
}

/* Narrows a row's columns to those whose centres lie at least `depth` inside both slabs. */
static Columns columns_in(const Slab slabs[2], int y, double depth, Columns within)
{
    double left = within.first;
    double right = within.end;
    for (const Slab *slab = slabs; slab < slabs + 2; slab++) {
        double at = slab->start + y * slab->normal.y;
        double step = fabs(slab->normal.x) > 1e-12 ? slab->normal.x : 1e-12;
        double ends[] = {(depth - at) / step, (slab->width - depth - at) / step};
        left = greater(ends[step < 0], left);
        right = lesser(ends[step > 0], right);
    }
    int first = ceil_to_int(lesser(left, within.end));
    return (Columns){first, ceil_to_int(greater(right, first))};
}

static void fade(Pixel *row, int y, Columns columns, const Slab slabs[2])
{
    for (int x = columns.first; x < columns.end; x++) {
        if (!row[x])
            continue;
        uint32_t share =
            (uint32_t)(share_in(&slabs[0], x, y) * share_in(&slabs[1], x, y) * 255 + 0.5);
        Pixel faded = 0;
        for (int shift = 0; shift < 32; shift += 8)
            faded |= byte_multiply(row[x] >> shift & 0xff, share) << shift;
        row[x] = faded;
    }
}

void drawing_erase_outside(cairo_t *cairo, Vec size)
{
    cairo_matrix_t to_box;
    cairo_get_matrix(cairo, &to_box);
    if (cairo_status(cairo) || cairo_matrix_invert(&to_box))
        return;
    const Slab slabs[] = {slab_of((Vec){to_box.xx, to_box.xy}, to_box.x0, size.x),
                          slab_of((Vec){to_box.yx, to_box.yy}, to_box.y0, size.y)};
    cairo_surface_t *surface = cairo_get_target(cairo);
    cairo_surface_flush(surface);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    ptrdiff_t stride = cairo_image_surface_get_stride(surface) / (ptrdiff_t)sizeof(Pixel);
    Pixel *row = (Pixel *)cairo_image_surface_get_data(surface);
    for (int y = 0; y < height; y++, row += stride) {
        Columns touched = columns_in(slabs, y, -0.5, (Columns){0, width});
        Columns whole = columns_in(slabs, y, 0.5, touched);
        memset(row, 0, (size_t)touched.first * sizeof *row);
        fade(row, y, (Columns){touched.first, whole.first}, slabs);
        fade(row, y, (Columns){whole.end, touched.end}, slabs);
        memset(row + touched.end, 0, (size_t)(width - touched.end) * sizeof *row);
    }
    cairo_surface_mark_dirty(surface);
}
