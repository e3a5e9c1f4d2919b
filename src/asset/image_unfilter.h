/* The decompressed rows of a PNG into pixels, a row at a time. */
#pragma once

#include "asset/image.h"

typedef enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_MEAN, FILTER_PAETH } PngFilter;

/* How a row holds its pixels: as RGB in 24 bits, RGBA in 32, or an index in 1, 2, 4 or 8. */
typedef struct {
    int bits;
    uint32_t palette_size;
    Pixel palette[256];
} PngPixels;

typedef struct Unfilter Unfilter;

/* It fills the canvas from the top, and borrows `pixels`. */
Unfilter *unfilter_create(Canvas canvas, const PngPixels *pixels);
void unfilter_free(Unfilter *unfilter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unfilter, unfilter_free)

/* The row is a PngFilter in one byte, and then the pixels. Rows reach the canvas a batch at a time,
 * and at the last row. Returns false if an index of that batch lies past the palette. */
bool unfilter_add_row(Unfilter *unfilter, const uint8_t *row);
