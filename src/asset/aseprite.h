/* An Aseprite file as one image. Sprites may be RGBA, grey or indexed, and layers may be tilemaps.
 *
 * For both decoders, `size` is the result's, already found to be within the limits. They give NULL
 * if the data is damaged, or asks for more memory than an image may. */
#pragma once

#include "asset/image.h"

/* The first frame as Aseprite shows it, with the opacities and blend modes of layers and groups. */
Image *aseprite_decode(GBytes *content, Size size);

/* As LDtk shows it: every frame, row by row in a square sheet. LDtk blends nothing. It copies the
 * pixels of each layer that is itself visible, whatever its opacity and whatever its group. */
Image *aseprite_decode_sheet(GBytes *content, Size size);

/* How many frames lie along each side of that sheet. */
int aseprite_sheet_side(int frame_count);
