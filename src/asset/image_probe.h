/* Whether an image can be read, and its size, for those who will not draw it. */
#pragma once

#include "asset/image.h"

/* Fails exactly as image_decode does, but the pixels of the result mean nothing, and take no
 * memory to speak of. */
Image *image_probe(GBytes *content, const char *path, Colour colour_key, GError **error);
