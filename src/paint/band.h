/* Paints a band: up to 32 rows of a frame, few enough to fit a core's cache. It goes through the
 * quads front to back to find what is visible, and then paints only that, back to front. */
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
