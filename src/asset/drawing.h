/* Draws on an Image with cairo, whose pixel format is the same as ours. */
#pragma once

#include <cairo.h>

#include "asset/image.h"

/* The caller ends with cairo_destroy. */
cairo_t *drawing_begin(Image *image);
void drawing_set_colour(cairo_t *cairo, Colour colour);

/* So that the image shows `window` of what is drawn under `transform`. */
void drawing_set_transform(cairo_t *cairo, const Transform *transform, Rect window);
