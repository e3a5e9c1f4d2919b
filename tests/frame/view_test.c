#include "support/random_frame.h"

#include <math.h>

#include "frame/view.h"
#include "load/load.h"

static Load *load_cleanly(const char *path)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    Load *load = load_level(assets, &(LoadOptions){path});
    if (faults_count(load->faults) > 0)
        fail_msg("%s", faults_get(load->faults, 0)->line);
    return load;
}

static Load *load_scene(int width, int height, const char *nodes)
{
    write_text("scene.xml", "<scene width='%d' height='%d'>%s</scene>", width, height, nodes);
    return load_cleanly("scene.xml");
}

/* Tiles of 16 pixels: 1 is red, 2 has four colours, and 3 turns from green to blue at 100 ms. The
 * cells repeat the digits of `pattern`. */
static Load *load_map(int side, const char *pattern)
{
    write_png("tiles.png", "rrwyggbb rrkbggbb", 8);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (size_t i = 0; i < (size_t)side * (size_t)side; i++)
        g_string_append_c(g_string_append(cells, i ? "," : ""), pattern[i % strlen(pattern)]);
    write_text(
        "map.tmx",
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>"
        "<tile id='2'><animation><frame tileid='2' duration='100'/>"
        "<frame tileid='3' duration='100'/></animation></tile></tileset>"
        "<layer><data encoding='csv'>%s</data></layer></map>",
        side, side, cells->str);
    return load_cleanly("map.tmx");
}

static void draw(Stage *stage, const Load *load, Size size, Vec origin, double zoom)
{
    View view = view_of_whole(load->scene);
    view.size = size;
    view.transform = transform_onto(origin.x, origin.y, zoom, zoom);
    view_draw(stage, load->scene, &view);
}

static Image *picture_of(int width, int height, const char *nodes)
{
    g_autoptr(Load) load = load_scene(width, height, nodes);
    g_autoptr(Stage) stage = stage_create((Baker){0});
    draw(stage, load, (Size){width, height}, (Vec){0, 0}, 1);
    return paint_on_cpu(&stage->frame, 1);
}

static void bake_and_count(void *count, const Frame *frame, Canvas canvas)
{
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    cpu_painter_paint(painter, frame, canvas);
    ++*(int *)count;
}

DEFINE_TEST(the_number_of_quads_follows_the_view_and_not_the_map)
{
    for (int side = 20; side <= 500; side *= 5) {
        g_autoptr(Load) load = load_map(side, "12");
        g_autoptr(Stage) stage = stage_create((Baker){0});
        draw(stage, load, (Size){160, 80}, (Vec){-32, -32}, 1);
        assert_int_equal(stage->frame.count, 10 * 5);
        draw(stage, load, (Size){160, 80}, (Vec){-37, -37}, 1);
        assert_int_equal(stage->frame.count, 11 * 6);
        draw(stage, load, (Size){160, 80}, (Vec){160, 0}, 1);
        assert_int_equal(stage->frame.count, 0);
        assert_int_equal(stage->next_change, TICK_NEVER);
    }
}

DEFINE_TEST(no_seam_opens_between_tiles_at_any_zoom)
{
    g_autoptr(Load) load = load_map(300, "1");
    int bakes = 0;
    g_autoptr(Stage) stage = stage_create((Baker){bake_and_count, &bakes});
    for (int step = 0; step < 40; step++) {
        /* Odd 32nds put edges on half pixels. */
        double zoom = step % 2 ? (2 * step + 1) / 32.0 : 0.03 * pow(1.14, step);
        draw(stage, load, (Size){120, 90}, (Vec){-0.5 * step, -0.3 * step}, zoom);
        g_autoptr(Image) image = paint_on_cpu(&stage->frame, 1);
        assert_int_equal(count_pixels(image, RED), 120 * 90);
    }
}

