/* Which texel each pixel of a quad shows: the one under the pixel's centre. A centre that falls
 * exactly between two takes the lower one in the image. */
#pragma once

#include "base/quad.h"

/* Rows of texels, one for each pixel of an area. A stride of 0 repeats one row. */
typedef struct {
    const Pixel *pixels;
    ptrdiff_t stride;
} Texels;

/* `area` is part of the quad's bounds. The result points into the image where it can, and otherwise
 * into `scratch`, which must have the area's size. Pixels outside the quad are transparent. */
Texels sample_quad(const Quad *quad, Rect area, Canvas scratch);
