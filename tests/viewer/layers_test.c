#include "support/nodes.h"
#include "support/viewer_fixture.h"

/* The rows are walls, land, grass and soil. */
#define NESTED                                                                                     \
    "<group id='1' name='land'>" TILES("id='2' name='soil'", "1,1,1,1")                            \
        TILES("id='3' name='grass'",                                                               \
              "0,0,0,2") "</group>" TILES("id='4' name='walls' visible='0'", "0,3,0,0")

static void click_row(Bench *bench, Key button, double x, int row)
{
    Vec at = vec_scale((Vec){x, 50 + 20 * row}, bench->viewer->density);
    assert_true(bench_mouse(bench, INPUT_PRESS, button, at.x, at.y));
    assert_true(bench_mouse(bench, INPUT_RELEASE, button, at.x, at.y));
    bench_draw(bench);
}

/* A letter for each of the two cells on the right, clear of the list. */
static void assert_right_side(const Bench *bench, const char *wanted)
{
    g_autofree char *letters = letters_of_image(bench->picture, bench->picture->canvas.width / 4);
    assert_string_equal(((char[]){letters[2], letters[12], 0}), wanted);
}

DEFINE_TEST(clicks_show_hide_and_single_out_at_any_density)
{
    for (int density = 1; density <= 2; density++) {
        g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, NESTED), density);
        assert_false(bench_mouse(bench, INPUT_PRESS, LEFT_BUTTON, 100, 50));
        assert_false(bench_mouse(bench, INPUT_RELEASE, LEFT_BUTTON, 100, 50));
        bench_command(bench, COMMAND_LAYERS);
        assert_right_side(bench, "rg");
        click_row(bench, LEFT_BUTTON, 100, 0);
        assert_right_side(bench, "bg");
        click_row(bench, RIGHT_BUTTON, 100, 2);
        assert_right_side(bench, "?g");
        click_row(bench, RIGHT_BUTTON, 100, 2);
        assert_right_side(bench, "bg");
        click_row(bench, LEFT_BUTTON, 100, 1);
        assert_right_side(bench, "b?");
        click_row(bench, LEFT_BUTTON, 100, 3);
        assert_right_side(bench, "bg");
        assert_false(scene_find(bench->load->scene, "walls")->now.visible);
        assert_false(bench_mouse(bench, INPUT_PRESS, LEFT_BUTTON, 260 * density, 50));
    }
}

DEFINE_TEST(keys_do_the_same_and_leaf_through_layers_alone)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, NESTED), 1);
    static const struct {
        Command command;
        const char *shows;
    } steps[] = {
        {COMMAND_LAYER_TOGGLE, "rg"}, {COMMAND_LAYERS, "rg"},      {COMMAND_LAYER_ABOVE, "rg"},
        {COMMAND_LAYER_TOGGLE, "bg"}, {COMMAND_LAYER_ALONE, "b?"}, {COMMAND_LAYER_BELOW, "rg"},
        {COMMAND_LAYER_BELOW, "?g"},  {COMMAND_LAYER_BELOW, "rr"}, {COMMAND_LAYER_BELOW, "rr"},
        {COMMAND_LAYERS_RESET, "rg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        bench_command(bench, steps[i].command);
        assert_right_side(bench, steps[i].shows);
    }
}

DEFINE_TEST(choices_outlast_a_reload_but_not_their_layer)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, NESTED), 1);
    bench_command(bench, COMMAND_FLASH);
    bench_command(bench, COMMAND_LAYERS);
    click_row(bench, LEFT_BUTTON, 100, 2);
    bench_load(bench, load_tiled(SQUARE, TILES("id='9'", "0,0,0,0") NESTED));
    assert_right_side(bench, "rr");
    click_row(bench, RIGHT_BUTTON, 100, 0);
    bench_load(bench, load_tiled(SQUARE, NESTED));
    assert_right_side(bench, "b?");
    bench_load(bench, load_tiled(SQUARE, TILES("id='2'", "1,1,1,1")));
    assert_right_side(bench, "rr");
}

