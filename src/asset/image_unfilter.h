/* A PNG's inflated rows into pixels. */
#pragma once

#include "asset/image.h"

typedef enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_MEAN, FILTER_PAETH } PngFilter;

/* Each row is a PngFilter in one byte, and then RGB or RGBA bytes. One more may be read at the end.
 */
Image *image_unfilter(const uint8_t *rows, Size size, bool has_alpha);
