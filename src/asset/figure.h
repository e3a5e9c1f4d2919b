/* Things with smooth outlines, drawn into an image at the resolution at which they will be seen. */
#pragma once

#include "asset/image.h"
#include "asset/outline.h"
#include "asset/text_block.h"

typedef enum {
    FIGURE_ELLIPSE,
    FIGURE_TEXT,
    FIGURE_MARKER, /* a red cross on half black, where art is missing */
    FIGURE_OUTLINE,
} FigureKind;

typedef struct {
    FigureKind kind;
    Vec size;
    Colour colour;
    const TextBlock *text;
    const Outline *outline;
} Figure;

/* All that drawing it touches. */
Box figure_bounds(const Figure *figure);

/* The pixels in `window` of the figure under `transform`. */
Image *figure_draw(const Figure *figure, const Transform *transform, Rect window);
