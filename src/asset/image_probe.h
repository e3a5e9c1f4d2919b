/* Checks an image file and finds its size, for commands that will not draw it. */
#pragma once

#include "asset/image_decode.h"

/* A placeholder of that size. Its pixels mean nothing, and it takes the memory of one row. */
Image *image_stand_in(Size size);

/* Fails exactly as image_decode does, but gives a stand-in. */
Image *image_probe(GBytes *content, const char *path, ImageOptions options, GError **error);

/* The same from the header alone, for those who need only the size. It finds no damage. */
Image *image_measure(GBytes *content, const char *path, ImageOptions options, GError **error);
