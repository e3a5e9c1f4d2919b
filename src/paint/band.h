/* Paints up to 32 rows of a frame, which fit a core's cache. It goes through their quads from the
 * front to find what shows, and then paints only that, from the back. */
#pragma once

#include "paint/over.h"

enum { BAND_HEIGHT = STENCIL_ROWS };

/* The quads that reach into those rows, from the back to the front. */
typedef struct {
    const Quad **quads;
    ptrdiff_t count, capacity;
} Band;

/* The memory that one thread paints bands with. */
typedef struct BandScratch BandScratch;

BandScratch *band_scratch_create(void);
void band_scratch_free(BandScratch *scratch);

/* `canvas` is the band's own rows, which start at row `top` of the frame. */
void band_paint(const Band *band, Canvas canvas, int top, Pixel background,
                const OverKernel *kernel, BandScratch *scratch);
