#include "support/window_levels.h"

/* It moves a pixel a tick. */
static const char RUNNER[] =
    "<rect id='runner' width='10' height='10' fill='#dc1e1e'><move vx='60'/></rect>";

static Play *open_map(void)
{
    write_map("map.tmx", "gggg grgg gggg gggg");
    Play *play = play_open("map.tmx --size 256x256");
    play_await_letters(play, 64, "gggg grgg gggg gggg");
    return play;
}

static int tick_of(const char *event)
{
    return (int)json_field(event, "tick");
}

DEFINE_TEST(p_pauses_and_says_so_and_plays_on)
{
    write_scene("scene.xml", 300, 200, "");
    Play *play = play_open("scene.xml");
    play_await_letters(play, 100, "kkk kkk");
    const Image *plain = keep_picture(play_grab(play));
    int paused_at = tick_of(play_press(play, "p"));
    await_change(play, plain);
    await_witness(6);
    assert_int_equal(tick_of(play_press(play, "p")), paused_at);
    AWAIT(play_shows(play, plain));
    AWAIT(tick_of(play_press(play, "x")) > paused_at);
}

DEFINE_TEST(r_restarts_and_n_steps_one_tick)
{
    write_scene("scene.xml", 300, 200, RUNNER);
    Play *play = play_open("scene.xml");
    AWAIT(bounds_of_colour(play_grab(play), RED).x != 0 || count_pixels(play->picture, RED) == 0);
    int paused_at = tick_of(play_press(play, "p"));
    play_press(play, "r");
    AWAIT(shows_box(play, RED, (Rect){0, 0, 10, 10}));
    for (int step = 0; step < 3; step++) {
        assert_int_equal(tick_of(play_press(play, "n")), paused_at + step);
        AWAIT(shows_box(play, RED, (Rect){step + 1, 0, 10, 10}));
    }
}

DEFINE_TEST(a_notice_goes_by_itself)
{
    Play *play = open_map();
    const Image *plain = keep_picture(play_grab(play));
    play_press(play, "s");
    AWAIT(strstr(play_errors(play), "map-1.png"));
    AWAIT(play_shows(play, plain));
}

DEFINE_TEST(a_screenshot_has_the_view_but_no_overlays)
{
    Play *play = open_map();
    play_press(play, "equal");
    AWAIT(shows_box(play, RED, (Rect){32, 32, 96, 96}));
    write_text("map.tmx", "<map");
    play_await(play, "reload_failed");
    desktop_run("xdotool key g p h s");
    AWAIT(strstr(play_errors(play), "Saved"));
    g_autoptr(Image) shot = read_png("map-1.png");
    assert_int_equal(count_pixels(shot, RED), 96 * 96);
    assert_int_equal(count_pixels(shot, GREEN), 256 * 256 - 96 * 96);
}

DEFINE_TEST(a_screenshot_overwrites_nothing)
{
    write_text("map-1.png", "mine");
    Play *play = open_map();
    play_press(play, "s");
    play_press(play, "F12");
    AWAIT(count_text(play_errors(play), "Saved") == 2);
    g_autofree char *mine = read_text("map-1.png");
    assert_string_equal(mine, "mine");
    g_autoptr(Image) second = read_png("map-2.png");
    g_autoptr(Image) third = read_png("map-3.png");
    assert_letters(second, 64, "gggg grgg gggg gggg");
    assert_letters(third, 64, "gggg grgg gggg gggg");
}

DEFINE_TEST(h_lists_the_keys_within_even_a_small_window)
{
    Play *play = open_map();
    const Image *plain = keep_picture(play_grab(play));
    play_press(play, "h");
    AWAIT(pixel_at(play_grab(play), 128, 128) != GREEN);
    for (int along = 0; along < 256; along++) {
        assert_int_equal(pixel_at(play->picture, along, 0), GREEN);
        assert_int_equal(pixel_at(play->picture, 0, along), GREEN);
    }
    play_press(play, "F1");
    AWAIT(play_shows(play, plain));
}

