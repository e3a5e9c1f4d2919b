#include "support/map_fixtures.h"

#define GREY_PIXEL                                                                                 \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
#define EMBEDDED "<image format='png'><data encoding='base64'>\n" GREY_PIXEL "\n</data></image>"

DEFINE_TEST(each_blend_mode_works_through_each_kind_of_layer)
{
    /* By the formulas of W3C's Compositing and Blending, for #dc1e1e over #4080c0. */
    const struct {
        const char *mode;
        Pixel result;
    } cases[] = {
        {"normal", 0xffdc1e1e},     {"add", 0xffff9ede},         {"multiply", 0xff370f17},
        {"screen", 0xffe58fc7},     {"overlay", 0xff6e1f90},     {"darken", 0xff401e1e},
        {"lighten", 0xffdc80c0},    {"color-dodge", 0xffff91da}, {"color-burn", 0xff220000},
        {"hard-light", 0xffcb1e2d}, {"soft-light", 0xff6e4f9c},  {"difference", 0xff9c62a2},
        {"exclusion", 0xffae80b1},
    };
    write_png("r.png", "r", 2);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *mode = cases[i].mode;
        write_tmx(
            "a.tmx", SQUARES(4, 1) "backgroundcolor='#4080c0'",
            SHEET LAYER_WITH(
                "mode='%s'",
                "1,0,0,0") "<imagelayer mode='%s' offsetx='2'><image source='r.png'/></imagelayer>"
                           "<objectgroup mode='%s'><object gid='1' x='4' y='2'/></objectgroup>",
            mode, mode, mode);
        g_autoptr(Image) image = rendered("a.tmx");
        for (int x = 0; x < 6; x += 2)
            assert_pixel(image, x, 0, cases[i].result);
        assert_pixel(image, 6, 0, 0xff4080c0);
    }
}

DEFINE_TEST(parallax_shows_only_through_a_camera_and_nested_factors_multiply)
{
    write_tmx(
        "a.tmx", SQUARES(40, 4),
        SHEET
        "<objectgroup><object gid='1' x='32' y='2'/></objectgroup>"
        "<objectgroup parallaxx='0.5'><object gid='2' x='16' y='4'/></objectgroup>"
        "<group parallaxx='0.5'><objectgroup parallaxx='0.5'><object gid='3' x='4' "
        "y='6'/></objectgroup></group>"
        "<objectgroup parallaxx='0' parallaxy='0'><object gid='4' x='2' y='4'/></objectgroup>");
    g_autoptr(Image) whole = rendered("a.tmx");
    assert_box(whole, GREEN, (Rect){16, 2, 2, 2});
    assert_box(whole, BLUE, (Rect){4, 4, 2, 2});

    /* The view's centre is at 32,4. */
    assert_renders("a.tmx --camera 24,0 --size 16x8", 2, "....r... ....g... ..b..... .....y..");
}

DEFINE_TEST(layers_line_up_when_the_view_is_centred_on_the_parallax_origin)
{
    write_tmx("a.tmx", SQUARES(4, 1) "parallaxoriginx='4' parallaxoriginy='1'",
              SHEET LAYER_WITH("parallaxx='0.5' parallaxy='3'", "1,2,3,4"));
    assert_renders("a.tmx --camera 0,0 --size 8x2", 2, "rgby");
    assert_renders("a.tmx --camera 4,0 --size 8x2", 2, "gby.");
}