DEFINE_TEST(far_out_blocks_equal_direct_drawing_and_follow_animation)
{
    g_autoptr(Load) load = load_map(150, "1230223");
    int bakes = 0;
    g_autoptr(Stage) baked = stage_create((Baker){bake_and_count, &bakes});
    g_autoptr(Stage) direct = stage_create((Baker){0});
    /* Age, bakes so far, next change. The view spans two blocks; age 0 again is a restart. */
    const int steps[][3] = {{0, 2, 6}, {5, 2, 6}, {6, 4, 12}, {0, 6, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        load->scene->play.age = steps[i][0];
        Vec origin = {-100.0 - (double)i, 7};
        draw(baked, load, (Size){300, 100}, origin, 0.23);
        draw(direct, load, (Size){300, 100}, origin, 0.23);
        g_autoptr(Image) found = paint_on_cpu(&baked->frame, 1);
        g_autoptr(Image) wanted = paint_on_cpu(&direct->frame, 1);
        assert_same_picture(found, wanted, 0);
        assert_int_equal(count_pixels(found, GREEN) == 0, steps[i][0] == 6);
        assert_int_equal(baked->frame.count, 2);
        assert_int_equal(bakes, steps[i][1]);
        assert_int_equal(baked->next_change, steps[i][2]);
    }
}

/* Tall tiles that are flipped, offset and far apart, so that they reach across blocks. */
static Load *load_sparse_map(const char *orientation, int side, int one_in)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < side * side; i++) {
        uint32_t tile =
            (g_rand_int(dice) & (CELL_FLIP_X | CELL_FLIP_DIAGONAL)) + 1 + (uint32_t)i % 2;
        g_string_append_printf(cells, "%s%u", i ? "," : "",
                               i == 0 || g_rand_int_range(dice, 0, one_in) == 0 ? tile : 0);
    }
    write_png("t.png", "rg by .r", 16);
    write_text("sparse.tmx",
               "<map orientation='%s' width='%d' height='%d' tilewidth='16' tileheight='16' "
               "skewx='-40' renderorder='left-up'><tileset firstgid='1' tilewidth='16' "
               "tileheight='48'><tileoffset x='-48' y='32'/><image source='t.png'/></tileset>"
               "<layer><data encoding='csv'>%s</data></layer></map>",
               orientation, side, side, cells->str);
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    return load_level(assets, &(LoadOptions){"sparse.tmx"});
}

DEFINE_TEST(blocks_of_small_and_sparse_layers_equal_direct_drawing)
{
    const char *const orientations[] = {"orthogonal", "isometric", "staggered", "oblique"};
    const int layers[][2] = {{1, 1}, {5, 2}, {150, 3}, {150, 200}}; /* side, and one cell in */
    for (size_t i = 0; i < G_N_ELEMENTS(orientations) * G_N_ELEMENTS(layers); i++) {
        const int *layer = layers[i % G_N_ELEMENTS(layers)];
        g_autoptr(Load) load =
            load_sparse_map(orientations[i / G_N_ELEMENTS(layers)], layer[0], layer[1]);
        int bakes = 0;
        g_autoptr(Stage) baked = stage_create((Baker){bake_and_count, &bakes});
        g_autoptr(Stage) direct = stage_create((Baker){0});
        for (int sixteenths = 1; sixteenths < 8; sixteenths += 2) {
            draw(baked, load, (Size){700, 400}, (Vec){41, 23}, sixteenths / 16.0);
            draw(direct, load, (Size){700, 400}, (Vec){41, 23}, sixteenths / 16.0);
            g_autoptr(Image) found = paint_on_cpu(&baked->frame, 1);
            g_autoptr(Image) wanted = paint_on_cpu(&direct->frame, 1);
            assert_same_picture(found, wanted, 0);
        }
        assert_true(bakes > 0);
    }
}

