/* Art that is cropped, stretched or repeated, one axis at a time. A span takes some whole texels to
 * a length in pixels, and each pair of a span across and a span down is one piece of the picture.
 * A list of spans is a GArray. */
#pragma once

#include "scene/node.h"

typedef struct {
    double start, length;
} Extent;

typedef struct {
    int first, count;
    Extent target;
} Span;

GArray *spans_create(void);

/* A texel that is only partly in `source` gets a narrower span of its own. */
void spans_add_stretched(GArray *spans, Extent source, Extent target);

/* At the art's own size, with the last copy cut short. */
void spans_add_repeated(GArray *spans, Extent source, Extent target);

/* Gives the node the place and size of one piece, and returns that piece's art. `index` is below
 * the product of the two lists' lengths. */
Art spans_place(const GArray *across, const GArray *down, size_t index, const Image *image,
                Node *node);
