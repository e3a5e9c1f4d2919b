/* A picture that is drawn a part at a time, and only once, against the same in a window. */
#include "support/random_frame.h"

#include "frame/view_index.h"
#include "load/load.h"
#include "support/map_fixtures.h"

#define LARGE_ART                                                                                  \
    "<tileset firstgid='5' name='large' tilewidth='900' tileheight='600'><tileoffset x='40' "      \
    "y='-70'/><image source='large.png'/></tileset>"

static Load *load_cleanly(const char *path)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    Load *load = load_level(assets, &(LoadOptions){path});
    if (faults_first_error(load->faults))
        fail_msg("%s", faults_first_error(load->faults)->line);
    return load;
}

static Image *as_in_a_window(const Scene *scene, const View *view)
{
    g_autoptr(CpuPainter) baker = cpu_painter_create(1);
    g_autoptr(Stage) stage = stage_create((Baker){bake_with, baker});
    view_draw(stage, scene, view);
    assert_true(stage_is_within_limits(stage, NULL));
    return paint_on_cpu(&stage->frame, 1);
}

static Image *in_parts(const Scene *scene, const View *view, Size step)
{
    g_autoptr(ViewIndex) index = view_index_create(scene, view);
    g_autoptr(Stage) stage = stage_create((Baker){0});
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    Image *image = image_create(view->size);
    for (int y = 0; y < view->size.height; y += step.height) {
        for (int x = 0; x < view->size.width; x += step.width) {
            Rect area = rect_intersect((Rect){x, y, step.width, step.height}, image_rect(image));
            View part = *view;
            part.size = (Size){area.width, area.height};
            part.transform.origin = vec_subtract(part.transform.origin, (Vec){x, y});
            part.index = index;
            view_draw(stage, scene, &part);
            assert_true(stage_is_within_limits(stage, NULL));
            cpu_painter_paint(painter, &stage->frame, canvas_part(image->canvas, area));
        }
    }
    return image;
}

static void assert_parts_make_the_whole(const char *path, double zoom)
{
    g_autoptr(Load) load = load_cleanly(path);
    View view = view_of_whole(load->scene);
    view.shows_shapes = true;
    view.size = (Size){(int)(view.size.width * zoom), (int)(view.size.height * zoom)};
    view.transform = transform_onto(0, 0, zoom, zoom);
    view_add_parallax(&view, load->scene);
    g_autoptr(Image) wanted = as_in_a_window(load->scene, &view);
    g_autoptr(Image) strips = in_parts(load->scene, &view, (Size){view.size.width, 7});
    assert_same_picture(strips, wanted, 0);
    g_autoptr(Image) squares = in_parts(load->scene, &view, (Size){45, 50});
    assert_same_picture(squares, wanted, 0);
}

static void write_objects(void)
{
    static const char *const kinds[] = {
        ">",
        "><ellipse/>",
        "><point/>",
        "><polygon points='0,0 -30,40 25,-35'/>",
        "><polyline points='-9,-50 30,4 0,20'/>",
        "><text pixelsize='25' wrap='1'>Åj is here</text>",
        "gid='2'>",
        "gid='5'>",
        "gid='2147483653'>",
    };
    write_png("large.png", "rgb y.w", 300);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 90; i++)
        g_string_append_printf(objects,
                               "<object x='%d.3' y='%d.6' width='%d' height='%d' rotation='%d' "
                               "%s</object>",
                               i * 37 % 260, i * 53 % 260, 10 + i % 5 * 17, 8 + i % 5 * 13,
                               i % 4 == 0 ? i * 7 : 0, kinds[(size_t)i % G_N_ELEMENTS(kinds)]);
    write_tmx(
        "a.tmx", GRID(orthogonal, 2, 2, 128, 128),
        SHEET LARGE_ART LAYER(
            "1,2,3,4") "<objectgroup parallaxx='0.8'>%s</objectgroup>"
                       "<imagelayer repeatx='1' offsety='30'><image source='t.png'/></imagelayer>",
        objects->str);
}

