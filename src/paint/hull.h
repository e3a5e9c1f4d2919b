/* The octagon around the pixels of a sprite that are not clear. Turned art is sampled only there.
 */
#pragma once

#include "asset/image.h"

typedef struct {
    double least, most;
} Interval;

/* In texels from the corner of the region. */
typedef struct {
    Interval x, y;
    Interval sum, difference; /* of x and y */
} Hull;

/* A cache, for one thread. */
typedef struct Hulls Hulls;

/* Free it with g_free. */
Hulls *hulls_create(void);

/* The result is valid until the next call. A region that is all clear gets the hull of its first
 * texel.
 */
const Hull *hulls_get(Hulls *hulls, const Image *image, Rect region);
