/* A level declares the size of an image, and the file may since have changed. */
#pragma once

#include "load/loader.h"

/* A format's names for the attributes that describe an image. */
typedef struct {
    const char *source, *width, *height;
} ImageWords;

/* When checking, warns if tiles would shift. Returns the image, which may be NULL. */
const Image *image_size_compare(Loader *loader, const Image *image, const Element *element,
                                ImageWords words);