DEFINE_TEST(a_repeating_image_fills_the_view_along_its_axes_even_far_from_the_map)
{
    const char *cases[][2] = {
        {"repeatx='1'", "rgr byb ..."},
        {"repeatx='1' repeaty='1'", "rgr byb rgr"},
        {"repeatx='1' repeaty='1' offsetx='2' offsety='-2'", "yby grg yby"},
        {"repeaty='1'", "... ... ..."},
        {"repeaty='1' parallaxx='0' offsetx='-3'", "rg. by. rg."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_tmx("a.tmx", SQUARES(1, 1), "<imagelayer %s><image source='t.png'/></imagelayer>",
                  cases[i][0]);
        assert_renders("a.tmx --camera -4000,0 --size 6x6", 2, cases[i][1]);
    }
}

DEFINE_TEST(a_tile_can_be_fitted_to_the_grid_and_offset)
{
    const char *cases[][2] = {
        {">", ".... .... .... rg.."},
        {"><tileoffset x='1' y='-2'/>", ".... .rg. .... ...."},
        {"tilerendersize='grid'>", "rrgg rrgg rrgg rrgg"},
        {"tilerendersize='grid' fillmode='preserve-aspect-fit'>", ".... rrgg rrgg ...."},
    };
    write_png("wide.png", "rg", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_tmx("a.tmx", GRID(orthogonal, 1, 1, 4, 4),
                  "<tileset firstgid='1' %s<tile id='0' probability='0.1'><image "
                  "source='wide.png'/></tile></tileset>" LAYER("1"),
                  cases[i][0]);
        assert_renders("a.tmx", 1, cases[i][1]);
    }
}

DEFINE_TEST(an_animation_keeps_its_cells_flips)
{
    write_png("two.png", "rgby", 2);
    write_tmx(
        "a.tmx", GRID(orthogonal, 1, 1, 4, 2),
        "<tileset firstgid='1' tilewidth='4' tileheight='2'><image source='two.png'/><tile "
        "id='0'><animation><frame tileid='0' duration='100'/>"
        "<frame tileid='1' duration='100'/></animation></tile></tileset>" LAYER("2147483649"));
    assert_renders("a.tmx", 2, "gr");
    assert_renders("a.tmx --advance-animations 100", 2, "yb");
}

DEFINE_TEST(numbered_properties_animate_a_tile)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              SHEET_WITH("<tile id='0'><properties><property name='animation-frame0' "
                         "value='1'/><property name='animation-delay0' value='5'/>"
                         "<property name='animation-frame1' value='2'/><property "
                         "name='animation-delay1' value='5'/></properties></tile>") LAYER("1"));
    assert_renders("a.tmx --advance-animations 49", 2, "g");
    assert_renders("a.tmx --advance-animations 50", 2, "b");
}

DEFINE_TEST(an_image_can_be_embedded_in_a_tileset_a_tile_or_a_layer)
{
    write_tmx("a.tmx", GRID(orthogonal, 3, 1, 1, 1),
              "<tileset firstgid='1' tilewidth='1' tileheight='1'>" EMBEDDED "</tileset>"
              "<tileset firstgid='2'><image source=''/><tile id='0'>" EMBEDDED "</tile></tileset>"
              "<imagelayer offsetx='2'>" EMBEDDED
              "</imagelayer><imagelayer><image format='png'/></imagelayer>" LAYER("1,2,0"));
    g_autoptr(Image) image = rendered("a.tmx");
    assert_int_equal(count_pixels(image, 0xff808080), 3);

    write_tmx("a.tmx", SQUARES(1, 1),
              "<imagelayer><image>\n<data encoding='base64'/></image></imagelayer>");
    assert_faults("a.tmx", 1, "a.tmx:3:1: error: cannot read the embedded image: *");
}

DEFINE_TEST(a_tileset_that_is_built_into_tiled_is_only_a_warning)
{
    write_tmx("a.tmx", SQUARES(2, 1),
              SHEET "<tileset firstgid='5' source=':/automap-tiles.tsx'/>" LAYER("1,6"));
    assert_faults("a.tmx", 0,
                  "a.tmx:2:*: warning: the tileset \":/automap-tiles.tsx\" is built into Tiled*");
    assert_renders("a.tmx", 2, "r?");
}

DEFINE_TEST(a_colour_may_be_given_by_name)
{
    write_png("w.png", "w", 2);
    write_tmx("a.tmx", SQUARES(2, 1) "backgroundcolor='green'",
              "<imagelayer tintcolor='SkyBlue'><image source='w.png'/></imagelayer>");
    assert_faults("a.tmx", 0, "");
    g_autoptr(Image) image = rendered("a.tmx");
    assert_pixel(image, 0, 0, 0xff87ceeb);
    assert_pixel(image, 2, 0, 0xff008000);

    write_tmx("a.tmx", SQUARES(1, 1) "backgroundcolor='greenish'", " ");
    assert_faults("a.tmx", 1, "a.tmx:1:*: error: backgroundcolor=\"greenish\" should be a colour*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_blend_mode_works_through_each_kind_of_layer),
        TEST(parallax_shows_only_through_a_camera_and_nested_factors_multiply),
        TEST(layers_line_up_when_the_view_is_centred_on_the_parallax_origin),
        TEST(a_repeating_image_fills_the_view_along_its_axes_even_far_from_the_map),
        TEST(a_tile_can_be_fitted_to_the_grid_and_offset),
        TEST(an_animation_keeps_its_cells_flips),
        TEST(numbered_properties_animate_a_tile),
        TEST(an_image_can_be_embedded_in_a_tileset_a_tile_or_a_layer),
        TEST(a_tileset_that_is_built_into_tiled_is_only_a_warning),
        TEST(a_colour_may_be_given_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
