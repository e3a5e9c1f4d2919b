/* Image files into pixels, as the editors read them. */
#pragma once

#include "asset/image.h"

/* All zero is the default. */
typedef struct {
    Colour colour_key; /* if it is opaque, pixels of this colour become transparent */
    bool is_for_ldtk;  /* LDtk reads Aseprite files in its own way; see decoders.h */
} ImageOptions;

#define IMAGE_PLAIN ((ImageOptions){{0}, false})
#define IMAGE_FOR_LDTK ((ImageOptions){{0}, true})

Image *image_decode(GBytes *content, const char *path, ImageOptions options, GError **error);

/* The options as one number, for the key of a cache, and back. */
uint32_t image_options_pack(ImageOptions options);
ImageOptions image_options_unpack(uint32_t packed);
