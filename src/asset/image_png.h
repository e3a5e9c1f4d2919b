/* A fast path for ordinary, valid PNGs. Anything doubtful is left to the general decoder. */
#pragma once

#include "asset/image.h"

/* Verifies the file by decompressing it. It makes no pixels, since that is most of the work and
 * cannot fail. `size` is what its header declares. */
bool image_png_is_valid(GBytes *content, Size size);

/* Returns NULL unless the file is valid, and has a palette or is 8-bit RGB or RGBA without a colour
 * key. */
Image *image_png_decode(GBytes *content, Size size);