DEFINE_TEST(the_parts_of_a_map_make_the_whole)
{
    write_objects();
    assert_parts_make_the_whole("a.tmx", 1);
    assert_parts_make_the_whole("a.tmx", 0.61);
}

DEFINE_TEST(the_parts_of_a_scene_make_the_whole)
{
    write_png("a.png", "rg b.", 9);
    write_text("a.xml",
               "<scene width='150' height='130'><sort nodes='sorted'/>"
               "<rect tags='sorted' y='50' width='40' height='50' fill='#f00'/>"
               "<ellipse z='2' x='20' y='20' width='70' height='90' fill='#0f08'/>"
               "<group x='90' rotation='40'><sprite src='a.png' y='30' scale='3'/>"
               "<text y='70' size='30'>gÅ</text></group>"
               "<rect fixed='true' x='100' y='100' width='9' height='20'/>"
               "<rect tags='sorted' x='9' y='40' width='40' height='30' fill='#00f'/></scene>");
    assert_parts_make_the_whole("a.xml", 1);
}

DEFINE_TEST(large_art_at_a_thousand_sizes_is_within_the_limit_on_pixels)
{
    write_png("large.png", "rrr rrr", 300);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 1100; i++)
        g_string_append_printf(objects, "<object gid='5' x='-9' y='50' width='%d' height='%d'/>",
                               60 + i % 40, 60 + i / 40);
    write_tmx("a.tmx", SQUARES(8, 8), SHEET LARGE_ART "<objectgroup>%s</objectgroup>",
              objects->str);
    g_autoptr(Load) load = load_cleanly("a.tmx");
    View view = view_of_whole(load->scene);
    g_autoptr(Image) in_window = as_in_a_window(load->scene, &view);
    g_autoptr(Image) in_file = in_parts(load->scene, &view, view.size);
    assert_int_equal(count_pixels(in_window, RED), 16 * 16);
    assert_int_equal(count_pixels(in_file, RED), 16 * 16);
}

static Stage *draw_corner(const Load *load, Size size)
{
    View view = view_of_whole(load->scene);
    view.size = size;
    Stage *stage = stage_create((Baker){0});
    view_draw(stage, load->scene, &view);
    return stage;
}

DEFINE_TEST(a_small_repeating_image_takes_few_quads_and_keeps_its_pattern)
{
    write_png("dot.png", "rgb yw.", 1);
    write_tmx("a.tmx", SQUARES(200, 200),
              "<imagelayer repeatx='1' repeaty='1'><image source='dot.png'/></imagelayer>");
    g_autoptr(Load) load = load_cleanly("a.tmx");
    g_autoptr(Stage) stage = draw_corner(load, (Size){400, 400});
    assert_in_range(stage->frame.count, 1, 30);
    g_autoptr(Image) found = paint_on_cpu(&stage->frame, 1);
    g_autoptr(Image) dot = read_png("dot.png");
    for (int i = 0; i < 400 * 400; i++)
        assert_int_equal(found->canvas.pixels[i], pixel_at(dot, i % 400 % 3, i / 400 % 2));
}

DEFINE_TEST(the_large_art_of_objects_does_not_widen_the_search_for_cells)
{
    write_png("large.png", "rgb y.w", 300);
    g_autoptr(GString) cells = g_string_new("1");
    for (int i = 1; i < 100 * 100; i++)
        g_string_append(cells, ",1");
    write_tmx("a.tmx", SQUARES(100, 100),
              SHEET LARGE_ART LAYER("%s") "<objectgroup><object gid='5'/></objectgroup>",
              cells->str);
    g_autoptr(Load) load = load_cleanly("a.tmx");
    g_autoptr(Stage) stage = draw_corner(load, (Size){10, 10});
    assert_in_range(stage->cells_visited, 25, 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_parts_of_a_map_make_the_whole),
        TEST(the_parts_of_a_scene_make_the_whole),
        TEST(large_art_at_a_thousand_sizes_is_within_the_limit_on_pixels),
        TEST(a_small_repeating_image_takes_few_quads_and_keeps_its_pattern),
        TEST(the_large_art_of_objects_does_not_widen_the_search_for_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