DEFINE_TEST(escape_closes_the_list_of_keys_or_else_quits)
{
    Play *play = open_map();
    const Image *plain = keep_picture(play_grab(play));
    play_press(play, "h");
    await_change(play, plain);
    play_press(play, "Escape");
    AWAIT(play_shows(play, plain));
    desktop_run("xdotool key Escape");
    play_await(play, "quit");
    assert_int_equal(play_await_exit(play), 0);
}

static Play *open_with_layout(const char *layout)
{
    /* The first key from xdotool brings in a keyboard of its own, with the server's layout. */
    desktop_run("xdotool key shift");
    desktop_run("setxkbmap %s", layout);
    return open_map();
}

DEFINE_TEST(the_viewers_keys_follow_a_dvorak_layout)
{
    Play *play = open_with_layout("us -variant dvorak");

    /* By X11's numbers for places. This one bears G, and the last bears =. */
    const char *event = play_press(play, "30");
    assert_contains(event, "\"key\":\"U\"");
    AWAIT(shows_box(play, RED, (Rect){65, 65, 62, 62}));

    /* Where QWERTY has G, which must leave the grid on. */
    play_press(play, "42");
    play_press(play, "35");
    AWAIT(shows_box(play, RED, (Rect){33, 33, 94, 94}));
}

DEFINE_TEST(under_a_french_layout_the_log_names_places_and_the_viewer_letters)
{
    Play *play = open_with_layout("fr");
    const char *event = play_press(play, "a");
    assert_contains(event, "\"key\":\"Q\"");
    play_press(play, "g");
    AWAIT(shows_box(play, RED, (Rect){65, 65, 62, 62}));
}

DEFINE_TEST(no_arrow_pans_a_scene_that_uses_keys)
{
    write_scene("scene.xml", 300, 200,
                "<rect y='50' width='10' height='10' fill='#1ec83c'/>"
                "<rect id='hero' width='10' height='10' fill='#dc1e1e'><steer speed='60' up='' "
                "down=''/></rect>");
    Play *play = play_open("scene.xml --state state.json");
    play_press(play, "Down");
    desktop_run("xdotool keydown Right");
    int pressed = tick_of(play_await(play, "key_down"));
    AWAIT(tick_of(play_press(play, "x")) > pressed + 3);
    desktop_run("xdotool keyup Right");
    int held = tick_of(play_await(play, "key_up")) - pressed;
    assert_true(shows_box(play, GREEN, (Rect){0, 50, 10, 10}));
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
    g_autofree char *text = read_text("state.json");
    assert_near(json_field(strstr(text, "hero"), "x"), held, 1e-6);
}

DEFINE_TEST(a_letter_that_a_scene_uses_leaves_its_command_to_a_function_key)
{
    write_scene("scene.xml", 300, 200,
                "<rect width='10' height='10'>"
                "<steer speed='60' left='A' right='D' up='W' down='S'/></rect>");
    Play *play = play_open("scene.xml");
    play_press(play, "s");
    assert_false(g_file_test("scene-1.png", G_FILE_TEST_EXISTS));
    play_press(play, "F12");
    assert_true(g_file_test("scene-1.png", G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(p_pauses_and_says_so_and_plays_on),
        WINDOW_TEST(r_restarts_and_n_steps_one_tick),
        WINDOW_TEST(a_notice_goes_by_itself),
        WINDOW_TEST(a_screenshot_has_the_view_but_no_overlays),
        WINDOW_TEST(a_screenshot_overwrites_nothing),
        WINDOW_TEST(h_lists_the_keys_within_even_a_small_window),
        WINDOW_TEST(escape_closes_the_list_of_keys_or_else_quits),
        WINDOW_TEST(the_viewers_keys_follow_a_dvorak_layout),
        WINDOW_TEST(under_a_french_layout_the_log_names_places_and_the_viewer_letters),
        WINDOW_TEST(no_arrow_pans_a_scene_that_uses_keys),
        WINDOW_TEST(a_letter_that_a_scene_uses_leaves_its_command_to_a_function_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
