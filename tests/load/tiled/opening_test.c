/* What Tiled opens, however another tool wrote it or named its images. */
#include "support/map_fixtures.h"

#include "asset/resize.h"

#define SHEET_FROM(path)                                                                           \
    "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image source='" path             \
    "'/></tileset>"
#define IMAGE_LAYER(path) "<imagelayer><image source='" path "'/></imagelayer>"
#define OBJECT_AT(x, gid) "<object x='" #x "' y='2' gid='" gid "'/>"

DEFINE_TEST(a_gid_may_be_signed_or_minus_one_or_a_float)
{
    write_png("t.png", "rgyy rgyy", 1);
    write_json(
        "a.tmj",
        "{" JSON_SQUARES(
            4,
            1) "'tilesets':[" JSON_SHEET
               "],'layers':[{'type':'tilelayer','data':[-2147483647, -1, 2.0, 2.147483649e9]}]}");
    write_tmx("csv.tmx", SQUARES(4, 1), SHEET LAYER("-2147483647,4294967295, 2.0 ,2147483649.0"));
    write_tmx("xml.tmx", SQUARES(4, 1),
              SHEET "<layer><data><tile gid='-2147483647'/><tile gid='-1'/><tile gid='2.0'/><tile "
                    "gid='2147483649'/></data></layer>");
    write_tmx("objects.tmx", SQUARES(4, 1),
              SHEET "<objectgroup>" OBJECT_AT(0, "-2147483647") OBJECT_AT(2, "-1")
                  OBJECT_AT(4, "2.0") OBJECT_AT(6, "-2147483647") "</objectgroup>");
    static const char *const files[] = {"a.tmj", "csv.tmx", "xml.tmx", "objects.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_renders(files[i], 1, "gr..yygr gr..yygr");
    assert_faults(".", 0, "");
    write_tmx("a.tmx", SQUARES(2, 1), SHEET LAYER("1.5\n2,1"));
    assert_faults("a.tmx", 1,
                  "a.tmx:2:*: error: layer \"\": cell 1 is \"1.5 2\", which is not a tile id");
}

DEFINE_TEST(empty_data_is_an_empty_layer)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              SHEET LAYER("1") LAYER("\n") "<layer><data/></layer><layer><data encoding='base64' "
                                           "compression='zlib'/></layer>");
    assert_renders("a.tmx", 2, "r");
}

DEFINE_TEST(an_image_may_lack_its_ending_or_be_a_url)
{
    write_png("my art/sheet.png", "g", 2);
    g_autofree char *whole = g_canonicalize_filename("my art/sheet.png", NULL);
    g_autofree char *url = g_filename_to_uri(whole, NULL, NULL);
    const char *paths[] = {"my art/sheet", url, "file:my%20art/sheet.png"};
    write_tmx("plain.tmx", SQUARES(1, 1), IMAGE_LAYER("my art/sheet.png"));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        write_tmx("a.tmx", SQUARES(1, 1), IMAGE_LAYER("%s"), paths[i]);
        assert_renders("a.tmx", 2, "g");
    }
    write_tmx("in/a.tmx", SQUARES(1, 1), IMAGE_LAYER("%s"), url);
    assert_render_says("in/a.tmx --root in -o a.png", 1, "*outside the folder given by --root*");
}

DEFINE_TEST(an_ext_path_is_looked_for_in_the_projects_extensions)
{
    write_tmx("maps/a.tmx", SQUARES(1, 1), SHEET_FROM("ext:pack/sheet.png") LAYER("1"));
    assert_faults(
        "maps/a.tmx", 0,
        "maps/a.tmx:2:*: warning: the image \"ext:pack/sheet.png\" belongs to a Tiled extension*");
    write_json("p.tiled-project", "{'folders':['.'],'extensionsPath':'addons'}");
    write_png("addons/pack/sheet.png", "b", 2);
    assert_faults("maps/a.tmx", 0, "");
    assert_renders("maps/a.tmx", 2, "b");
}

DEFINE_TEST(a_map_may_be_an_image_but_not_of_itself)
{
    write_tmx("parts/block.tmx", SQUARES(2, 1) "backgroundcolor='#ffffff'", SHEET LAYER("3,0"));
    write_tmx("a.tmx", SQUARES(3, 1), SHEET_FROM("parts/block.tmx") LAYER("2,1,2"));
    assert_renders("a.tmx", 2, "wbw");
    assert_faults("a.tmx", 0, "");
    write_tmx("outer.tmx", SQUARES(3, 1),
              "<imagelayer><image source='a.tmx' trans='ffffff'/></imagelayer>");
    assert_renders("outer.tmx", 2, ".b.");

    write_tmx("parts/block.tmx", SQUARES(2, 1), IMAGE_LAYER("../a.tmx"));
    assert_faults(
        "a.tmx", 1,
        "a.tmx:2:*: error: the map \"parts/block.tmx\" is used as an image inside itself");
    assert_render_says("a.tmx -o a.png", 1, "*inside itself*");
}

DEFINE_TEST(a_sheets_tile_keeps_to_the_sheet)
{
    write_png("own.png", "k", 4);
    write_tmx("a.tmx", SQUARES(2, 1),
              SHEET_WITH("<tile id='1'><image source='own.png'/></tile><tile id='7'><image "
                         "source='own.png'/></tile>") LAYER("2,8"));
    assert_renders("a.tmx", 2, "gw");
    assert_faults(
        "a.tmx", 0,
        "a.tmx:2:*: warning: tile 1 has an image of its own*\na.tmx:2:*: warning: tile 7 *");
}

