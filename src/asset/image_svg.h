/* SVG drawings, through librsvg, as pixels at the size that they state. A drawing reads no other
 * file, so one that links to an image is refused rather than drawn without it. */
#pragma once

#include "asset/image.h"

bool image_is_svg(GBytes *content);
bool image_svg_size(GBytes *content, Size *size, GError **error);

/* `size` is the one above. NULL if it cannot be drawn. */
Image *image_svg_decode(GBytes *content, Size size);
