#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "host/watcher.h"
#include "support/window_levels.h"

static const char BLUE_HALF[] = "<rect y='100' width='400' height='100' fill='#283ce6'/>";

DEFINE_TEST(reloaded_is_logged_once_its_frame_is_shown)
{
    write_map("map.tmx", "rg");
    Play *play = play_open("map.tmx --size 256x128");
    write_map("next.tmx", "by");
    rename("next.tmx", "map.tmx");
    const char *event = play_await(play, "reloaded");
    assert_contains(event, "\"file\":\"map.tmx\"");
    assert_letters(play_grab(play), 128, "by");
}

DEFINE_TEST(the_camera_and_the_zoom_carry_on)
{
    write_map("map.tmx", "gggg grgg gggg gggg");
    Play *play = play_open("map.tmx --size 256x256");
    play_press(play, "equal");
    play_point(play, 100, 100);
    desktop_run("xdotool mousedown 1 mousemove_relative 30 20 mouseup 1");
    AWAIT(shows_box(play, RED, (Rect){62, 52, 96, 96}));
    write_map("map.tmx", "ggggg gbggg ggggg ggggg ggggg");
    AWAIT(shows_box(play, BLUE, (Rect){62, 52, 96, 96}));
}

static void write_runner(int x, int y, const char *fill)
{
    g_autofree char *node = g_strdup_printf(
        "<rect id='runner' x='%d' y='%d' width='10' height='10' fill='%s'><move vx='60'/></rect>",
        x, y, fill);
    write_scene("scene.xml", 400, 200, node);
}

DEFINE_TEST(an_edited_field_takes_its_new_value_and_the_rest_stay_as_played)
{
    write_runner(0, 0, "#dc1e1e");
    Play *play = play_open("scene.xml");
    play_press(play, "p");
    play_press(play, "r");
    for (int step = 0; step < 3; step++)
        play_press(play, "n");
    write_runner(0, 40, "#1ec83c");
    AWAIT(shows_box(play, GREEN, (Rect){3, 40, 10, 10}));
    write_runner(100, 40, "#1ec83c");
    AWAIT(shows_box(play, GREEN, (Rect){100, 40, 10, 10}));
    play_press(play, "n");
    AWAIT(shows_box(play, GREEN, (Rect){101, 40, 10, 10}));
    play_press(play, "r");
    AWAIT(shows_box(play, GREEN, (Rect){100, 40, 10, 10}));
}

DEFINE_TEST(the_window_follows_a_scenes_size_only_when_that_is_edited)
{
    write_scene("scene.xml", 100, 100, "");
    Play *play = play_open("scene.xml");
    write_scene("scene.xml", 200, 100, "<rect width='100' height='100' fill='#dc1e1e'/>");
    play_await_letters(play, 100, "rk");
    desktop_run("xdotool windowsize %lu 300 150", play->window);
    play_await_letters(play, 150, "rk");
    write_scene("scene.xml", 200, 100, "<rect width='100' height='100' fill='#1ec83c'/>");
    play_await_letters(play, 150, "gk");
}

DEFINE_TEST(a_broken_save_keeps_the_scene_under_a_banner_until_a_good_one)
{
    write_scene("scene.xml", 400, 200, BLUE_HALF);
    Play *play = play_open("scene.xml");
    write_scene("next.xml", 400, 200, "\n<group></rect>");
    rename("next.xml", "scene.xml");
    const char *event = play_await(play, "reload_failed");
    assert_contains(event, "\"file\":\"scene.xml\",\"message\":\"scene.xml:3:");
    AWAIT(strstr(play_errors(play), "scene.xml:3:"));
    assert_contains(play_errors(play), ": error: ");
    AWAIT(banner_height(play) > 0);
    assert_true(shows_box(play, BLUE, (Rect){0, 100, 400, 100}));

    write_scene("scene.xml", 400, 200, "<rect width='400' height='100' fill='#1ec83c'/>");
    play_await(play, "reloaded");
    play_await_letters(play, 100, "gggg kkkk");
}

