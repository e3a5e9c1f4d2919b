/* Tracks which pixels of a band are hidden, while its quads are visited front to back. A cover has
 * a word for each column, with a bit for each row that something opaque already hides. Columns are
 * handled in strips of STRIP_WIDTH, so it needs that many spare words at its end. Areas are in the
 * band's own pixels. */
#pragma once

#include "asset/image_stencil.h"

enum { STRIP_WIDTH = STENCIL_SLACK };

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

/* The words of a strip, which the compiler keeps in whatever vectors the processor has. */
typedef uint32_t Words __attribute__((vector_size(4 * STRIP_WIDTH), aligned(4), may_alias));

static inline uint32_t bits_in_any(const Words *words)
{
    typedef uint64_t Half __attribute__((vector_size(sizeof(Words) / 2), aligned(4), may_alias));
    Half half = ((const Half *)words)[0] | ((const Half *)words)[1];
    uint64_t pair = half[0] | half[1];
    return (uint32_t)(pair | pair >> 32);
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
    static const uint32_t LANES[2 * STRIP_WIDTH] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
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
        Words *covered = (Words *)(cover + area.x + x);
        Words open =
            *(const Words *)(LANES + MAX(0, x + STRIP_WIDTH - area.width)) & rows & ~*covered;
        /* The band's rows straddle two of the stencil's words. */
        Words seen = open & (*(const Words *)(inked + x) >> skipped |
                             *(const Words *)(inked + stride + x) << 1 << kept);
        if (hides)
            *covered |= open & (*(const Words *)(opaque + x) >> skipped |
                                *(const Words *)(opaque + stride + x) << 1 << kept);
        in_any |= *shown++ = bits_in_any(&seen) >> area.y;
    }
    return in_any != 0;
}
