/* A painted block without its empty space. If most of it is clear, the parts that are not are
 * packed into a small image, so that a sparse layer costs little to keep and to paint. */
#pragma once

#include "asset/image.h"

enum { PATCHES_LARGEST_SIDE = 256 };

typedef struct {
    Art art;
    int x, y; /* where it lies */
} Patch;

typedef struct {
    Image *image; /* that all the patches are part of; NULL if there are none */
    Patch *all;
    size_t count;
} Patches;

/* Copies the pixels. `x` and `y` are where their top left corner lies. */
Patches patches_cut(Canvas pixels, int x, int y);
void patches_release(Patches *patches);
