/* WebP images, through libwebp. Of an animation, the first frame on its whole canvas. */
#pragma once

#include "asset/image.h"

/* Zero if the header is damaged. */
Size image_webp_size(GBytes *content);

/* `size` is the one above. NULL if the data is damaged or cut short. */
Image *image_webp_decode(GBytes *content, Size size);