DEFINE_TEST(a_walker_comes_without_a_flash_and_leaves_the_choices)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, NESTED), 1);
    const Inspector *inspector = bench->viewer->inspector;
    bench_command(bench, COMMAND_LAYERS);
    click_row(bench, LEFT_BUTTON, 100, 2);
    bench_load(bench, load_with_walker("map.tmx", (Walk){.mode = WALK_TOP_DOWN}));
    assert_int_equal(bench->load->scene->walk_mode, WALK_TOP_DOWN);
    assert_null(inspector->flash.edits);
    assert_false(layer_choices_show(inspector->choices, scene_find(bench->load->scene, "grass")));
    assert_true(layer_choices_show(inspector->choices, scene_find(bench->load->scene, "soil")));
}

DEFINE_TEST(a_group_folds_and_a_long_list_scrolls)
{
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int id = 10; id < 70; id++)
        g_string_append_printf(layers, TILES("id='%d' name='n%d'", "0,0,0,0"), id, id);
    g_autoptr(Bench) bench =
        bench_open(load_tiled(SQUARE, g_string_append(layers, NESTED)->str), 1);
    const LayerChoices *choices = bench->viewer->inspector->choices;
    bench_command(bench, COMMAND_LAYERS);
    click_row(bench, LEFT_BUTTON, 24, 1);
    click_row(bench, RIGHT_BUTTON, 100, 2);
    assert_true(layer_choices_is_alone(choices, scene_find(bench->load->scene, "n69")));
    InputEvent wheel = {INPUT_WHEEL, .pointer = {100, 100}, .wheel = {0, -2}};
    assert_true(viewer_intercept(bench->viewer, bench->load->scene, &wheel));
    click_row(bench, RIGHT_BUTTON, 100, 2);
    assert_true(layer_choices_is_alone(choices, scene_find(bench->load->scene, "n63")));
}

DEFINE_TEST(the_values_under_an_intgrids_tiles_can_be_shown_and_picked)
{
    g_autoptr(Bench) bench = bench_open(load_ldtk(), 1);
    bench_command(bench, COMMAND_LAYERS);
    assert_int_equal(pixel_at(bench->picture, 300, 400), GREEN);
    click_row(bench, RIGHT_BUTTON, 100, 2);
    assert_int_equal(pixel_at(bench->picture, 300, 400), RED);
    View view = camera_view(&bench->viewer->camera, bench->load->scene);
    inspector_adjust_view(bench->viewer->inspector, &view);
    assert_string_equal(pick_at(bench->load->scene, &view, (Vec){300, 400}, 1).hit.tile->class_name,
                        "wall");
}

DEFINE_TEST(the_card_keeps_off_the_list)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, TILES("", "2,2,2,2")), 1);
    bench_command(bench, COMMAND_LAYERS);
    bench_command(bench, COMMAND_INSPECT);
    const Pixel accent = colour_to_pixel(HUD_ACCENT);
    for (int width = 400; width <= 640; width += 240) {
        bench->viewer->camera.size = (Size){width, 280};
        bench_mouse(bench, INPUT_MOTION, KEY_NONE, 0, 279); /* off the map */
        g_autoptr(Image) plain = image_ref((Image *)bench_draw(bench));
        bench_mouse(bench, INPUT_MOTION, KEY_NONE, width / 2.0 + 10, 170);
        const Image *pointed = bench_draw(bench);
        assert_true(count_pixels(pointed, accent) > count_pixels(plain, accent));
        Rect panel = rect_around(bench->viewer->inspector->list->panel);
        for (int y = panel.y; y < panel.y + panel.height; y++)
            for (int x = panel.x; x < panel.x + panel.width; x++)
                assert_int_equal(pixel_at(pointed, x, y), pixel_at(plain, x, y));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(clicks_show_hide_and_single_out_at_any_density),
        TEST(keys_do_the_same_and_leaf_through_layers_alone),
        TEST(choices_outlast_a_reload_but_not_their_layer),
        TEST(a_walker_comes_without_a_flash_and_leaves_the_choices),
        TEST(a_group_folds_and_a_long_list_scrolls),
        TEST(the_values_under_an_intgrids_tiles_can_be_shown_and_picked),
        TEST(the_card_keeps_off_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
