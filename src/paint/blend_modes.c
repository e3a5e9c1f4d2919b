#include "paint/over.h"

#include "asset/composite.h"

void blend_with_mode(Canvas target, Texels source, Pixel colour, Blend blend, Canvas scratch)
{
    static const pixman_op_t operators[BLEND_COUNT] = {
        [BLEND_NORMAL] = PIXMAN_OP_OVER,
        [BLEND_ADD] = PIXMAN_OP_ADD,
        [BLEND_MULTIPLY] = PIXMAN_OP_MULTIPLY,
        [BLEND_SCREEN] = PIXMAN_OP_SCREEN,
        [BLEND_OVERLAY] = PIXMAN_OP_OVERLAY,
        [BLEND_DARKEN] = PIXMAN_OP_DARKEN,
        [BLEND_LIGHTEN] = PIXMAN_OP_LIGHTEN,
        [BLEND_COLOUR_DODGE] = PIXMAN_OP_COLOR_DODGE,
        [BLEND_COLOUR_BURN] = PIXMAN_OP_COLOR_BURN,
        [BLEND_HARD_LIGHT] = PIXMAN_OP_HARD_LIGHT,
        [BLEND_SOFT_LIGHT] = PIXMAN_OP_SOFT_LIGHT,
        [BLEND_DIFFERENCE] = PIXMAN_OP_DIFFERENCE,
        [BLEND_EXCLUSION] = PIXMAN_OP_EXCLUSION,
    };
    /* Bottom up: a source with a stride of 0 may be the scratch's first row, so that goes last. */
    for (int y = target.height - 1; y >= 0; y--)
        for (int x = 0; x < target.width; x++)
            scratch.pixels[y * scratch.stride + x] =
                pixel_multiply(source.pixels[y * source.stride + x], colour);
    composite(operators[blend], target, scratch);
}
