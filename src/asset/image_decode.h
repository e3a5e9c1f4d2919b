/* Image files into pixels. */
#pragma once

#include "asset/image.h"

/* Opaque pixels of `colour_key`, if that is opaque, become transparent. */
Image *image_decode(GBytes *content, const char *path, Colour colour_key, GError **error);
