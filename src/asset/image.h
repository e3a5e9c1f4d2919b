/* Pixels in memory. An image is filled once and never changes after, so its serial number can
 * stand for its content in any cache. Images are shared by counted references. */
#pragma once

#include <glib.h>

#include "base/quad.h"

typedef struct Stencil Stencil;

struct Image {
    Canvas canvas;
    uint64_t serial;
    _Atomic int whole_coverage; /* cached by image_art: 0 if unknown, or the Coverage plus 1 */
    Stencil *stencil;           /* see image_stencil.h */
};

typedef enum { COVERAGE_EMPTY, COVERAGE_PARTIAL, COVERAGE_OPAQUE } Coverage;

/* A region of an image, and its coverage, which lets a painter skip work. It borrows the image; a
 * NULL image stands for art that is missing. */
typedef struct {
    const Image *image;
    Rect region;
    Coverage coverage;
} Art;

/* Transparent to begin with. */
Image *image_create(Size size);
Image *image_ref(Image *image);
void image_unref(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_unref)

static inline Rect image_rect(const Image *image)
{
    return (Rect){0, 0, image->canvas.width, image->canvas.height};
}

/* For caches of art. Its highest bits are the best mixed. */
static inline uint32_t image_region_hash(const Image *image, Rect region)
{
    return (uint32_t)image->serial * 0x9e3779b1U + (uint32_t)region.x * 0x85ebca6bU +
           (uint32_t)region.y * 0xc2b2ae35U;
}

/* `region` is cut to the image. A large one may be called partial when it is not. */
Art image_art(const Image *image, Rect region);

/* Clears the pixels of that colour, if it is opaque. Only for an image that is still being made. */
void image_apply_colour_key(Image *image, Colour key);

/* One white pixel, which a quad's colour turns into any rectangle. */
Art image_white(void);
