/* Tracks which pixels of a band are hidden, while its quads are visited front to back. A cover has
 * a word for each column, with a bit for each row that something opaque already hides. Columns are
 * handled in strips of STRIP_WIDTH, so it needs that many spare words at its end. Areas are in the
 * band's own pixels. */
#pragma once

#include "asset/image_stencil.h"
#include "base/eight.h"

/* A group is as many strips as a vector has lanes. */
enum { STRIP_WIDTH = STENCIL_SLACK, GROUP_STRIPS = 8, MOST_STRIPS = 32 };

/* The part of a sprite, drawn at its own size, that lies in the band. */
typedef struct {
    Rect area;
    const Stencil *stencil;
    int left, top; /* the texel at the area's corner */
    bool is_faded; /* so that it hides nothing */
} Cutout;

static inline bool replaces_all_below(const Quad *quad)
{
    return quad->region_is_opaque && quad->colour >> 24 == 255 && quad->blend == BLEND_NORMAL &&
           transform_is_upright(&quad->transform);
}

bool cover_hides(const uint32_t *cover, Rect area);
void cover_add(uint32_t *cover, Rect area);

/* For each strip of the area, sets in `shown` the rows that are not hidden, counted from the area's
 * top. The last group is filled up with empty strips. Returns false if no row is open. */
bool cover_find_open(const uint32_t *cover, Rect area, uint32_t *shown);

/* All ones in the first `count` lanes. */
static inline const Eight *first_lanes(int count)
{
    static const uint32_t LANES[2 * STRIP_WIDTH] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    return (const Eight *)(LANES + MAX(0, STRIP_WIDTH - count));
}

static inline uint32_t bits_of_rows(Rect area)
{
    return UINT32_MAX >> (STENCIL_ROWS - area.height) << area.y;
}

/* For each strip, sets in `shown` the rows in which the cutout is visible, and adds its opaque
 * pixels to the cover. Returns false if none of it is visible. It is forced inline so that each
 * kernel compiles it for its own instruction set. */
__attribute__((always_inline)) static inline bool
cover_add_cutout(uint32_t *cover, const Cutout *cutout, uint32_t *shown)
{
    Rect area = cutout->area;
    unsigned top = (unsigned)(cutout->top - area.y + STENCIL_ROWS);
    unsigned skipped = top % STENCIL_ROWS;
    unsigned kept = STENCIL_ROWS - 1 - skipped;
    ptrdiff_t stride = cutout->stencil->stride;
    const uint32_t *inked = cutout->stencil->inked + top / STENCIL_ROWS * stride + cutout->left;
    const uint32_t *opaque = cutout->stencil->opaque + top / STENCIL_ROWS * stride + cutout->left;
    uint32_t rows = bits_of_rows(area);
    bool hides = !cutout->is_faded;
    uint32_t in_any = 0;
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        Eight *covered = (Eight *)(cover + area.x + x);
        Eight open = *first_lanes(area.width - x) & rows & ~*covered;
        /* The band's rows straddle two of the stencil's words. */
        Eight seen = open & (*(const Eight *)(inked + x) >> skipped |
                             *(const Eight *)(inked + stride + x) << 1 << kept);
        if (hides)
            *covered |= open & (*(const Eight *)(opaque + x) >> skipped |
                                *(const Eight *)(opaque + stride + x) << 1 << kept);
        in_any |= *shown++ = eight_bits_in_any(&seen) >> area.y;
    }
    return in_any != 0;
}
