/* Art that is turned or resized is sampled only in an "opening": the rows of strips that the cover
 * leaves open. Each such row becomes a fragment. Fragments are kept side by side, since the
 * rectangles around them would not fit a core's cache. */
#pragma once

#include "paint/cover.h"
#include "paint/hull.h"

typedef struct {
    Rect area;
    int top;              /* the band's first row in the frame */
    const uint32_t *rows; /* from cover_find_open */
    const Hull *hull;     /* NULL if any texel may show */
    uint32_t *cover;
    bool is_faded; /* so that it hides nothing */
} Opening;

/* One row of a strip, sampled and waiting to be painted. */
typedef struct {
    Pixel pixels[STRIP_WIDTH];
    uint32_t place; /* in the band: the first column times STENCIL_ROWS, plus the row */
} Fragment;

/* Makes the fragments of one strip, and then adds their opaque pixels to the cover. */
typedef struct {
    int x;          /* in the band */
    uint32_t place; /* of its top row */
    Eight columns;  /* all ones in those that are in the area */
    Eight opaque;   /* for each column, a bit for each row */
} StripWriter;

/* `x` is the strip's first column within the area. */
static inline StripWriter strip_writer_at(const Opening *opening, int x)
{
    Rect area = opening->area;
    return (StripWriter){area.x + x, (uint32_t)((area.x + x) * STENCIL_ROWS + area.y),
                         *first_lanes(area.width - x)};
}

static inline void strip_writer_add(StripWriter *writer, Fragment *fragment, int row, Eight pixels)
{
    pixels &= writer->columns;
    *(Eight *)fragment->pixels = pixels;
    fragment->place = writer->place + (uint32_t)row;
    writer->opaque |= eight_is_opaque(pixels) & 1U << row;
}

static inline void strip_writer_finish(const StripWriter *writer, const Opening *opening)
{
    if (!opening->is_faded)
        *(Eight *)(opening->cover + writer->x) |= writer->opaque << opening->area.y;
}
