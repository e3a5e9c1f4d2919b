#include "asset/composite.h"

static pixman_image_t *wrap(Canvas canvas)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, canvas.width, canvas.height, canvas.pixels,
                                    (int)(canvas.stride * (ptrdiff_t)sizeof(Pixel)));
}

void composite(pixman_op_t operation, Canvas below, Canvas above)
{
    pixman_image_t *target = wrap(below);
    pixman_image_t *source = wrap(above);
    pixman_image_composite32(operation, source, NULL, target, 0, 0, 0, 0, 0, 0, below.width,
                             below.height);
    pixman_image_unref(source);
    pixman_image_unref(target);
}
