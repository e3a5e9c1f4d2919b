#include "support/viewer_fixture.h"

#include "viewer/inspector/object_links.h"

static View plain_view(void)
{
    return (View){{100, 100}, TRANSFORM_IDENTITY};
}

/* As "title; name=value; ...". It lasts until the next call. */
static const char *told(const Load *load, View view, double x, double y)
{
    static char words[1000];
    Pick pick = pick_at(load->scene, &view, (Vec){x, y}, 1);
    if (!pick.node)
        return "nothing";
    g_autoptr(Description) description = describe_pick(&pick);
    g_autoptr(GString) all = g_string_new(description->title);
    for (guint i = 0; i < description->facts->len; i++) {
        const CardRow *fact = &g_array_index(description->facts, CardRow, i);
        g_string_append_printf(all, "; %s=%s", fact->name, fact->value);
    }
    g_strlcpy(words, all->str, sizeof words);
    return words;
}

DEFINE_TEST(a_cell_tells_its_layer_tile_and_line)
{
    g_autoptr(Load) load =
        load_tiled(SQUARE, "<group name='land'>\n" TILES("name='ground'", "1,2,0,1") "</group>");
    assert_string_equal(told(load, plain_view(), 8, 7),
                        "Tile 1; class=grass; layer=land / ground; tileset=t; cell=1, 0; "
                        "position=8, 0; file=map.tmx:3; speed=3");
    assert_string_equal(told(load, plain_view(), 7, 8), "nothing");
}

DEFINE_TEST(clear_pixels_are_seen_through_however_the_tile_is_flipped)
{
    g_autoptr(Load) load =
        load_tiled(SQUARE, TILES("name='low'", "1,1,1,1") TILES("name='high'", "3,2147483651,0,0")
                               TILES("visible='0'", "2,2,2,2"));
    assert_contains(told(load, plain_view(), 1, 1), "layer=high");
    assert_contains(told(load, plain_view(), 6, 1), "layer=low");
    assert_contains(told(load, plain_view(), 9, 1), "layer=low");
    assert_contains(told(load, plain_view(), 14, 1), "layer=high; tileset=t; flipped=across;");
}

DEFINE_TEST(a_tall_tile_is_found_above_its_cell)
{
    g_autoptr(Load) load = load_tiled(SQUARE, TILES("", "1,1,10,0"));
    assert_contains(told(load, plain_view(), 2, 2), "tileset=tall; cell=0, 1;");
    assert_contains(told(load, plain_view(), 2, -8), "tileset=tall; cell=0, 1;");
    assert_string_equal(told(load, plain_view(), 2, -9), "nothing");
}

DEFINE_TEST(the_pick_has_the_colour_that_is_painted_in_every_projection)
{
    static const char *const maps[] = {
        "orientation='orthogonal' tilewidth='8' tileheight='8' renderorder='left-up'",
        "orientation='isometric' tilewidth='8' tileheight='4'",
        "orientation='staggered' tilewidth='8' tileheight='4' staggeraxis='y' staggerindex='odd'",
        "orientation='hexagonal' tilewidth='8' tileheight='8' hexsidelength='4' staggeraxis='x'",
        "orientation='oblique' tilewidth='8' tileheight='8' skewx='4'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autoptr(Load) load =
            load_tiled(maps[i], TILES("", "1,10,2,1") TILES("parallaxx='0.5' offsety='2'",
                                                            "3,1073741827,2147483651,0"));
        View view = {{100, 100}, transform_onto(30, 40, 2, 2)};
        view_add_parallax(&view, load->scene);
        g_autoptr(Stage) stage = stage_create((Baker){0});
        view_draw(stage, load->scene, &view);
        g_autoptr(Image) picture = image_create(view.size);
        g_autoptr(CpuPainter) painter = cpu_painter_create(1);
        cpu_painter_paint(painter, &stage->frame, picture->canvas);
        assert_true(count_pixels(picture, BLUE) > 0);
        for (int at = 0; at < 100 * 100; at++) {
            div_t pixel = div(at, 100);
            const Tile *tile =
                pick_at(load->scene, &view, (Vec){pixel.rem, pixel.quot}, 1).hit.tile;
            Pixel colour = tile ? (Pixel[]){RED, GREEN, BLUE}[tile->id] : CLEAR;
            assert_int_equal(pixel_at(picture, pixel.rem, pixel.quot),
                             tile && tile->size.height == 24 ? GOLD : colour);
        }
    }
}

DEFINE_TEST(shapes_are_picked_by_their_outlines_and_only_when_shown)
{
    g_autoptr(Load) load = load_tiled(
        SQUARE,
        "<objectgroup name='o'>\n"
        "<object id='7' name='pond' type='water' x='20' y='20' width='40' height='20'>"
        "<properties><property name='depth' value='a&#10;b'/></properties><ellipse/></object>"
        "<object id='8' y='50'><polygon points='0,0 40,0 0,40'/></object>"
        "<object id='9' x='50' y='50'><polyline points='0,0 40,0 40,40'/></object>"
        "</objectgroup>");
    View view = plain_view();
    assert_string_equal(told(load, view, 40, 30), "nothing");
    view.shows_shapes = true;
    assert_contains(told(load, view, 40, 30),
                    "Ellipse “pond”; id=7; class=water; layer=o; position=20, 20; size=40 × 20; "
                    "file=map.tmx:3; depth=a\\");
    assert_string_equal(told(load, view, 21, 21), "nothing");
    assert_contains(told(load, view, 10, 60), "Polygon; id=8");
    assert_string_equal(told(load, view, 30, 80), "nothing");
    assert_contains(told(load, view, 70, 50), "Polyline; id=9");
    assert_string_equal(told(load, view, 80, 60), "nothing");
}

