#include "asset/image_stencil.h"

#include "base/eight.h"

static void add_row(const Pixel *row, int width, uint32_t bit, uint32_t *inked, uint32_t *opaque)
{
    int x = 0;
    for (; x + 8 <= width; x += 8) {
        Eight pixels = *(const Eight *)(row + x);
        *(Eight *)(inked + x) |= eight_is_not_zero(pixels) & bit;
        *(Eight *)(opaque + x) |= eight_is_opaque(pixels) & bit;
    }
    for (; x < width; x++) {
        inked[x] |= row[x] ? bit : 0;
        opaque[x] |= row[x] >> 24 == 255 ? bit : 0;
    }
}

static Stencil *stencil_of(Canvas canvas)
{
    ptrdiff_t stride = canvas.width;
    size_t plane = (size_t)((canvas.height / STENCIL_ROWS + 3) * stride + STENCIL_SLACK);
    Stencil *stencil = g_malloc0(sizeof(Stencil) + 2 * plane * sizeof(uint32_t));
    *stencil = (Stencil){stride, stencil->words, stencil->words + plane};
    for (int y = 0; y < canvas.height; y++) {
        uint32_t *inked = stencil->words + (y / STENCIL_ROWS + 1) * stride;
        add_row(canvas.pixels + y * canvas.stride, canvas.width, 1U << y % STENCIL_ROWS, inked,
                inked + plane);
    }
    return stencil;
}

FOR_AVX2 static Stencil *stencil_of_avx2(Canvas canvas)
{
    return stencil_of(canvas);
}

const Stencil *image_make_stencil(const Image *image)
{
    Stencil **stencil = &((Image *)image)->stencil;
    if (g_once_init_enter(stencil))
        g_once_init_leave(stencil, (simd_has_avx2() ? stencil_of_avx2 : stencil_of)(image->canvas));
    return *stencil;
}
