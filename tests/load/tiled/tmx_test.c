#include "support/test.h"

#include "support/program.h"

#define SHEET                                                                                      \
    "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image "                          \
    "source='t.png'/></tileset>\n"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define LAYER(cells) "<layer name='ground'>" CSV(cells) "</layer>"

/* Cells are 2 pixels a side, and the body starts on line 2. SHEET's tiles are r, g, b and y. */
static void write_map_with(const char *attributes, int width, int height, const char *body)
{
    write_png("t.png", "rg by", 2);
    write_text("a.tmx",
               "<map orientation='orthogonal' width='%d' height='%d' tilewidth='2' tileheight='2' "
               "%s>\n%s</map>",
               width, height, attributes, body);
}

static void write_map(int width, int height, const char *body)
{
    write_map_with("", width, height, body);
}

DEFINE_TEST(every_encoding_gives_the_same_cells)
{
    /* 1, 0, 4, and 2 flipped. */
    const char *encodings[] = {
        "><tile gid='1'/><tile/><tile gid='4'/><tile gid='2147483650'/>",
        "encoding='csv'>\r\n1, 0,\r\n4,2147483650\r\n",
        "encoding='base64'>\n  AQAAAAAAAAAEAAAAAgAAgA==\n",
        "encoding='base64' compression='zlib'>eJxjZIAAFiBmYmBoAAAAyACI",
        "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAWIGZiYGgAAJWfKIEQAAAA",
        "encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAAEAAAAAgAAgA==",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *body =
            g_strdup_printf(SHEET "<layer name='ground'><data %s</data></layer>", encodings[i]);
        write_map(2, 2, body);
        assert_renders("a.tmx", 2, "r. yg");
        for (int width = 1; width <= 3; width += 2) {
            write_map(width, 2, body);
            assert_faults("a.tmx", 1, "a.tmx:3:22: error: layer \"ground\"* cells*");
        }
    }
}

DEFINE_TEST(all_eight_flips_turn_the_diagonal_first)
{
    /* By the top three bits: horizontal, vertical, diagonal. */
    const char *wanted[] = {"rg by", "rb gy", "by rg", "gy rb", "gr yb", "br yg", "yb gr", "yg br"};
    write_png("one.png", "rg by", 1);
    for (uint32_t flips = 0; flips < 8; flips++) {
        g_autofree char *body =
            g_strdup_printf("<tileset firstgid='1' tilewidth='2' tileheight='2'><image "
                            "source='one.png'/></tileset>" LAYER("%u"),
                            flips << 29 | 1);
        write_map(1, 1, body);
        assert_renders("a.tmx", 1, wanted[flips]);
    }
}

DEFINE_TEST(an_external_tileset_has_its_own_folder_margin_spacing_and_colour_key)
{
    write_png("art/png/s.png", "wwwwww wrrwgk wrrwgg wwwwww wbbwyy wbbwyy", 1);
    write_text("art/s.tsx",
               "<tileset tilewidth='2' tileheight='2' margin='1' spacing='1' columns='9'><image "
               "source='png/s.png' trans='000000' width='99'/></tileset>");
    write_map(3, 1, SHEET "<tileset firstgid='10' source='art/s.tsx'/>" LAYER("11,13,3"));
    assert_renders("a.tmx", 1, "g.yybb ggyybb");
}

DEFINE_TEST(a_collections_tiles_stand_on_their_cells_bottom_left_corner)
{
    write_png("tall.png", "w k", 2);
    write_map(3, 2,
              "<tileset firstgid='1'><tile id='7'><image source='tall.png'/></tile>"
              "<tile id='2' x='0' y='2' width='4' height='2'><image "
              "source='t.png'/></tile></tileset>" LAYER("0,0,0,8,3,0"));
    assert_renders("a.tmx", 2, "w.. kby");
}

DEFINE_TEST(the_render_order_decides_which_large_tile_is_on_top)
{
    const char *body = "<tileset firstgid='1' tilewidth='4' tileheight='2'><image "
                       "source='t.png'/></tileset>" LAYER("1,2,0");
    write_map_with("renderorder='right-down'", 3, 1, body);
    assert_renders("a.tmx", 2, "rby");
    write_map_with("renderorder='left-down'", 3, 1, body);
    assert_renders("a.tmx", 2, "rgy");
}

