/* What frame/ hands to the painters. A frame is a background and quads, back to front; each quad is
 * a region of an image, usually sampled nearest-neighbour, multiplied by a colour and blended.
 * Tiles, sprites, rectangles, text and shapes are all quads. A frame borrows its images, and grows
 * as needed. */
#pragma once

#include <stddef.h>

#include "base/colour.h"
#include "base/geometry.h"

typedef struct Image Image;

typedef enum {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOUR_DODGE,
    BLEND_COLOUR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_COUNT,
} Blend;

typedef struct {
    const Image *image;
    Rect region;
    /* Takes the region, as a unit square, to the frame. An upright quad lies on whole pixels. */
    Transform transform;
    Pixel colour;
    uint8_t blend;
    bool region_is_opaque;
    bool is_smooth, has_soft_edges; /* only the CPU painter can do these */
} Quad;

/* The pixels that it may touch. It is rect_around in fewer steps, which holds because a quad lies
 * within 1e9 of its frame, and because a millionth of a pixel does not show. */
static inline Rect quad_bounds(const Quad *quad)
{
    const int64_t far = INT64_C(1) << 31; /* from there, dropping the fraction always rounds down */
    Box box = transform_unit_bounds(&quad->transform);
    int left = (int)((int64_t)((double)far + box.left) - far);
    int top = (int)((int64_t)((double)far + box.top) - far);
    return (Rect){left, top, (int)(far - (int64_t)((double)far - box.right)) - left,
                  (int)(far - (int64_t)((double)far - box.bottom)) - top};
}

typedef struct {
    Size size;
    Pixel background;
    Quad *quads;
    size_t count, capacity;
} Frame;

/* A SIMD vector of four pixels or words, which may lie at any pixel's address. */
typedef uint32_t Four __attribute__((vector_size(16), aligned(4), may_alias));

/* Rows of pixels that someone else owns. `stride` counts pixels. */
typedef struct {
    Pixel *pixels;
    int width, height;
    ptrdiff_t stride;
} Canvas;

/* Empties a zeroed or used frame, keeping its memory. */
void frame_reset(Frame *frame, Size size, Pixel background);
void frame_grow(Frame *frame);
void frame_release(Frame *frame);

/* A new last quad, for the caller to fill in. */
static inline Quad *frame_extend(Frame *frame)
{
    if (frame->count == frame->capacity)
        frame_grow(frame);
    return &frame->quads[frame->count++];
}

void canvas_fill(Canvas canvas, Pixel pixel);

/* Fills the target from the top left of a source that is at least as large. */
void canvas_copy(Canvas target, Canvas source);

static inline Canvas canvas_part(Canvas canvas, Rect part)
{
    return (Canvas){canvas.pixels + part.y * canvas.stride + part.x, part.width, part.height,
                    canvas.stride};
}
