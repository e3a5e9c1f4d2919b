/* What the PNG writer writes is read back by libpng, which also verifies the checksums. */
#include "support/test.h"

#include <cairo.h>
#include <isa-l/igzip_lib.h>

#include "asset/image_png.h"
#include "base/limits.h"
#include "paint/png_rows.h"
#include "paint/png_writer.h"

/* Returns the size of the file. */
static int64_t assert_round_trip(const Image *image, PngFormat format, int strip_rows)
{
    Canvas all = image->canvas;
    g_autoptr(Output) output = output_open("a.png", OUTPUT_PNG, NULL);
    int strips = (all.height + strip_rows - 1) / strip_rows;
    g_autoptr(PngWriter) writer =
        (format == PNG_RGB ? png_writer_create_opaque
                           : png_writer_create)(output, (Size){all.width, all.height}, strips);
    PngEncoder *encoder = png_encoder_create();
    for (int strip = strips - 1; strip >= 0; strip--) {
        Rect part =
            rect_intersect(image_rect(image), (Rect){0, strip * strip_rows, all.width, strip_rows});
        canvas_copy(png_encoder_canvas(encoder, (Size){part.width, part.height}),
                    canvas_part(all, part));
        assert_true(png_writer_add(writer, strip, encoder));
    }
    png_encoder_free(encoder);
    assert_true(output_commit(output, NULL));

    /* Cairo takes no surface that is wider, so there the program's own decoder has to do. */
    size_t size = sizeof(Pixel) * (size_t)all.width * (size_t)all.height;
    if (all.width > INT16_MAX) {
        g_autofree char *bytes = NULL;
        size_t length = 0;
        assert_true(g_file_get_contents("a.png", &bytes, &length, NULL));
        g_autoptr(GBytes) content = g_bytes_new(bytes, length);
        g_autoptr(Image) found = image_png_decode(content, (Size){all.width, all.height});
        assert_non_null(found);
        assert_true(memcmp(found->canvas.pixels, all.pixels, size) == 0);
    } else {
        cairo_surface_t *found = cairo_image_surface_create_from_png("a.png");
        assert_int_equal(cairo_surface_status(found), CAIRO_STATUS_SUCCESS);
        assert_true(memcmp(cairo_image_surface_get_data(found), all.pixels, size) == 0);
        cairo_surface_destroy(found);
    }
    return output_size(output);
}

static Pixel random_pixel(GRand *random, PngFormat format, uint32_t colours)
{
    uint32_t bits = g_rand_int(random) % colours * 0x9e3779b1U;
    uint8_t alpha = format == PNG_RGB || bits % 3 == 1 ? 255 : (uint8_t)(bits >> 24);
    return colour_to_pixel(
        (Colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), alpha});
}

/* Noise, runs and repeats of all lengths, from near and from beyond deflate's reach. */
static Image *repetitive_image(GRand *random, Size size, PngFormat format)
{
    Image *image = image_create(size);
    Pixel *pixels = image->canvas.pixels;
    uint32_t colours = 1U << g_rand_int_range(random, 1, 20);
    int longest_bits = g_rand_int_range(random, 3, 12);
    for (int at = 0, count = size.width * size.height; at < count;) {
        const int distances[] = {0, 1, size.width, g_rand_int_range(random, 2, 40),
                                 g_rand_int_range(random, 8000, 12000)};
        int distance = distances[g_rand_int_range(random, 0, G_N_ELEMENTS(distances))];
        int length = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, longest_bits));
        for (int end = MIN(count, at + length); at < end; at++)
            pixels[at] = distance > 0 && distance <= at ? pixels[at - distance]
                                                        : random_pixel(random, format, colours);
    }
    return image;
}

DEFINE_TEST(every_pixel_comes_back)
{
    static const int widths[] = {1,    2,    7,    8,    9,     130,   777,
                                 4095, 8191, 8192, 8193, 10921, 10922, 20000};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t trial = 0; trial < 8 * G_N_ELEMENTS(widths); trial++) {
        int width = widths[trial / 8];
        int height = 3 + MIN(300, 60000 / width);
        PngFormat format = trial % 2 ? PNG_RGB : PNG_RGBA;
        g_autoptr(Image) image = repetitive_image(random, (Size){width, height}, format);
        assert_round_trip(image, format,
                          trial % 8 < 4 ? height : g_rand_int_range(random, 1, height));
    }
}

DEFINE_TEST(a_run_or_a_repeat_may_be_longer_than_one_match_can_say)
{
    for (int period = 1; period <= 3; period++) {
        g_autoptr(Image) image = image_create((Size){LIMIT_PICTURE_SIDE, 2});
        for (int i = 0; i < 2 * LIMIT_PICTURE_SIDE; i++)
            image->canvas.pixels[i] = i % period ? RED : WHITE;
        assert_round_trip(image, PNG_RGB, 2);
        assert_round_trip(image, PNG_RGBA, 2);
    }
}

DEFINE_TEST(a_flat_area_takes_a_few_bits_for_each_copy)
{
    g_autoptr(Image) image = image_create((Size){2000, 100});
    canvas_fill(image->canvas, BLUE);
    const int copies = 2000 * 100 * 4 / 258; /* from the row above, each would take 13 bits */
    assert_true(assert_round_trip(image, PNG_RGBA, 100) * 8 < (int64_t)copies * 6);
}

DEFINE_TEST(rows_get_the_straight_colours_and_the_checksum_of_their_bytes)
{
    enum { WIDTH = 256 * 257 / 2 - 5 };
    g_autofree Pixel *row = g_new(Pixel, WIDTH + 5);
    g_autofree Colour *wanted = g_new(Colour, WIDTH + 5);
    int count = 0;
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        for (uint32_t red = 0; red <= alpha; red++, count++) {
            row[count] = alpha << 24 | red << 16 | (alpha - red) << 8 | red / 2;
            wanted[count] = colour_from_pixel(row[count]);
        }
    }
    uint32_t checksum = isal_adler32(isal_adler32(ADLER_START, (const uint8_t *)"", 1),
                                     (const uint8_t *)wanted, sizeof(Colour) * WIDTH);
    assert_int_equal(png_row_prepare(row, WIDTH, PNG_RGBA, ADLER_START), checksum);
    for (int x = 0; x < WIDTH; x++) {
        Colour c = wanted[x];
        assert_int_equal(row[x],
                         (uint32_t)c.alpha << 24 | (uint32_t)(c.red << 16 | c.green << 8 | c.blue));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_pixel_comes_back),
        TEST(a_run_or_a_repeat_may_be_longer_than_one_match_can_say),
        TEST(a_flat_area_takes_a_few_bits_for_each_copy),
        TEST(rows_get_the_straight_colours_and_the_checksum_of_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
