#include "asset/image.h"

#include <stdatomic.h>

enum { WHITE_SERIAL = 1, LARGEST_EXAMINED = 512 * 512 };

Image *image_create(Size size)
{
    static atomic_uint_fast64_t last_serial = WHITE_SERIAL;
    Image *image = g_atomic_rc_box_new0(Image);
    Pixel *pixels = g_new0(Pixel, (size_t)size.width * (size_t)size.height);
    image->canvas = (Canvas){pixels, size.width, size.height, size.width};
    image->serial = atomic_fetch_add(&last_serial, 1) + 1;
    return image;
}

Image *image_ref(Image *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void release_pixels(void *image)
{
    g_free(((Image *)image)->canvas.pixels);
    g_free(((Image *)image)->stencil);
}

void image_unref(Image *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, release_pixels);
}

static Coverage coverage_of(Canvas part)
{
    Pixel in_any = 0;
    Pixel in_all = PIXEL_WHITE;
    Four any = {0};
    Four all = ~any;
    for (int y = 0; y < part.height; y++) {
        const Pixel *row = part.pixels + y * part.stride;
        int x = 0;
        for (; x + 4 <= part.width; x += 4) {
            any |= *(const Four *)(row + x);
            all &= *(const Four *)(row + x);
        }
        in_any |= any[0] | any[1] | any[2] | any[3];
        in_all &= all[0] & all[1] & all[2] & all[3];
        for (; x < part.width; x++) {
            in_any |= row[x];
            in_all &= row[x];
        }
        if (in_any && in_all >> 24 != 255)
            return COVERAGE_PARTIAL;
    }
    return in_any ? COVERAGE_OPAQUE : COVERAGE_EMPTY;
}

/* Many tiles may each cover most of a huge image, so it is scanned once and the result kept. */
static Coverage coverage_of_whole(const Image *image)
{
    if (!image->whole_coverage)
        ((Image *)image)->whole_coverage = 1 + (int)coverage_of(image->canvas);
    return (Coverage)(image->whole_coverage - 1);
}

Art image_art(const Image *image, Rect region)
{
    region = rect_intersect(region, image_rect(image));
    if (rect_is_empty(region))
        return (Art){image, {0}, COVERAGE_EMPTY};
    bool is_large = region.width * region.height > LARGEST_EXAMINED;
    return (Art){image, region,
                 is_large ? coverage_of_whole(image)
                          : coverage_of(canvas_part(image->canvas, region))};
}

void image_apply_colour_key(Image *image, Colour key)
{
    Canvas canvas = image->canvas;
    Pixel unwanted = colour_to_pixel(key);
    for (ptrdiff_t i = 0; key.alpha == 255 && i < canvas.stride * canvas.height; i++)
        canvas.pixels[i] = canvas.pixels[i] == unwanted ? 0 : canvas.pixels[i];
}

Art image_white(void)
{
    static Pixel pixel = PIXEL_WHITE;
    static Image white = {{&pixel, 1, 1, 1}, WHITE_SERIAL};
    return (Art){&white, {0, 0, 1, 1}, COVERAGE_OPAQUE};
}

/* How much of source pixel `from` lies under target pixel `to`. Lengths are in units in which a
 * source pixel is `to_count` long and a target pixel `from_count`, so they are whole numbers. */
static uint64_t overlap(int64_t from, int64_t from_count, int64_t to, int64_t to_count)
{
    return (uint64_t)(MIN((from + 1) * to_count, (to + 1) * from_count) -
                      MAX(from * to_count, to * from_count));
}

static Pixel mean_under(Canvas source, Size size, int64_t x, int64_t y)
{
    uint64_t sums[4] = {0};
    for (int64_t row = y * source.height / size.height; row * size.height < (y + 1) * source.height;
         row++) {
        uint64_t height = overlap(row, source.height, y, size.height);
        for (int64_t column = x * source.width / size.width;
             column * size.width < (x + 1) * source.width; column++) {
            uint64_t area = height * overlap(column, source.width, x, size.width);
            Pixel pixel = source.pixels[row * source.stride + column];
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += area * (pixel >> 8 * channel & 0xff);
        }
    }
    uint64_t whole = (uint64_t)source.width * (uint64_t)source.height;
    Pixel mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (Pixel)((sums[channel] + whole / 2) / whole) << 8 * channel;
    return mean;
}

Image *image_averaged(const Image *image, Rect region, Size size)
{
    Canvas source = canvas_part(image->canvas, region);
    Image *result = image_create(size);
    Pixel *next = result->canvas.pixels;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            *next++ = mean_under(source, size, x, y);
    return result;
}
