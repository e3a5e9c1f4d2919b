/* Which texel each pixel of a quad shows: the one under the pixel's centre. A centre that falls
 * exactly between two takes the lower one in the image. A smooth quad mixes the texels around
 * instead, and if it is upright and a little shrunk, all those under the pixel. */
#pragma once

#include "paint/opening.h"

/* Rows of texels, one for each pixel of an area. A stride of 0 repeats one row. */
typedef struct {
    const Pixel *pixels;
    ptrdiff_t stride;
} Texels;

/* Whether a pixel may mix several texels, or be partly covered. */
static inline bool quad_is_filtered(const Quad *quad)
{
    return quad->has_soft_edges ||
           (quad->is_smooth && quad->region.width * quad->region.height > 1);
}

/* Whether its pixels are its texels, just as they lie in the image. */
static inline bool quad_is_at_own_size(const Quad *quad)
{
    const Transform *t = &quad->transform;
    return t->x_axis.x == quad->region.width && t->y_axis.y == quad->region.height &&
           t->x_axis.y == 0 && t->y_axis.x == 0 && !quad_is_filtered(quad);
}

/* Whether it is a rectangle that one texel fills. */
static inline bool quad_is_one_colour(const Quad *quad)
{
    return quad->region.width == 1 && quad->region.height == 1 && !quad->has_soft_edges &&
           transform_is_upright(&quad->transform);
}

/* Whether it is only scaled, flipped or quarter-turned, and so looks the same wherever it lies. */
static inline bool quad_can_be_stamped(const Quad *quad)
{
    return transform_is_upright(&quad->transform) && !quad->has_soft_edges &&
           !quad_is_at_own_size(quad) && !quad_is_one_colour(quad);
}

/* `area` is part of the quad's bounds. The result points into the image where it can, and otherwise
 * into `scratch`, which must have the area's size. Pixels outside the quad are transparent. */
Texels sample_quad(const Quad *quad, Rect area, Canvas scratch);

/* The same for only an opening in a band. It writes fragments from `next` on, at most one for each
 * open row, and returns their end. `scratch` has the area's size, and a strip's width of pixels may
 * be read past its end. */
Fragment *sample_opening(const Quad *quad, const Opening *opening, Canvas scratch, Fragment *next);
