#include "paint/hull.h"

#include <string.h>

#include "asset/image_stencil.h"

enum { SLOT_BITS = 10 };

typedef struct {
    uint64_t serial;
    Rect region; /* empty while the slot is unused */
    Hull hull;
} CachedHull;

struct Hulls {
    CachedHull slots[1 << SLOT_BITS];
};

Hulls *hulls_create(void)
{
    return g_new0(Hulls, 1);
}

static void widen(Interval *interval, int least, int most)
{
    *interval = (Interval){lesser(interval->least, least), greater(interval->most, most)};
}

/* Takes in the texels of column `x` from row `top` to just above row `bottom`. */
static void add_column(Hull *hull, int x, int top, int bottom)
{
    widen(&hull->x, x, x + 1);
    widen(&hull->y, top, bottom);
    widen(&hull->sum, x + top, x + 1 + bottom);
    widen(&hull->difference, x - bottom, x + 1 - top);
}

static Hull hull_of(const Stencil *stencil, Rect region)
{
    const Interval none = {INFINITY, -INFINITY};
    Hull hull = {none, none, none, none};
    for (int y = 0; y < region.height;) {
        int skipped = (region.y + y) % STENCIL_ROWS;
        int count = MIN(STENCIL_ROWS - skipped, region.height - y);
        const uint32_t *inked =
            stencil->inked + ((region.y + y) / STENCIL_ROWS + 1) * stencil->stride + region.x;
        for (int x = 0; x < region.width; x++) {
            uint32_t rows = inked[x] >> skipped & UINT32_MAX >> (STENCIL_ROWS - count);
            if (rows)
                add_column(&hull, x, y + __builtin_ctz(rows),
                           y + STENCIL_ROWS - __builtin_clz(rows));
        }
        y += count;
    }
    if (hull.x.least > hull.x.most)
        add_column(&hull, 0, 0, 1);
    return hull;
}

const Hull *hulls_get(Hulls *hulls, const Image *image, Rect region)
{
    CachedHull *slot = &hulls->slots[image_region_hash(image, region) >> (32 - SLOT_BITS)];
    if (slot->serial != image->serial || memcmp(&slot->region, &region, sizeof region) != 0)
        *slot = (CachedHull){image->serial, region, hull_of(image_stencil(image), region)};
    return &slot->hull;
}
