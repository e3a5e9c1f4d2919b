/* The image formats that have a source file of their own, for image_header.c and image_decode.c.
 *
 * A _size function reads only the header, and gives zero if that is damaged. A _decode function is
 * given the size of its result, already checked against the limits, and returns NULL if the data is
 * damaged or cut short. */
#pragma once

#include "asset/image.h"

/* Grey, colour and CMYK. */
Size image_jpeg_size(GBytes *content);
Image *image_jpeg_decode(GBytes *content, Size size);

/* The first frame, on its screen. */
Size image_gif_size(GBytes *content);
Image *image_gif_decode(GBytes *content, Size size);

/* Of several pages, the first. */
Size image_tiff_size(GBytes *content);
Image *image_tiff_decode(GBytes *content, Size size);

/* Of an animation, the first frame on its whole canvas. */
Size image_webp_size(GBytes *content);
Image *image_webp_decode(GBytes *content, Size size);

/* A drawing is made into pixels at the size that it states. It may read no other file, so one that
 * links to an image is refused rather than drawn without it. */
bool image_is_svg(GBytes *content);
bool image_svg_size(GBytes *content, Size *size, GError **error);
Image *image_svg_decode(GBytes *content, Size size);

/* The first frame as Aseprite shows it, with the opacities and blend modes of layers and groups.
 * Sprites may be RGBA, grey or indexed, and layers may be tilemaps. This and the next also return
 * NULL if the file asks for more memory than an image may take. */
Image *aseprite_decode(GBytes *content, Size size);

/* As LDtk shows it: every frame, row by row in a square sheet. LDtk blends nothing. It copies the
 * pixels of each layer that is itself visible, whatever its opacity and whatever its group. */
Image *aseprite_decode_sheet(GBytes *content, Size size);

/* How many frames lie along each side of that sheet. */
int aseprite_sheet_side(int frame_count);
