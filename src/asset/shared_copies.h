/* Resized copies of art that all threads share. Each thread of an export has pictures of its own,
 * and would otherwise make and hold the same copies as the others. A copy lasts only while some
 * thread holds it. */
#pragma once

#include "asset/image.h"

typedef Image *(*ArtResizer)(const Art *art, Size size);

/* Calls `resize` unless another caller holds that copy, or is making it. The caller gets a
 * reference to the image, and must call shared_copy_release as well as drop that. */
Image *shared_copy_acquire(const Art *art, Size size, ArtResizer resize);
void shared_copy_release(const Image *image);