DEFINE_TEST(an_isometric_object_has_the_position_in_its_file)
{
    g_autoptr(Load) load =
        load_tiled("orientation='isometric' tilewidth='8' tileheight='4'",
                   "<objectgroup name='o'><object id='3' gid='1' x='8' y='4'/></objectgroup>");
    assert_contains(told(load, plain_view(), 12, 3),
                    "Tile object; id=3; layer=o; tile=0; tileset=t; position=8, 4; size=8 × 8;");
}

DEFINE_TEST(an_isometric_rectangle_is_a_diamond_and_a_point_is_its_pin)
{
    g_autoptr(Load) load =
        load_tiled("orientation='isometric' tilewidth='8' tileheight='4'",
                   "<objectgroup><object id='1' width='40' height='40'/>"
                   "<object id='2' x='90' y='90'><point/></object></objectgroup>");
    View view = plain_view();
    view.shows_shapes = true;
    assert_contains(told(load, view, -25, 20), "Rectangle; id=1");
    assert_string_equal(told(load, view, 40, 4), "nothing");
    assert_contains(told(load, view, 8, 70), "Point; id=2; position=90, 90;");
}

DEFINE_TEST(a_scene_is_picked_through_its_camera_by_z_and_within_its_bounds)
{
    g_autoptr(Load) load = load_nodes("<rect id='top' x='60' width='10' height='10' z='1'/>\n"
                                      "<rect id='floor' x='50' width='500' height='20'/>\n"
                                      "<rect id='bar' y='30' width='9' height='9' fixed='true'/>");
    load->scene->play.camera = (Vec){50, 0};
    load->scene->play.zoom = 2;
    assert_string_equal(told(load, plain_view(), 20, 5),
                        "Rect “top”; position=60, 0; size=10 × 10; file=scene.xml:2");
    assert_contains(told(load, plain_view(), 19, 5), "floor");
    assert_contains(told(load, plain_view(), 5, 35), "bar");
    assert_string_equal(told(load, plain_view(), 100, 5), "nothing");
}

DEFINE_TEST(ldtk_is_told_in_its_own_terms)
{
    g_autoptr(Load) load = load_ldtk();
    assert_contains(told(load, plain_view(), 2, 2), "Tile 1; layer=Walls; map=One; tileset=Cave;");
    assert_string_equal(told(load, plain_view(), 10, 2),
                        "Entity “Door”; class=Door; layer=Things; map=One; position=10, 4; "
                        "size=4 × 4; file=p.ldtk:3; iid=d");
    View view = plain_view();
    g_autoptr(GArray) references = object_links_find(load->scene, &view);
    assert_int_equal(references->len, 1);
    assert_string_equal(g_array_index(references, ObjectLink, 0).from->id, "Switch");
    assert_string_equal(g_array_index(references, ObjectLink, 0).to->id, "Door");
}

DEFINE_TEST(a_tiled_reference_names_an_object_and_never_a_layer)
{
    g_autoptr(Load) load =
        load_tiled(SQUARE, "<objectgroup id='5'><object id='1'><properties>"
                           "<property name='a' type='object' value='2'/>"
                           "<property name='b' type='object' value='5'/>"
                           "<property name='c' type='object' value='0'/>"
                           "<property name='d' type='int' value='2'/></properties></object>"
                           "<object id='2' name='door' visible='0'/></objectgroup>");
    View view = plain_view();
    g_autoptr(GArray) references = object_links_find(load->scene, &view);
    assert_int_equal(references->len, 2);
    assert_string_equal(g_array_index(references, ObjectLink, 0).to->id, "door");
    assert_null(g_array_index(references, ObjectLink, 1).to);
}

DEFINE_TEST(every_tool_draws_at_any_zoom_and_in_a_tiny_window)
{
    g_autoptr(Bench) bench = bench_open(load_ldtk(), 1);
    for (Command command = COMMAND_INSPECT; command <= COMMAND_LAYERS; command++)
        bench_command(bench, command);
    bench_command(bench, COMMAND_HELP);
    bench_mouse(bench, INPUT_PRESS, RIGHT_BUTTON, 600, 600);
    bench_mouse(bench, INPUT_MOTION, KEY_NONE, 400, 240);
    bench_mouse(bench, INPUT_RELEASE, RIGHT_BUTTON, 400, 240);
    for (int steps = -20; steps <= 40; steps += 60) {
        camera_zoom(&bench->viewer->camera, steps, (Vec){400, 240});
        assert_true(count_pixels(bench_draw(bench), colour_to_pixel(HUD_ACCENT)) > 0);
    }
    bench_command(bench, COMMAND_LAYERS);
    bench_mouse(bench, INPUT_MOTION, KEY_NONE, 1, 1);
    bench->viewer->camera = (Camera){{4, 3}};
    bench_draw(bench);
    bench_command(bench, COMMAND_LAYERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_cell_tells_its_layer_tile_and_line),
        TEST(clear_pixels_are_seen_through_however_the_tile_is_flipped),
        TEST(a_tall_tile_is_found_above_its_cell),
        TEST(the_pick_has_the_colour_that_is_painted_in_every_projection),
        TEST(shapes_are_picked_by_their_outlines_and_only_when_shown),
        TEST(an_isometric_object_has_the_position_in_its_file),
        TEST(an_isometric_rectangle_is_a_diamond_and_a_point_is_its_pin),
        TEST(a_scene_is_picked_through_its_camera_by_z_and_within_its_bounds),
        TEST(ldtk_is_told_in_its_own_terms),
        TEST(a_tiled_reference_names_an_object_and_never_a_layer),
        TEST(every_tool_draws_at_any_zoom_and_in_a_tiny_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
