/* An Aseprite file as one image: the visible layers of its first frame, laid over each other with
 * their opacities and blend modes. Sprites may be RGBA, grey or indexed, and layers may be
 * tilemaps. A group's opacity goes to each of its layers, and its blend mode is not applied. */
#pragma once

#include "asset/image.h"

/* `size` is the one in the header, already found to be within the limits. NULL if the data is
 * damaged, or asks for more memory than an image may. */
Image *aseprite_decode(GBytes *content, Size size);
