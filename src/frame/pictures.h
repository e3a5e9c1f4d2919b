/* Images made for drawing and kept from frame to frame: shrunken art, text and shapes, and blocks
 * of far-off tiles. A picture stays valid until the next sweep, so a frame may borrow it. */
#pragma once

#include "asset/image.h"
#include "base/ticks.h"

typedef enum {
    PICTURE_SHRUNKEN,
    PICTURE_LIGHTENED,
    PICTURE_PASSING,
    PICTURE_BLOCK,
    PICTURE_CELLS,
    PICTURE_FIGURE /* + FigureKind */
} PictureKind;

/* All that a picture depends on. It is compared as bytes, and has no padding. */
typedef struct {
    uint64_t source; /* the serial number of an image, a grid or a text */
    uint32_t kind;
    Pixel colour;
    Rect region, window;
    Vec x_axis, y_axis, size;
} PictureKey;

typedef struct {
    Art art;
    Tick from, until; /* the ages of the scene at which it is right; never, when new */
} Picture;

typedef struct Pictures Pictures;

Pictures *pictures_create(void);
void pictures_free(Pictures *pictures);

/* Makes an empty picture if there is none. */
Picture *pictures_get(Pictures *pictures, const PictureKey *key);

/* Takes the image, which may be NULL for a picture of nothing. */
void pictures_fill(Pictures *pictures, Picture *picture, Image *image);

/* Counts the picture, which is of that size or made from that much, towards the frame's limit. Past
 * the limit it gives NULL. */
Picture *pictures_get_within_limit(Pictures *pictures, const PictureKey *key, Size size);

/* Whether that has happened in this frame. */
bool pictures_are_past_limit(const Pictures *pictures);

/* The art, averaged down to that size, or as it is once past the limit. */
const Art *pictures_shrunken(Pictures *pictures, const Art *art, Size size);

/* The art as Tiled has it before it tints: each translucent pixel laid on white, and then made as
 * translucent as it was. */
const Art *pictures_lightened(Pictures *pictures, const Art *art);

/* Takes an image that is needed for this frame alone. */
const Art *pictures_keep(Pictures *pictures, Image *image);

/* Call between frames. Drops what has long gone unused or, if `thoroughly`, all that the last frame
 * did not use. */
void pictures_sweep(Pictures *pictures, bool thoroughly);
