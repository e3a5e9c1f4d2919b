#include "support/window_levels.h"

/* At first, a zoom of 8. */
static const Rect RED_CELL = {64, 64, 64, 64};

static Play *open_map(void)
{
    write_map("map.tmx", "gggg grgg gggg gggg");
    Play *play = play_open("map.tmx --size 256x256");
    AWAIT(shows_box(play, RED, RED_CELL));
    return play;
}

/* Where the scene's origin is in the window at that zoom, even if it is out of sight. */
static Vec origin(Play *play)
{
    play_point(play, 1, 1);
    const char *motion = play_point(play, 0, 0);
    return (Vec){-8 * json_field(motion, "scene_x"), -8 * json_field(motion, "scene_y")};
}

static void await_ticks(Play *play, int count)
{
    double first = json_field(play_press(play, "x"), "tick");
    AWAIT(json_field(play_press(play, "x"), "tick") >= first + count);
}

DEFINE_TEST(dragging_pans_until_the_button_is_released)
{
    Play *play = open_map();
    play_point(play, 100, 100);
    desktop_run("xdotool mousedown 1 mousemove_relative -- 30 -20 mouseup 1");
    AWAIT(shows_box(play, RED, (Rect){94, 44, 64, 64}));
    Vec after = origin(play);
    assert_near(after.x, 30, 0);
    assert_near(after.y, -20, 0);
}

DEFINE_TEST(a_drag_outlasts_a_click_of_another_button)
{
    Play *play = open_map();
    play_point(play, 100, 100);
    desktop_run("xdotool mousedown 2 click 1 mousemove_relative 30 20 mouseup 2");
    play_await(play, "mouse_motion");
    assert_near(origin(play).x, 30, 0);
}

DEFINE_TEST(each_arrow_pans_its_own_way)
{
    static const struct {
        const char *key;
        Vec way;
    } ARROWS[] = {{"Left", {1, 0}}, {"Right", {-1, 0}}, {"Up", {0, 1}}, {"Down", {0, -1}}};
    Play *play = open_map();
    for (size_t i = 0; i < G_N_ELEMENTS(ARROWS); i++) {
        play_press(play, "f");
        play_press(play, ARROWS[i].key);
        Vec moved = origin(play);
        Vec way = ARROWS[i].way;
        assert_true(moved.x * way.x + moved.y * way.y >= 32);
        assert_near(moved.x * way.y + moved.y * way.x, 0, 0);
    }
}

DEFINE_TEST(a_held_arrow_pans_until_it_is_released)
{
    Play *play = open_map();
    desktop_run("xdotool keydown Left");
    AWAIT(origin(play).x > 100);
    desktop_run("xdotool keyup Left");
    double stopped = origin(play).x;
    await_ticks(play, 6);
    assert_near(origin(play).x, stopped, 0);
}

DEFINE_TEST(the_map_cannot_be_panned_out_of_sight)
{
    Play *play = open_map();
    desktop_run("xdotool keydown Left keydown Down");
    AWAIT(shows_box(play, GREEN, (Rect){224, 0, 32, 32}));
    await_ticks(play, 6);
    assert_near(origin(play).x, 224, 0);
    assert_near(origin(play).y, -224, 0);
}

DEFINE_TEST(the_wheel_zooms_about_the_pointer)
{
    Play *play = open_map();
    play_point(play, 80, 112);
    desktop_run("xdotool click 4");
    AWAIT(shows_box(play, RED, (Rect){56, 40, 96, 96}));
    desktop_run("xdotool click 5 click 5");
    AWAIT(shows_box(play, RED, (Rect){68, 76, 48, 48}));
}

DEFINE_TEST(zooming_far_out_and_in_again_keeps_the_same_point)
{
    Play *play = open_map();
    play_point(play, 96, 96);
    desktop_run("xdotool click --repeat 30 --delay 1 5 click --repeat 40 --delay 1 4");
    play_await_letters(play, 256, "r");
    const char *motion = play_point(play, 160, 96);
    assert_near(json_field(motion, "scene_x"), 13, 0);
    assert_near(json_field(motion, "scene_y"), 12, 0);
}

DEFINE_TEST(keys_zoom_about_the_middle_and_f_fits_again)
{
    Play *play = open_map();
    play_press(play, "equal");
    AWAIT(shows_box(play, RED, (Rect){32, 32, 96, 96}));
    play_press(play, "minus");
    play_press(play, "minus");
    AWAIT(shows_box(play, RED, (Rect){80, 80, 48, 48}));
    play_press(play, "f");
    play_await_letters(play, 64, "gggg grgg gggg gggg");
}

DEFINE_TEST(a_moved_camera_keeps_its_zoom_and_middle_through_a_resize)
{
    Play *play = open_map();
    play_press(play, "equal");
    desktop_run("xdotool windowsize %lu 356 296", play->window);
    AWAIT(shows_box(play, RED, (Rect){82, 52, 96, 96}));
}

DEFINE_TEST(g_outlines_the_cells_and_nothing_else)
{
    Play *play = open_map();
    const Image *plain = keep_picture(play_grab(play));
    play_press(play, "g");
    AWAIT(shows_box(play, RED, (Rect){65, 65, 62, 62}));
    play_press(play, "g");
    AWAIT(play_shows(play, plain));
}

DEFINE_TEST(a_grid_too_fine_to_draw_is_explained)
{
    write_scene("scene.xml", 4000, 2000, "");
    Play *play = play_open("scene.xml --size 400x200");
    play_await_letters(play, 200, "kk");
    const Image *plain = keep_picture(play_grab(play));
    play_press(play, "g");
    assert_int_equal(pixel_at(await_change(play, plain), 16, 16), BLACK);
    play_press(play, "g");
    AWAIT(play_shows(play, plain));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(dragging_pans_until_the_button_is_released),
        WINDOW_TEST(a_drag_outlasts_a_click_of_another_button),
        WINDOW_TEST(each_arrow_pans_its_own_way),
        WINDOW_TEST(a_held_arrow_pans_until_it_is_released),
        WINDOW_TEST(the_map_cannot_be_panned_out_of_sight),
        WINDOW_TEST(the_wheel_zooms_about_the_pointer),
        WINDOW_TEST(zooming_far_out_and_in_again_keeps_the_same_point),
        WINDOW_TEST(keys_zoom_about_the_middle_and_f_fits_again),
        WINDOW_TEST(a_moved_camera_keeps_its_zoom_and_middle_through_a_resize),
        WINDOW_TEST(g_outlines_the_cells_and_nothing_else),
        WINDOW_TEST(a_grid_too_fine_to_draw_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
