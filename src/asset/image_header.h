/* An image file's format and size, from its first bytes. Decoders take memory for whatever size a
 * file declares, so only formats whose size can be checked beforehand are opened. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

typedef struct {
    const char *format; /* as SDL_image names it */
    Size size;
} ImageHeader;

/* Fails on an unknown format, or a size past the limits. TGA has no signature, so `path` is needed
 * for its extension. */
bool image_header_read(GBytes *content, const char *path, ImageHeader *header, GError **error);
