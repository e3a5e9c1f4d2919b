#include "support/test.h"

#include <math.h>

#include "base/colour.h"

DEFINE_TEST(css_puts_alpha_last_and_tiled_first)
{
    Colour css;
    Colour tiled;
    assert_true(colour_parse_css("#11223344", &css));
    assert_true(colour_parse_tiled("#44112233", &tiled));
    assert_memory_equal(&css, (&(Colour){0x11, 0x22, 0x33, 0x44}), sizeof css);
    assert_memory_equal(&css, &tiled, sizeof css);
}

DEFINE_TEST(short_forms_double_each_digit_and_only_tiled_may_drop_the_hash)
{
    Colour colour;
    assert_true(colour_parse_css("#f0A", &colour));
    assert_memory_equal(&colour, (&(Colour){0xff, 0, 0xaa, 0xff}), sizeof colour);
    assert_true(colour_parse_css("#1238", &colour));
    assert_memory_equal(&colour, (&(Colour){0x11, 0x22, 0x33, 0x88}), sizeof colour);
    assert_true(colour_parse_tiled("ff00fe", &colour));
    assert_memory_equal(&colour, (&(Colour){0xff, 0, 0xfe, 0xff}), sizeof colour);
    assert_false(colour_parse_css("ff00fe", &colour));
    assert_false(colour_parse_tiled("#1238", &colour));
}

DEFINE_TEST(a_wrong_colour_leaves_the_result_alone)
{
    const char *wrong[] = {"",           "#",    "#12",   "#12345", "#1234567",
                           "#123456789", "#ggg", "#123 ", "red"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        Colour colour = COLOUR_WHITE;
        assert_false(colour_parse_css(wrong[i], &colour));
        assert_false(colour_parse_tiled(wrong[i], &colour));
        assert_int_equal(colour_to_pixel(colour), WHITE);
    }
}

DEFINE_TEST(every_product_of_bytes_rounds_to_nearest)
{
    for (uint32_t a = 0; a < 256; a++)
        for (uint32_t b = 0; b < 256; b++)
            assert_int_equal(byte_multiply(a, b), lround(a * b / 255.0));
    Colour product = colour_multiply((Colour){255, 128, 0, 51}, (Colour){7, 128, 9, 100});
    assert_memory_equal(&product, (&(Colour){7, 64, 0, 20}), sizeof product);
}

DEFINE_TEST(every_pixel_survives_the_trip_through_a_colour)
{
    assert_int_equal(colour_to_pixel((Colour){255, 100, 0, 128}), 0x80803200);
    for (Pixel alpha = 0; alpha < 256; alpha++) {
        for (Pixel value = 0; value <= alpha; value++) {
            Pixel pixel = alpha << 24 | value << 16 | (alpha - value) << 8 | value / 2;
            assert_int_equal(colour_to_pixel(colour_from_pixel(pixel)), pixel);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(css_puts_alpha_last_and_tiled_first),
        TEST(short_forms_double_each_digit_and_only_tiled_may_drop_the_hash),
        TEST(a_wrong_colour_leaves_the_result_alone),
        TEST(every_product_of_bytes_rounds_to_nearest),
        TEST(every_pixel_survives_the_trip_through_a_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
