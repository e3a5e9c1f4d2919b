/* A Tiled map that another names as an image. It is loaded into a scene of its own and drawn once.
 */
#pragma once

#include "load/loader.h"

/* As loader_image. */
const Image *map_image_load(Loader *loader, const Attribute *reference, ImageOptions options);
