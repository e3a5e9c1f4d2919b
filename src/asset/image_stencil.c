#include "asset/image_stencil.h"

static inline void trace(const Pixel *restrict pixels, int count, uint32_t bit,
                         uint32_t *restrict inked, uint32_t *restrict opaque)
{
    for (int x = 0; x < count; x++) {
        inked[x] |= pixels[x] ? bit : 0;
        opaque[x] |= pixels[x] >> 24 == 255 ? bit : 0;
    }
}

static Stencil *stencil_of(Canvas canvas)
{
    enum { STEP = 8 }; /* a loop of a known length is vectorised */
    ptrdiff_t stride = canvas.width;
    size_t plane = (size_t)((canvas.height / STENCIL_ROWS + 3) * stride + STENCIL_SLACK);
    Stencil *stencil = g_malloc0(sizeof(Stencil) + 2 * plane * sizeof(uint32_t));
    *stencil = (Stencil){stride, stencil->words, stencil->words + plane};
    for (int y = 0; y < canvas.height; y++) {
        const Pixel *row = canvas.pixels + y * canvas.stride;
        uint32_t *inked = stencil->words + (y / STENCIL_ROWS + 1) * stride;
        uint32_t bit = 1U << y % STENCIL_ROWS;
        int x = 0;
        for (; x + STEP <= canvas.width; x += STEP)
            trace(row + x, STEP, bit, inked + x, inked + plane + x);
        trace(row + x, canvas.width - x, bit, inked + x, inked + plane + x);
    }
    return stencil;
}

const Stencil *image_make_stencil(const Image *image)
{
    Stencil **stencil = &((Image *)image)->stencil;
    if (g_once_init_enter(stencil))
        g_once_init_leave(stencil, stencil_of(image->canvas));
    return *stencil;
}
