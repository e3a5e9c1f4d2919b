/* TIFF images, through libtiff. Of several pages, the first. */
#pragma once

#include "asset/image.h"

/* Zero if the header is damaged. */
Size image_tiff_size(GBytes *content);

/* `size` is the one above. NULL if the data is damaged or cut short. */
Image *image_tiff_decode(GBytes *content, Size size);
