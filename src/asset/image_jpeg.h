/* JPEG images, through libjpeg: grey, colour and CMYK. */
#pragma once

#include "asset/image.h"

/* Zero if the header is damaged. */
Size image_jpeg_size(GBytes *content);

/* `size` is the one above. NULL if the data is damaged or cut short. */
Image *image_jpeg_decode(GBytes *content, Size size);
