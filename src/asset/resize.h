/* Pixels at another size. Where they are shrunk, each is the mean of the area that it stands for.
 */
#pragma once

#include "asset/image.h"

/* The region at any size. It is exact, and its cost follows the
 * region's size. */
Image *image_averaged(const Image *image, Rect region, Size size);

/* canvas_resize divides a side by this at most. */
enum { MOST_SHRINKAGE = 3 };

/* Fills the target with a part of the source as it is at `size`, where a negative side flips it.
 * `x` and `y` are that part's top left corner. A side that grows is interpolated. It may be off by
 * one in a channel, and its cost follows the target's size. */
void canvas_resize(Canvas target, int x, int y, Canvas source, Size size);
