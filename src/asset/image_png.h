/* A short way through PNGs that are plainly sound. Any doubt is left to the general decoder. */
#pragma once

#include "asset/image.h"

/* Without making pixels, which is most of the work and cannot fail. `size` is what it declares. */
bool image_png_is_valid(GBytes *content, Size size);

/* NULL unless it is sound and of the usual kind: RGB or RGBA, a byte each, with no colour key. */
Image *image_png_decode(GBytes *content, Size size);

typedef enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_MEAN, FILTER_PAETH } PngFilter;

/* Turns decompressed rows into pixels. Each row is a PngFilter in one byte, and then RGB or RGBA
 * bytes. It may read one byte past the last row. */
Image *image_unfilter(const uint8_t *rows, Size size, bool has_alpha);
