/* The inner loop of the CPU painter: source over target. There is one for each instruction set,
 * and all give the same bytes. */
#pragma once

#include "base/quad.h"

/* Multiplies each source pixel by `colour` first. The source has the target's size. */
typedef void (*OverFunction)(Canvas target, const Pixel *source, ptrdiff_t source_stride,
                             Pixel colour);

typedef struct {
    const char *name;
    OverFunction over;
} OverKernel;

enum { MOST_OVER_KERNELS = 3 };

/* Those that this processor can run, the fastest first and plain C last. Returns how many. */
int over_kernels(OverKernel kernels[MOST_OVER_KERNELS]);

static inline Pixel pixel_multiply(Pixel a, Pixel b)
{
    Pixel product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= byte_multiply(a >> shift & 0xff, b >> shift & 0xff) << shift;
    return product;
}