DEFINE_TEST(an_image_size_that_shifts_no_tile_is_no_warning)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              "<tileset firstgid='1' tilewidth='2' tileheight='2'>"
              "<image source='t.png' width='5' height='6'/></tileset>"
              "<imagelayer><image source='t.png' width='8' height='2'/></imagelayer>");
    assert_faults("a.tmx", 0, "");
}

DEFINE_TEST(a_tint_lightens_translucent_pixels_as_in_tiled)
{
    write_text("half.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><rect "
                           "width='2' height='2' fill='#f00' opacity='0.5'/></svg>");
    static const char *const bodies[] = {LAYER("1"), IMAGE_LAYER("half.svg"),
                                         "<objectgroup>" OBJECT_AT(0, "1") "</objectgroup>"};
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        write_tmx("a.tmx", SQUARES(1, 1),
                  SHEET_FROM("half.svg") "<group tintcolor='#80ff00'>%s</group>", bodies[i]);
        g_autoptr(Image) tinted = rendered("a.tmx");
        assert_true(pixels_are_near(pixel_at(tinted, 0, 0), 0x80404000, 1));
    }
    write_tmx("a.tmx", SQUARES(1, 1), IMAGE_LAYER("half.svg"));
    write_text("a.xml", "<scene version='1' width='2' height='2' background='#0000'><sprite "
                        "src='half.svg' fill='#80ff00'/></scene>");
    g_autoptr(Image) of_scene = rendered("a.xml");
    assert_true(pixels_are_near(pixel_at(of_scene, 0, 0), 0x80400000, 1));
}

DEFINE_TEST(isometric_objects_overlap_in_play_as_in_the_editor)
{
    /* The red one is nearer on screen, though its y in the file is less. */
    write_png("t.png", "rb", 8);
    write_tmx(
        "a.tmx", GRID(isometric, 2, 2, 16, 8),
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='t.png'/></tileset>"
        "<objectgroup><object gid='1' x='12' y='10'/><object gid='2' x='9' y='11'/></objectgroup>");
    g_autoptr(Image) in_play = played("a.tmx", 1);
    g_autoptr(Image) exported = rendered("a.tmx");
    assert_true(count_pixels(in_play, RED) > count_pixels(in_play, BLUE));
    assert_true(count_pixels(exported, RED) < count_pixels(exported, BLUE));
}

/* Every eighth row and column is a green road, on red. */
static void write_roads(const char *attributes, int side)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int i = 0; i < side * side; i++)
        g_string_append_printf(cells, "%s%d", i ? "," : "", 1 + (i % 8 == 1 || i / side % 8 == 1));
    write_tmx("a.tmx", attributes, SHEET LAYER("%s"), cells->str);
}

DEFINE_TEST(cells_smaller_than_a_pixel_are_averaged_on_every_projection)
{
    static const char *const grids[] = {
        SQUARES(256, 256), GRID(isometric, 256, 256, 2, 2), GRID(staggered, 256, 256, 2, 2),
        GRID(hexagonal, 256, 256, 2, 2) "hexsidelength='2' staggeraxis='x'"};
    static const char *const scales[] = {"0.4", "0.125", "0.037"};
    for (size_t i = 0; i < G_N_ELEMENTS(grids) * G_N_ELEMENTS(scales); i++) {
        write_roads(grids[i / G_N_ELEMENTS(scales)], 256);
        g_autofree char *arguments =
            g_strdup_printf("render a.tmx -s%s -o", scales[i % G_N_ELEMENTS(scales)]);
        g_autoptr(Image) image = run_for_picture(arguments);
        Size size = {image->canvas.width, image->canvas.height};
        g_autoptr(Image) mean = image_averaged(
            image, (Rect){size.width / 4, size.height / 4, size.width / 2, size.height / 2},
            (Size){1, 1});
        Colour colour = colour_from_pixel(pixel_at(mean, 0, 0));
        assert_near((colour.green - 30) / 170.0, 15.0 / 64, 0.05);
        assert_int_equal(pixel_at(image, size.width / 2, size.height / 2) >> 24, 255);
    }
}

DEFINE_TEST(from_afar_a_thin_object_grows_faint_and_a_large_tile_keeps_its_size)
{
    write_png("tall.png", "b", 32);
    write_tmx("a.tmx", SQUARES(32, 32),
              SHEET
              "<tileset firstgid='9'><tile id='0'><image source='tall.png'/></tile></tileset>"
              "<layer x='16' y='31' width='1' height='1'><data encoding='csv'>9</data></layer>"
              "<objectgroup><object gid='1' x='3' y='64' width='2' height='64'/></objectgroup>");
    g_autoptr(Image) image = run_for_picture("render a.tmx --size 8 -o");
    assert_box(image, BLUE, (Rect){4, 4, 4, 4});
    assert_true(pixels_are_near(pixel_at(image, 0, 4), 0x40370808, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_gid_may_be_signed_or_minus_one_or_a_float),
        TEST(empty_data_is_an_empty_layer),
        TEST(an_image_may_lack_its_ending_or_be_a_url),
        TEST(an_ext_path_is_looked_for_in_the_projects_extensions),
        TEST(a_map_may_be_an_image_but_not_of_itself),
        TEST(a_sheets_tile_keeps_to_the_sheet),
        TEST(an_image_size_that_shifts_no_tile_is_no_warning),
        TEST(a_tint_lightens_translucent_pixels_as_in_tiled),
        TEST(isometric_objects_overlap_in_play_as_in_the_editor),
        TEST(cells_smaller_than_a_pixel_are_averaged_on_every_projection),
        TEST(from_afar_a_thin_object_grows_faint_and_a_large_tile_keeps_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
