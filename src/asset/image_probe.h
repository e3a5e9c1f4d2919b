/* Whether an image can be read, and its size, for those who will not draw it. */
#pragma once

#include "asset/image_decode.h"

/* An image whose pixels mean nothing, and take no memory to speak of. */
Image *image_stand_in(Size size);

/* Fails exactly as image_decode does, but gives a stand-in. */
Image *image_probe(GBytes *content, const char *path, ImageOptions options, GError **error);