DEFINE_TEST(a_baked_layer_costs_what_it_covers)
{
    const int layers[][3] = {{5, 1, 30 * 30}, {150, 500, 600 * 600 / 20}}; /* the last is pixels */
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autoptr(Load) load = load_sparse_map("orthogonal", layers[i][0], layers[i][1]);
        int bakes = 0;
        g_autoptr(Stage) stage = stage_create((Baker){bake_and_count, &bakes});
        draw(stage, load, (Size){700, 700}, (Vec){41, 23}, 0.25);
        int pixels = 0;
        for (size_t quad = 0; quad < stage->frame.count; quad++)
            pixels +=
                stage->frame.quads[quad].region.width * stage->frame.quads[quad].region.height;
        assert_in_range(pixels, 1, layers[i][2]);
    }
}

DEFINE_TEST(an_animation_out_of_view_lets_the_scene_sleep)
{
    write_png("a.png", "rg", 4);
    g_autoptr(Load) load = load_scene(99, 9, "<sprite src='a.png' x='50' frame-width='4'/>");
    g_autoptr(Stage) stage = stage_create((Baker){0});
    draw(stage, load, (Size){99, 9}, (Vec){0, 0}, 1);
    assert_int_equal(stage->next_change, 6);
    draw(stage, load, (Size){9, 9}, (Vec){0, 0}, 1);
    assert_int_equal(stage->next_change, TICK_NEVER);
}

DEFINE_TEST(z_reorders_siblings_only_and_equals_keep_their_order)
{
    g_autoptr(Image) image =
        picture_of(4, 1,
                   "<rect z='1' width='1' height='1' fill='#dc1e1e'/>"
                   "<group><rect z='9' width='4' height='1' fill='#1ec83c'/></group>"
                   "<rect x='2' width='1' height='1' fill='#283ce6'/>"
                   "<rect z='-1' width='4' height='1'/>");
    assert_letters(image, 1, "rgbg");
}

DEFINE_TEST(opacity_multiplies_into_each_child_and_hiding_hides_them_all)
{
    g_autoptr(Image) image = picture_of(
        4, 1,
        "<group opacity='0.5'><rect width='2' height='1'/><rect x='1' width='1' height='1'/>"
        "<rect x='2' width='1' height='1' opacity='0.5'/></group>"
        "<group visible='false'><rect width='4' height='1' visible='true'/></group>");
    const Pixel wanted[] = {0xff808080, 0xffbfbfbf, 0xff404040, BLACK};
    for (int x = 0; x < 4; x++)
        assert_true(pixels_are_near(pixel_at(image, x, 0), wanted[x], 1));
}

DEFINE_TEST(position_scale_and_rotation_pass_down)
{
    write_png("a.png", "rg", 1);
    g_autoptr(Image) image = picture_of(
        6, 6,
        "<group x='4' scale='2'><group rotation='90'><sprite src='a.png' x='1'/></group></group>");
    assert_letters(image, 2, "kkk krk kgk");
}

DEFINE_TEST(shrunken_art_is_averaged_unless_told_not_to)
{
    write_png("a.png", "wk kw", 1);
    g_autoptr(Load) load = load_scene(1, 1, "<sprite src='a.png' width='1'/>");
    g_autoptr(Stage) stage = stage_create((Baker){0});
    for (int averages = 0; averages < 2; averages++) {
        View view = view_of_whole(load->scene);
        view.sampling.skips_averaging = !averages;
        view_draw(stage, load->scene, &view);
        g_autoptr(Image) image = paint_on_cpu(&stage->frame, 1);
        assert_int_equal(pixel_at(image, 0, 0), averages ? 0xff808080 : WHITE);
    }
}

DEFINE_TEST(shapes_far_larger_than_the_view_still_fill_it)
{
    const char *shapes[] = {
        "<rect x='-1e7' y='-1e7' width='1e8' height='1e8' scale='100'/>",
        "<rect x='-1e6' y='-1e6' width='2e6' height='2e6' rotation='30'/>",
        "<ellipse x='-1e4' y='-1e4' width='2e4' height='2e4'/>",
        "<ellipse x='-5e7' y='-5e7' width='1e8' height='1e8'/>",
        "<text x='-1000' y='-2000' size='4096'>█</text>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Image) image = picture_of(20, 10, shapes[i]);
        if (count_pixels(image, WHITE) != 20 * 10)
            fail_msg("%s fills %d pixels", shapes[i], count_pixels(image, WHITE));
    }
}

