/* Tracks which pixels of a band are hidden, while its quads are visited front to back. A cover has
 * a word for each column, with a bit for each row that something opaque already hides. Columns are
 * handled in strips of STRIP_WIDTH, so it needs that many spare words at its end. Areas are in the
 * band's own pixels. */
#pragma once

#include "asset/image_stencil.h"
#include "base/eight.h"

enum { STRIP_WIDTH = STENCIL_SLACK };

/* The part of a sprite, drawn at its own size, that lies in the band. */
typedef struct {
    Rect area;
    const Stencil *stencil;
    int left, top; /* the texel at the area's corner */
    bool is_faded; /* so that it hides nothing */
} Cutout;

/* The pixels of an area that are to be sampled, and the cover that their opaque ones add to. */
typedef struct {
    Rect area;
    int top;       /* the band's first row in the frame */
    Pixel *pixels; /* to sample into: the area, rounded up to whole strips */
    ptrdiff_t stride;
    uint32_t *shown; /* as from cover_find_open; sampling takes out the rows that are clear */
    uint32_t *cover;
    bool is_faded; /* so that it hides nothing */
} Opening;

static inline bool replaces_all_below(const Quad *quad)
{
    return quad->region_is_opaque && quad->colour >> 24 == 255 && quad->blend == BLEND_NORMAL &&
           transform_is_upright(&quad->transform);
}

bool cover_hides(const uint32_t *cover, Rect area);
void cover_add(uint32_t *cover, Rect area);

/* For each strip of the area, sets in `shown` the rows that are not hidden, counted from the area's
 * top. Returns false if there are none. */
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

/* What sampling has found in a strip: for each column, a bit for each row. */
typedef struct {
    Eight inked, opaque;
} Findings;

static inline void findings_add(Findings *findings, Eight pixels, uint32_t row_bit)
{
    findings->inked |= eight_is_not_zero(pixels) & row_bit;
    findings->opaque |= eight_is_opaque(pixels) & row_bit;
}

/* `x` is the strip's first column within the area. */
static inline void opening_take(const Opening *opening, int x, const Findings *findings)
{
    Rect area = opening->area;
    opening->shown[x / STRIP_WIDTH] = eight_bits_in_any(&findings->inked);
    if (!opening->is_faded)
        *(Eight *)(opening->cover + area.x + x) |=
            findings->opaque << area.y & *first_lanes(area.width - x);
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
