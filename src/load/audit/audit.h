/* What looks wrong in a level but changes nothing that is shown. Only `check` looks for it, so that
 * it costs play and render no time, and all that it finds are warnings. */
#pragma once

#include "load/loader.h"

/* Goes through every file that the load has read. */
void audit_load(Loader *loader);

/* A format's names for the attributes that describe an image. */
typedef struct {
    const char *source, *width, *height;
} ImageWords;

/* Compares an image, which may be NULL, with the size that `element` declares, and returns it. */
const Image *audit_image(Loader *loader, const Image *image, const Element *element,
                         ImageWords words);
