#include "support/window_levels.h"

#define ACCENT 0xfffad23cU

DEFINE_TEST(pointing_outlines_a_cell_until_it_is_turned_off)
{
    write_map("map.tmx", "gggg grgg gggg gggg");
    Play *play = play_open("map.tmx --size 512x512");
    play_await_letters(play, 128, "gggg grgg gggg gggg");
    play_point(play, 250, 250);
    play_press(play, "i");
    AWAIT(pixel_at(play_grab(play), 128, 190) == ACCENT);
    assert_int_equal(pixel_at(play->picture, 190, 128), ACCENT);
    assert_int_equal(pixel_at(play->picture, 190, 190), RED);
    play_press(play, "F8");
    play_await_letters(play, 128, "gggg grgg gggg gggg");
}

DEFINE_TEST(its_clicks_and_marks_reach_neither_the_log_nor_any_file)
{
    write_scene("scene.xml", 400, 400, "<rect id='box' width='400' height='400' fill='#dc1e1e'/>");
    Play *play = play_open("scene.xml --screenshot end.png --state state.json");
    play_press(play, "l");
    AWAIT(count_pixels(play_grab(play), ACCENT) > 0);
    play_point(play, 100, 50);
    desktop_run("xdotool click 1 click 5");
    AWAIT(count_pixels(play_grab(play), RED) == 0);
    play_point(play, 300, 300);
    desktop_run("xdotool mousedown 3 mousemove_relative 40 30 mouseup 3 key i e o v t s");
    AWAIT(strstr(play_errors(play), "Saved"));
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
    assert_int_equal(count_text(play_log(play), "\"button\":\"Left\""), 0);
    assert_int_equal(count_text(play_log(play), "mouse_wheel"), 0);
    g_autoptr(Image) shot = read_png("scene-1.png");
    g_autoptr(Image) end = read_png("end.png");
    assert_int_equal(count_pixels(shot, RED), 400 * 400);
    assert_int_equal(count_pixels(end, RED), 400 * 400);
}

DEFINE_TEST(a_layer_stays_hidden_across_a_save)
{
    write_map("map.tmx", "gg gg");
    Play *play = play_open("map.tmx --size 512x512");
    desktop_run("xdotool key l Return l");
    AWAIT(count_pixels(play_grab(play), GREEN) == 0);
    write_map("map.tmx", "gr gg");
    play_await(play, "reloaded");
    assert_int_equal(count_pixels(play_grab(play), GREEN), 0);
    play_press(play, "BackSpace");
    play_await_letters(play, 256, "gr gg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(pointing_outlines_a_cell_until_it_is_turned_off),
        WINDOW_TEST(its_clicks_and_marks_reach_neither_the_log_nor_any_file),
        WINDOW_TEST(a_layer_stays_hidden_across_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