static Load *load_sprites(void)
{
    static const char *const groups[] = {"", "x='9.3' y='4.5' scale='1.5' opacity='0.7'",
                                         "x='60' rotation='90'", "x='40' rotation='25'"};
    static const char *const sprites[] = {"",
                                          "scale='2.5'",
                                          "scale-x='0.4'",
                                          "scale-y='0'",
                                          "opacity='0.5'",
                                          "visible='false'",
                                          "flip-x='true'",
                                          "rotation='10'",
                                          "width='11' height='3'"};
    g_autoptr(GString) nodes = g_string_new(NULL);
    for (size_t g = 0; g < G_N_ELEMENTS(groups); g++) {
        g_string_append_printf(nodes, "<group %s>", groups[g]);
        for (size_t s = 0; s < G_N_ELEMENTS(sprites); s++)
            g_string_append_printf(nodes, "<sprite src='a.png' x='%d.5' y='%zu.49' %s/>",
                                   (int)s * 9 - 3, g * 13, sprites[s]);
        g_string_append(nodes, "</group>");
    }
    return load_scene(100, 100, nodes->str);
}

static void draw_as_any_art(void *stage, const Node *node, const Pen *pen)
{
    Transform place = transform_onto(0, 0, node->now.width, node->now.height);
    if (node->kind == NODE_SPRITE)
        stage_art(stage, pen, stage_animate(stage, node->sprite.animation, 0), &place);
}

DEFINE_TEST(the_short_way_draws_a_sprite_like_any_art)
{
    write_png("a.png", "rg b.", 3);
    g_autoptr(Load) load = load_sprites();
    g_autoptr(Stage) stage = stage_create((Baker){0});
    View view = view_of_whole(load->scene);
    view_draw(stage, load->scene, &view);
    g_autoptr(Image) found = paint_on_cpu(&stage->frame, 1);

    stage_begin(stage, view.size, view.background);
    view_visit(load->scene, &view, draw_as_any_art, stage);
    g_autoptr(Image) wanted = paint_on_cpu(&stage->frame, 1);
    assert_true(count_pixels(wanted, RED) > 100);
    assert_same_picture(found, wanted, 0);
}

DEFINE_TEST(things_without_area_draw_nothing)
{
    write_png("a.png", "w", 4);
    g_autoptr(Image) image =
        picture_of(9, 9,
                   "<rect width='0' height='5'/><ellipse width='5' height='0'/><text/>"
                   "<group scale='0'><text>A</text><sprite src='a.png'/><ellipse width='5' "
                   "height='5'/></group>"
                   "<sprite src='a.png' x='3' y='3' scale-x='0' rotation='30'/>");
    assert_int_equal(count_pixels(image, BLACK), 81);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_number_of_quads_follows_the_view_and_not_the_map),
        TEST(no_seam_opens_between_tiles_at_any_zoom),
        TEST(far_out_blocks_equal_direct_drawing_and_follow_animation),
        TEST(blocks_of_small_and_sparse_layers_equal_direct_drawing),
        TEST(a_baked_layer_costs_what_it_covers),
        TEST(an_animation_out_of_view_lets_the_scene_sleep),
        TEST(z_reorders_siblings_only_and_equals_keep_their_order),
        TEST(opacity_multiplies_into_each_child_and_hiding_hides_them_all),
        TEST(position_scale_and_rotation_pass_down),
        TEST(shrunken_art_is_averaged_unless_told_not_to),
        TEST(shapes_far_larger_than_the_view_still_fill_it),
        TEST(the_short_way_draws_a_sprite_like_any_art),
        TEST(things_without_area_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
