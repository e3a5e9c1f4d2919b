#include "support/viewer_fixture.h"

#include "viewer/inspector/viewport.h"

static void assert_reads(const Load *load, Vec pixels, Vec tiles, double length)
{
    Reading reading = measure_read(&(Tape){{1, 1}, {1 + pixels.x, 1 + pixels.y}}, load->scene);
    assert_near(reading.tiles.x, tiles.x, 1e-9);
    assert_near(reading.tiles.y, tiles.y, 1e-9);
    assert_near(reading.length_in_tiles, length, 1e-9);
    assert_near(reading.length_in_pixels, hypot(pixels.x, pixels.y), 1e-9);
}

DEFINE_TEST(tiles_are_counted_along_the_maps_own_axes)
{
    g_autoptr(Load) plain = load_tiled("orientation='orthogonal' tilewidth='8' tileheight='4'", "");
    assert_reads(plain, (Vec){24, -16}, (Vec){3, -4}, 5);
    g_autoptr(Load) slant =
        load_tiled("orientation='isometric' tilewidth='64' tileheight='32'", "");
    assert_reads(slant, (Vec){96, 48}, (Vec){3, 0}, 3);
    assert_reads(slant, (Vec){-32, 112}, (Vec){3, 4}, 5);
}

DEFINE_TEST(a_staggered_neighbour_is_one_tile_away)
{
    g_autoptr(Load) hexagons = load_tiled(
        "orientation='hexagonal' tilewidth='8' tileheight='8' hexsidelength='4' staggeraxis='x'",
        "");
    assert_reads(hexagons, (Vec){6, 4}, (Vec){1, 0.5}, 1);
    assert_reads(hexagons, (Vec){0, 8}, (Vec){0, 1}, 1);
    g_autoptr(Load) diamonds =
        load_tiled("orientation='staggered' tilewidth='8' tileheight='4' staggeraxis='y'", "");
    assert_reads(diamonds, (Vec){4, 2}, (Vec){0.5, 1}, 1);
}

DEFINE_TEST(a_scene_counts_the_tiles_of_its_scaled_map_or_squares_of_16)
{
    write_tiled(SQUARE, "");
    g_autoptr(Load) scaled = load_nodes("<map src='map.tmx' scale='3'/>");
    assert_reads(scaled, (Vec){48, 0}, (Vec){2, 0}, 2);
    g_autoptr(Load) empty = load_nodes("");
    assert_reads(empty, (Vec){48, 0}, (Vec){3, 0}, 3);
}

DEFINE_TEST(a_right_drag_measures_and_a_click_clears)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, TILES("", "1,1,1,1")), 1);
    bench_mouse(bench, INPUT_PRESS, RIGHT_BUTTON, 40, 80);
    assert_false(bench_mouse(bench, INPUT_MOTION, KEY_NONE, 365, 235));
    bench_mouse(bench, INPUT_RELEASE, RIGHT_BUTTON, 365, 235);
    assert_false(bench->viewer->camera.was_moved);
    bench_mouse(bench, INPUT_MOTION, KEY_NONE, 600, 600);
    Reading reading = measure_read(&bench->viewer->inspector->tape, bench->load->scene);
    assert_near(reading.tiles.x, 1, 0);
    assert_near(reading.tiles.y, 0.5, 0);
    assert_int_not_equal(pixel_at(bench_draw(bench), 200, 160), RED);
    bench_mouse(bench, INPUT_PRESS, RIGHT_BUTTON, 600, 600);
    assert_int_equal(count_pixels(bench_draw(bench), RED), 640 * 640);
}

DEFINE_TEST(a_scene_keeps_its_buttons_until_the_measure_is_asked_for)
{
    g_autoptr(Bench) bench = bench_open(load_nodes(""), 1);
    bench->load->scene->uses_key[LEFT_BUTTON] = bench->load->scene->uses_key[RIGHT_BUTTON] = true;
    assert_false(bench_mouse(bench, INPUT_PRESS, RIGHT_BUTTON, 9, 9));
    assert_int_equal(bench->viewer->inspector->measuring_button, KEY_NONE);
    assert_false(bench_mouse(bench, INPUT_PRESS, LEFT_BUTTON, 9, 9));
    bench_command(bench, COMMAND_MEASURE);
    assert_false(bench_mouse(bench, INPUT_RELEASE, LEFT_BUTTON, 9, 9));
    assert_true(bench_mouse(bench, INPUT_PRESS, LEFT_BUTTON, 9, 9));
    bench_command(bench, COMMAND_MEASURE);
    assert_true(bench_mouse(bench, INPUT_RELEASE, LEFT_BUTTON, 9, 9));
}

DEFINE_TEST(the_viewport_is_the_games_size_or_a_scenes_bounds)
{
    View view = {{400, 300}, transform_onto(10, 20, 2, 2)};
    g_autoptr(Load) map = load_tiled(SQUARE, "");
    map->scene->walk_viewport = (Size){100, 50};
    Box box = viewport_box(map->scene, &view);
    assert_true(box.left == 100 && box.top == 100 && box.right == 300 && box.bottom == 200);
    g_autoptr(Load) scene = load_nodes("");
    box = viewport_box(scene->scene, &view);
    assert_true(box.left == 10 && box.top == 20 && box.right == 210 && box.bottom == 220);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tiles_are_counted_along_the_maps_own_axes),
        TEST(a_staggered_neighbour_is_one_tile_away),
        TEST(a_scene_counts_the_tiles_of_its_scaled_map_or_squares_of_16),
        TEST(a_right_drag_measures_and_a_click_clears),
        TEST(a_scene_keeps_its_buttons_until_the_measure_is_asked_for),
        TEST(the_viewport_is_the_games_size_or_a_scenes_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
