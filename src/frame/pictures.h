/* Images made for drawing and kept from frame to frame: shrunken art, text and shapes, and blocks
 * of far-off tiles. A picture stays valid until the next sweep, so a frame may borrow it. */
#pragma once

#include "base/ticks.h"
#include "frame/patches.h"

typedef enum {
    PICTURE_SHRUNKEN,
    PICTURE_HALVED,
    PICTURE_LIGHTENED,
    PICTURE_REPEATED,
    PICTURE_TEMPORARY,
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
    Tick from, until;       /* the scene's ages for which it is valid; none, when new */
    Patches patches;        /* which a block has instead of `art` */
    int64_t drawn_in_parts; /* of a figure: how many of its pixels were drawn for lack of `art` */
} Picture;

typedef struct Pictures Pictures;

Pictures *pictures_create(void);
void pictures_free(Pictures *pictures);

/* Makes an empty picture if there is none. */
Picture *pictures_get(Pictures *pictures, const PictureKey *key);

/* Takes the image, which may be NULL for a picture of nothing. */
void pictures_fill(Pictures *pictures, Picture *picture, Image *image);

/* The same for a block. It takes the patches. */
void pictures_fill_block(Pictures *pictures, Picture *picture, Patches patches);

/* Like pictures_get, but charges `size` to the frame's limit on pixels, once for each picture.
 * Returns NULL past the limit. */
Picture *pictures_get_within_limit(Pictures *pictures, const PictureKey *key, Size size);

/* Whether this frame has passed that limit. */
bool pictures_are_past_limit(const Pictures *pictures);

/* Large art is shrunk from a halved copy, which many sizes share, and not from all its pixels. */
static inline bool art_is_large(const Art *art)
{
    return art->region.width * art->region.height > 64 * 64;
}

/* That copy, from which canvas_resize can make `size`. Past the limit, it is the art as it is. */
const Art *pictures_halved(Pictures *pictures, const Art *art, Size size);

/* The art, averaged down to that size, or as it is once past the limit. */
const Art *pictures_shrunken(Pictures *pictures, const Art *art, Size size);

/* The art as Tiled prepares it for tinting: each translucent pixel is blended onto white, and then
 * given its alpha back. */
const Art *pictures_lightened(Pictures *pictures, const Art *art);

/* That many copies of the art, side by side. */
const Art *pictures_repeated(Pictures *pictures, const Art *art, Size copies);

/* Takes an image that is needed for this frame alone. */
const Art *pictures_keep(Pictures *pictures, Image *image);

/* Call between frames. Drops what has long gone unused or, if `thoroughly`, all that the last frame
 * did not use. */
void pictures_sweep(Pictures *pictures, bool thoroughly);
