#include "support/random_frame.h"

#include "asset/resize.h"

static Image *noise(GRand *random, Size size)
{
    Image *image = image_create(size);
    for (int i = 0; i < size.width * size.height; i++)
        image->canvas.pixels[i] = random_pixel(random);
    return image;
}

static Image *resized(const Image *image, Size size)
{
    Image *result = image_create((Size){abs(size.width), abs(size.height)});
    canvas_resize(result->canvas, 0, 0, image->canvas, size);
    return result;
}

DEFINE_TEST(shrinking_gives_the_mean_under_each_pixel_within_rounding)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int width = 1; width < 1000; width += 1 + width / 3) {
        Size own = {width, 1 + width % 23};
        g_autoptr(Image) image = noise(random, own);
        for (int tenths = 10; tenths <= 10 * MOST_SHRINKAGE; tenths += 2) {
            Size size = {(own.width * 10 + tenths - 1) / tenths,
                         (own.height * 10 + tenths - 1) / tenths};
            g_autoptr(Image) found = resized(image, size);
            g_autoptr(Image) wanted = image_averaged(image, image_rect(image), size);
            assert_same_picture(found, wanted, 2);
        }
    }
}

DEFINE_TEST(any_part_of_any_flip_has_the_pixels_of_the_whole)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Image) image = noise(random, (Size){400, 30});
    for (int trial = 0; trial < 100; trial++) {
        Size size = {g_rand_int_range(random, 134, 900), g_rand_int_range(random, 10, 70)};
        g_autoptr(Image) whole = resized(image, size);
        Rect part;
        part.x = g_rand_int_range(random, 0, size.width);
        part.y = g_rand_int_range(random, 0, size.height);
        part.width = g_rand_int_range(random, 0, size.width - part.x) + 1;
        part.height = g_rand_int_range(random, 0, size.height - part.y) + 1;
        g_autoptr(Image) found = image_create((Size){part.width, part.height});
        canvas_resize(
            found->canvas, part.x, part.y, image->canvas,
            (Size){trial & 1 ? -size.width : size.width, trial & 2 ? -size.height : size.height});
        for (int y = part.y; y < part.y + part.height; y++)
            for (int x = part.x; x < part.x + part.width; x++)
                assert_int_equal(pixel_at(found, x - part.x, y - part.y),
                                 pixel_at(whole, trial & 1 ? size.width - 1 - x : x,
                                          trial & 2 ? size.height - 1 - y : y));
    }
}

DEFINE_TEST(halving_again_and_again_keeps_the_brightness)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(Image) image = noise(random, (Size){512, 512});
    g_autoptr(Image) wanted = image_averaged(image, image_rect(image), (Size){1, 1});
    for (int side = 256; side >= 8; side /= 2) {
        g_autoptr(Image) before = image;
        image = resized(before, (Size){side, side});
    }
    g_autoptr(Image) found = image_averaged(image, image_rect(image), (Size){1, 1});
    assert_same_picture(found, wanted, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(shrinking_gives_the_mean_under_each_pixel_within_rounding),
        TEST(any_part_of_any_flip_has_the_pixels_of_the_whole),
        TEST(halving_again_and_again_keeps_the_brightness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
