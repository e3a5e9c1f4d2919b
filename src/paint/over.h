/* The inner loops of the CPU painter: source over target. There is a kernel for each instruction
 * set, and all give the same bytes. */
#pragma once

#include "paint/sample.h"

/* Multiplies each source pixel by `colour` first. The source has the target's size. */
typedef void (*OverFunction)(Canvas target, const Pixel *source, ptrdiff_t source_stride,
                             Pixel colour);

/* The arguments of an OverFunction, for a target of up to 32 rows that is only partly visible. */
typedef struct {
    Canvas target;
    const Pixel *source;
    ptrdiff_t source_stride;
    Pixel colour;
    uint32_t shown[MOST_STRIPS]; /* for each strip, a bit for each row that is to be painted */
} Strips;

typedef struct {
    const char *name;
    OverFunction over;
    void (*over_strips)(const Strips *strips);
    /* From the last fragment to the first. */
    void (*over_fragments)(Canvas band, const Fragment *fragments, ptrdiff_t count, Pixel colour);
    bool (*add_cutout)(uint32_t *cover, const Cutout *cutout, uint32_t *shown);
} OverKernel;

enum { MOST_OVER_KERNELS = 4 };

/* Those that this processor can run, the fastest first and plain C last. Returns how many. */
int over_kernels(OverKernel kernels[MOST_OVER_KERNELS]);

/* Like an OverFunction, for the blend modes other than the normal one. `scratch` has the target's
 * size, and the source may already lie in it. */
void blend_with_mode(Canvas target, Texels source, Pixel colour, Blend blend, Canvas scratch);

static inline Pixel pixel_multiply(Pixel a, Pixel b)
{
    Pixel product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= byte_multiply(a >> shift & 0xff, b >> shift & 0xff) << shift;
    return product;
}
