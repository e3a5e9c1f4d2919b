/* Which pixels of an image are clear and which opaque, a bit each, so that a painter can tell what
 * a sprite hides without reading it. A word holds 32 rows of one column, the top one lowest. */
#pragma once

#include "asset/image.h"

/* It is safe to read STENCIL_SLACK words past any column. */
enum { STENCIL_ROWS = 32, STENCIL_SLACK = 8 };

/* Row y of column x is in word (y / 32 + 1) * stride + x. Clear words lie above and below. */
struct Stencil {
    ptrdiff_t stride;
    const uint32_t *inked; /* not clear */
    const uint32_t *opaque;
    uint32_t words[];
};

const Stencil *image_make_stencil(const Image *image);

/* Made when first asked for, by any thread, and kept by the image. */
static inline const Stencil *image_stencil(const Image *image)
{
    const Stencil *stencil = g_atomic_pointer_get(&((Image *)image)->stencil);
    return stencil ? stencil : image_make_stencil(image);
}
