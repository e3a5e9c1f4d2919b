/* Which pictures `render` writes without alpha. */
#include "support/map_fixtures.h"

static bool is_drawn_with_alpha(const char *options)
{
    enum { COLOUR_TYPE_AT = 25, RGB = 2, RGBA = 6 };
    g_autofree char *arguments = g_strconcat("a.tmx -o a.png --background ", options, NULL);
    assert_render_says(arguments, 0, "*");
    g_autofree char *bytes = NULL;
    assert_true(g_file_get_contents("a.png", &bytes, NULL, NULL));
    assert_true(bytes[COLOUR_TYPE_AT] == RGB || bytes[COLOUR_TYPE_AT] == RGBA);
    return bytes[COLOUR_TYPE_AT] == RGBA;
}

DEFINE_TEST(layers_that_cover_the_picture_between_them_need_no_alpha)
{
    write_tmx("a.tmx", SQUARES(2, 1), SHEET LAYER("1,0") LAYER_WITH("name='top'", "0,2"));
    assert_false(is_drawn_with_alpha("transparent"));
    assert_file_shows("a.png", "rg");
    assert_true(is_drawn_with_alpha("transparent --hide-layer top"));
    assert_file_shows("a.png", "r.");
}

DEFINE_TEST(an_opaque_background_needs_no_alpha)
{
    write_tmx("a.tmx", SQUARES(2, 1), SHEET LAYER("1,0"));
    assert_false(is_drawn_with_alpha("'#000'"));
    assert_file_shows("a.png", "rk");
    assert_true(is_drawn_with_alpha("'#00000080'"));
}

DEFINE_TEST(a_faded_or_shifted_layer_does_not_cover)
{
    write_tmx("a.tmx", SQUARES(2, 1), SHEET LAYER_WITH("opacity='0.99'", "1,2"));
    assert_true(is_drawn_with_alpha("transparent"));
    write_tmx("a.tmx", SQUARES(2, 1), SHEET LAYER_WITH("offsety='1'", "1,2"));
    assert_true(is_drawn_with_alpha("transparent"));
}

DEFINE_TEST(a_gap_in_the_last_strip_of_many_is_kept)
{
    write_tmx("a.tmx", SQUARES(2, 2), SHEET LAYER("1,2,3,0"));
    assert_true(is_drawn_with_alpha("transparent --scale 300"));
    g_autoptr(Image) image = read_png("a.png");
    assert_pixel(image, 1199, 1199, CLEAR);
    write_tmx("a.tmx", SQUARES(2, 2), SHEET LAYER("1,2,3,4"));
    assert_false(is_drawn_with_alpha("transparent --scale 300"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(layers_that_cover_the_picture_between_them_need_no_alpha),
        TEST(an_opaque_background_needs_no_alpha),
        TEST(a_faded_or_shifted_layer_does_not_cover),
        TEST(a_gap_in_the_last_strip_of_many_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