DEFINE_TEST(a_missing_image_shows_a_marker_and_a_banner_until_it_comes)
{
    write_scene("scene.xml", 400, 200, "");
    Play *play = play_open("scene.xml");
    write_scene("scene.xml", 400, 200,
                "<sprite src='art/hero.png' x='100' y='100' width='100' height='100'/>");
    AWAIT(strstr(play_errors(play), "art/hero.png"));
    assert_contains(play_errors(play), "scene.xml:2:");
    AWAIT(banner_height(play) > 0 && pixel_at(play->picture, 150, 150) != BLACK);
    Pixel cross = pixel_at(play->picture, 150, 150);
    assert_true((cross >> 16 & 0xff) > 200 && (cross >> 8 & 0xff) < 80);

    write_png("art/hero.png", "y", 4);
    play_await_letters(play, 100, "kkkk kykk");
}

DEFINE_TEST(a_banner_of_many_errors_leaves_half_of_a_small_window)
{
    write_scene("scene.xml", 240, 180,
                "<sprite src='a-picture-with-a-long-name.png'/>\n"
                "<sprite src='another-picture-with-a-long-name.png'/>\n"
                "<sprite src='a-third-picture-with-a-long-name.png'/>");
    Play *play = play_open("scene.xml");
    AWAIT(banner_height(play) > 0);
    assert_in_range(banner_height(play), 20, 90);
}

DEFINE_TEST(a_file_that_is_broken_from_the_start_opens_with_the_banner_and_waits)
{
    write_text("scene.xml", "<scene version='1'>\n<group>\n</scene>");
    Play *play = play_start("play scene.xml");
    play_await(play, "reload_failed");
    play_await_window(play);
    AWAIT(banner_height(play) > 0);
    AWAIT(strstr(play_errors(play), "scene.xml:3:"));

    /* No key may need a scene. */
    desktop_run("xdotool key f g g r s h h equal Left p n p x");
    AWAIT(strstr(play_log(play), "\"X\""));
    write_scene("scene.xml", 400, 200, BLUE_HALF);
    play_await(play, "loaded");
    play_await_letters(play, 100, "kkkk bbbb");
}

/* Returns how long the file was open. */
static int64_t rewrite_in_halves(const char *path, const char *text, gulong pause_us)
{
    int64_t start = g_get_monotonic_time();
    int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    size_t half = strlen(text) / 2;
    assert_int_equal(write(descriptor, text, half), half);
    g_usleep(pause_us);
    assert_int_equal(write(descriptor, text + half, strlen(text + half)), strlen(text + half));
    close(descriptor);
    return g_get_monotonic_time() - start;
}

DEFINE_TEST(racing_rewrites_never_show_half_a_file)
{
    write_map("map.tmx", "by");
    g_autofree char *second = read_text("map.tmx");
    write_map("map.tmx", "rg");
    g_autofree char *first = read_text("map.tmx");
    Play *play = play_open("map.tmx --size 64x32");
    int64_t longest = 0;
    for (gulong i = 0; i < 600; i++) {
        /* Some pauses outlast the time for which a new error is doubted. */
        int64_t took =
            rewrite_in_halves("map.tmx", i % 2 ? first : second, i % 200 ? i % 7 * 100 : 250000);
        longest = MAX(longest, took);
        g_usleep(i % 5 * 200);
    }
    write_map("map.tmx", "yy");
    play_await_letters(play, 32, "yy");

    /* A writer that stalls for this long is rightly taken to have finished. */
    if (longest >= WRITER_PATIENCE_US)
        skip();
    assert_null(strstr(play_log(play), "reload_failed"));
    assert_string_equal(play_errors(play), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(reloaded_is_logged_once_its_frame_is_shown),
        WINDOW_TEST(the_camera_and_the_zoom_carry_on),
        WINDOW_TEST(an_edited_field_takes_its_new_value_and_the_rest_stay_as_played),
        WINDOW_TEST(the_window_follows_a_scenes_size_only_when_that_is_edited),
        WINDOW_TEST(a_broken_save_keeps_the_scene_under_a_banner_until_a_good_one),
        WINDOW_TEST(a_missing_image_shows_a_marker_and_a_banner_until_it_comes),
        WINDOW_TEST(a_banner_of_many_errors_leaves_half_of_a_small_window),
        WINDOW_TEST(a_file_that_is_broken_from_the_start_opens_with_the_banner_and_waits),
        WINDOW_TEST(racing_rewrites_never_show_half_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