DEFINE_TEST(an_animated_tile_starts_at_its_first_frame_and_changes_on_time)
{
    write_map(1, 1,
              "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/><tile "
              "id='0'><animation>"
              "<frame tileid='1' duration='100'/><frame tileid='2' "
              "duration='50'/></animation></tile></tileset>" LAYER("1"));
    assert_renders("a.tmx", 2, "g");
    assert_plays("a.tmx", 5, 2, "g");
    assert_plays("a.tmx", 6, 2, "b");
    assert_plays("a.tmx", 9, 2, "g");
}

DEFINE_TEST(a_tile_object_hangs_from_its_alignment_point_and_turns_about_it)
{
    const char *cases[][3] = {
        {"unspecified", "gid='1'", "..rg ..by .... ...."},
        {"topleft", "gid='1'", ".... .... ..rg ..by"},
        {"center", "gid='1'", ".... .rg. .by. ...."},
        {"bottomright", "gid='2147483649'", "gr.. yb.. .... ...."},
        {"unspecified", "gid='1' rotation='90'", ".... .... ..br ..yg"},
        {"bottom", "gid='1' width='8' height='4'", "rrgg bbyy .... ...."},
        {"center", "gid='1' visible='0'", ".... .... .... ...."},
        {"center", "width='4' height='4'", ".... .... .... ...."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body =
            g_strdup_printf("<tileset firstgid='1' tilewidth='4' tileheight='4' "
                            "objectalignment='%s'><image source='t.png'/></tileset>"
                            "<objectgroup><object x='4' y='4' %s/></objectgroup>",
                            cases[i][0], cases[i][1]);
        write_map(4, 4, body);
        assert_renders("a.tmx", 2, cases[i][2]);
    }
}

DEFINE_TEST(objects_draw_from_the_top_down_unless_ordered_by_index)
{
    write_map(2, 2,
              SHEET "<objectgroup><object gid='1' y='4' width='2' height='4'/><object gid='2' "
                    "y='2'/></objectgroup>"
                    "<objectgroup draworder='index' offsetx='2'><object gid='1' y='4' width='2' "
                    "height='4'/><object gid='2' y='2'/></objectgroup>");
    assert_renders("a.tmx", 2, "rg rr");
}

DEFINE_TEST(a_template_numbers_tiles_its_own_way_and_yields_to_the_object)
{
    write_png("parts/w.png", "w", 2);
    write_text("parts/w.tsx",
               "<tileset tilewidth='2' tileheight='2'><image source='w.png'/></tileset>");
    write_text("parts/w.tx", "<template><tileset firstgid='1' source='w.tsx'/><object gid='1' "
                             "width='4' height='2'/></template>");
    write_map(3, 2,
              SHEET "<objectgroup><object template='parts/w.tx' y='2'/><object "
                    "template='parts/w.tx' gid='3' x='2' y='4'/></objectgroup>");
    assert_renders("a.tmx", 2, "ww. .bb");
}

DEFINE_TEST(an_image_layer_enlarges_the_canvas_unless_it_repeats)
{
    write_map(1, 1, "<imagelayer offsetx='2'><image source='t.png'/></imagelayer><imagelayer/>");
    assert_renders("a.tmx", 2, ".rg .by");
    write_map(5, 1, "<imagelayer offsetx='2' repeatx='1'><image source='t.png'/></imagelayer>");
    assert_renders("a.tmx", 2, "grgrg ybyby");
}

DEFINE_TEST(groups_pass_down_offset_visibility_opacity_and_tint)
{
    write_map(1, 1,
              SHEET "<group offsetx='4'><group offsetx='-2'>" LAYER(
                  "2") "</group></group><group visible='0' offsety='-2'>" LAYER("1") "</group>");
    assert_renders("a.tmx", 2, ".. .g");

    write_png("w.png", "w", 2);
    write_map_with("backgroundcolor='#000000'", 1, 1,
                   "<group opacity='0.5' tintcolor='#ff80ff'><imagelayer opacity='0.5' "
                   "tintcolor='#ffffff00'><image source='w.png'/></imagelayer></group>");
    g_autoptr(Image) image = rendered("a.tmx");
    assert_true(pixels_are_near(pixel_at(image, 0, 0), 0xff402000, 1));
}

DEFINE_TEST(an_infinite_map_is_as_large_as_the_blocks_that_hold_tiles)
{
    write_map_with(
        "infinite='1'", 99, 99,
        SHEET "<layer><data encoding='csv'><chunk x='-1' y='-1' width='2' height='1'>1,2</chunk>"
              "<chunk x='64' y='64' width='1' height='1'>0</chunk></data></layer>");
    g_autoptr(Image) image = rendered("a.tmx");
    assert_int_equal(image->canvas.width, 64);
    assert_int_equal(image->canvas.height, 32);
    assert_int_equal(pixel_at(image, 30, 30), RED);
    assert_int_equal(pixel_at(image, 32, 30), GREEN);
    assert_int_equal(count_pixels(image, CLEAR), 64 * 32 - 8);
}

DEFINE_TEST(whatever_is_missing_is_an_error_and_plays_as_a_marker)
{
    const char *cases[][2] = {
        {"<tileset firstgid='1' source='no.tsx'/>" LAYER("1"), "a.tmx:2:23: error: *\"no.tsx\"*"},
        {"<tileset firstgid='1' source='s.tsx'/>" LAYER("1"), "s.tsx:2:8: error: *\"no.png\"*"},
        {"<tileset firstgid='1'><tile id='0'>\n<image source='no.png'/></tile></tileset>" LAYER(
             "1"),
         "a.tmx:3:8: error: *\"no.png\"*"},
        {SHEET LAYER("5"), "a.tmx:3:22: error: layer \"ground\" uses tile id 5*"},
        {"<objectgroup><object template='no.tx'/></objectgroup>", "a.tmx:2:22: error: *\"no.tx\"*"},
        {"<imagelayer><image source='no.png'/></imagelayer>", "a.tmx:2:20: error: *\"no.png\"*"},
    };
    write_png("t.png", "rg by", 2);
    write_text("s.tsx",
               "<tileset tilewidth='32' tileheight='32'>\n<image source='no.png'/></tileset>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("a.tmx",
                   "<map orientation='orthogonal' width='1' height='1' tilewidth='32' "
                   "tileheight='32'>\n%s</map>",
                   cases[i][0]);
        assert_faults("a.tmx", 1, cases[i][1]);
        g_autoptr(Image) image = played("a.tmx", 0);
        assert_true(pixels_are_near(pixel_at(image, 8, 8), 0xffff0000, 8));
        assert_false(pixels_are_near(pixel_at(image, 16, 6), 0xffff0000, 99));
    }
}

