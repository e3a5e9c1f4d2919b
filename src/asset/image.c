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
