/* The shapes that editors draw for objects: a tinted fill, and a line with a shadow. The line has
 * the same width at every zoom. */
#pragma once

#include "asset/image.h"

typedef enum {
    OUTLINE_RECTANGLE,
    OUTLINE_ELLIPSE,
    OUTLINE_CAPSULE,
    OUTLINE_CROSS,
    OUTLINE_POINT,
    OUTLINE_POLYGON,
    OUTLINE_POLYLINE,
} OutlineKind;

typedef struct {
    OutlineKind kind;
    Vec size;
    const GArray *points; /* of Vec */
    Colour line, fill;
    bool is_flat; /* as in LDtk: no shadow, and a line of one pixel inside the edge */
} Outline;

/* How far any line and its shadow reach past the bounds, in the picture's pixels. */
enum { OUTLINE_MARGIN = 6 };

/* The same for one outline. Most have no dot and no thick line, and need less. */
static inline int outline_margin(const Outline *outline)
{
    return outline->points || outline->is_flat ? OUTLINE_MARGIN : 2;
}

Box outline_bounds(const Outline *outline);
uint64_t outline_hash(const Outline *outline);

/* Draws the pixels in `window` of the outline under `transform`, on a clear image of that size. */
void outline_draw(const Outline *outline, const Transform *transform, Rect window, Image *image);
