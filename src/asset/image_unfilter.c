#include "asset/image_png.h"

#include <string.h>

/* A pixel's four bytes, each widened to 16 bits so that sums fit. */
typedef int16_t Channels __attribute__((vector_size(8)));

static inline Channels spread(uint32_t bytes)
{
    return (Channels)((bytes & 0x00ff00ffU) | (uint64_t)(bytes & 0xff00ff00U) << 24);
}

static inline uint32_t packed(Channels channels)
{
    return (uint32_t)((uint64_t)channels | (uint64_t)channels >> 24);
}

static inline Channels distance(Channels a)
{
    return (a ^ a >> 15) - (a >> 15);
}

static inline Channels choose(Channels condition, Channels yes, Channels no)
{
    return (condition & yes) | (~condition & no);
}

/* The neighbour nearest to left + above - corner. */
static inline Channels paeth(Channels left, Channels above, Channels corner)
{
    Channels to_left = distance(above - corner);
    Channels to_above = distance(left - corner);
    Channels to_corner = distance(left + above - corner - corner);
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

/* `row` holds the row above, and becomes this one. Without alpha its top bytes mean nothing. */
__attribute__((always_inline)) static inline void undo(PngFilter filter, const uint8_t *bytes,
                                                       int step, uint32_t *row, int width)
{
    Channels left = {0};
    Channels corner = {0};
    for (int x = 0; x < width; x++, bytes += step) {
        uint32_t difference = 0;
        memcpy(&difference, bytes, sizeof difference);
        Channels above = spread(row[x]);
        Channels guess = filter == FILTER_PAETH   ? paeth(left, above, corner)
                         : filter == FILTER_MEAN  ? (left + above) >> 1
                         : filter == FILTER_ABOVE ? above
                         : filter == FILTER_LEFT  ? left
                                                  : (Channels){0};
        left = (guess + spread(GUINT32_FROM_LE(difference))) & 255;
        corner = above;
        row[x] = packed(left);
    }
}

/* Passes each filter as a constant, so that the compiler makes a separate loop for it. */
static void undo_filter(const uint8_t *bytes, int step, uint32_t *row, int width)
{
    if (bytes[0] == FILTER_PAETH)
        undo(FILTER_PAETH, bytes + 1, step, row, width);
    else if (bytes[0] == FILTER_MEAN)
        undo(FILTER_MEAN, bytes + 1, step, row, width);
    else if (bytes[0] == FILTER_ABOVE)
        undo(FILTER_ABOVE, bytes + 1, step, row, width);
    else if (bytes[0] == FILTER_LEFT)
        undo(FILTER_LEFT, bytes + 1, step, row, width);
    else
        undo(FILTER_NONE, bytes + 1, step, row, width);
}

static inline Pixel pixel_of(uint32_t bytes)
{
    uint8_t alpha = (uint8_t)(bytes >> 24);
    if (alpha == 255)
        return (bytes & 0xff00ff00U) | (bytes >> 16 & 0xff) | (bytes & 0xff) << 16;
    return alpha ? colour_to_pixel((Colour){(uint8_t)bytes, (uint8_t)(bytes >> 8),
                                            (uint8_t)(bytes >> 16), alpha})
                 : 0;
}

Image *image_unfilter(const uint8_t *rows, Size size, bool has_alpha)
{
    int step = has_alpha ? 4 : 3;
    uint32_t opaque = has_alpha ? 0 : 0xff000000U;
    g_autofree uint32_t *row = g_new0(uint32_t, (size_t)size.width);
    Image *image = image_create(size);
    Pixel *next = image->canvas.pixels;
    for (int y = 0; y < size.height; y++, rows += 1 + (ptrdiff_t)step * size.width) {
        undo_filter(rows, step, row, size.width);
        for (int x = 0; x < size.width; x++)
            *next++ = pixel_of(row[x] | opaque);
    }
    return image;
}