DEFINE_TEST(damaged_data_is_an_error_that_names_its_layer)
{
    const char *cases[][2] = {
        {LAYER("x"), "*layer \"ground\": cell 1 is \"x\"*"},
        {LAYER("4294967296"), "*layer \"ground\": cell 1 is \"4294967296\"*"},
        {"<layer name='ground'><data encoding='base64'>!</data></layer>", "*\"ground\"*not Base64"},
        {"<layer name='ground'><data encoding='base64' compression='zlib'>eJxjZA==</data></layer>",
         "*\"ground\"*damaged"},
        {"<layer name='ground'><data encoding='base64' compression='zstd'>AAAA</data></layer>",
         "*\"ground\"*damaged"},
        {"<layer name='ground' width='99999' height='99999'>" CSV("0") "</layer>",
         "*\"ground\" is 99999x99999, past the limit*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_map(1, 1, cases[i][0]);
        assert_faults("a.tmx", 1, cases[i][1]);
    }
}

DEFINE_TEST(backslashes_and_letter_case_are_forgiven_with_a_warning)
{
    write_png("Art/Sky.PNG", "b", 2);
    write_map(1, 1, "<imagelayer><image source='art\\sky.png'/></imagelayer>");
    assert_faults(
        "a.tmx", 0,
        "a.tmx:2:20: warning: *backslashes*\na.tmx:2:20: warning: *letter case*Art/Sky.PNG");
    assert_renders("a.tmx", 2, "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_gives_the_same_cells),
        TEST(all_eight_flips_turn_the_diagonal_first),
        TEST(an_external_tileset_has_its_own_folder_margin_spacing_and_colour_key),
        TEST(a_collections_tiles_stand_on_their_cells_bottom_left_corner),
        TEST(the_render_order_decides_which_large_tile_is_on_top),
        TEST(an_animated_tile_starts_at_its_first_frame_and_changes_on_time),
        TEST(a_tile_object_hangs_from_its_alignment_point_and_turns_about_it),
        TEST(objects_draw_from_the_top_down_unless_ordered_by_index),
        TEST(a_template_numbers_tiles_its_own_way_and_yields_to_the_object),
        TEST(an_image_layer_enlarges_the_canvas_unless_it_repeats),
        TEST(groups_pass_down_offset_visibility_opacity_and_tint),
        TEST(an_infinite_map_is_as_large_as_the_blocks_that_hold_tiles),
        TEST(whatever_is_missing_is_an_error_and_plays_as_a_marker),
        TEST(damaged_data_is_an_error_that_names_its_layer),
        TEST(backslashes_and_letter_case_are_forgiven_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
