/* A folder of levels in a real window. The window is 800 by 500, so the list starts at x = 510. */
#include <X11/Xlib.h>
#include <glib/gstdio.h>

#include "support/program.h"
#include "support/window_levels.h"

#define ERROR_MARK 0xffff6e64U
#define SIDEBAR 0xff1a1a23U

enum { LIST_LEFT = 510 };

static void write_levels(void)
{
    write_png("maps/tiles.png", "rgby", TILE);
    write_map("maps/a.tmx", "rr rr");
    write_map("maps/b.tmx", "gg gg");
    write_map("maps/c.tmx", "bb bb");
}

static bool list_has(Play *play, Pixel colour)
{
    Rect found = bounds_of_colour(play_grab(play), colour);
    return found.x + found.width > LIST_LEFT;
}

static Play *open_folder(void)
{
    write_levels();
    Play *play = play_open("maps --size 800x500 --state state.json");
    AWAIT(list_has(play, BLUE));
    return play;
}

static void press_for_level(Play *play, const char *keys, const char *path)
{
    XAutoRepeatOff(desktop_display()); /* as in play_press */
    XSync(desktop_display(), False);
    desktop_run("xdotool key %s", keys);
    assert_contains(play_await(play, "loaded"), path);
}

static void assert_ends_on(Play *play, const char *path)
{
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
    g_autofree char *state = read_text("state.json");
    assert_contains(strstr(state, "\"level\""), path);
}

DEFINE_TEST(a_folder_plays_its_game_or_else_its_first_level)
{
    write_levels();
    for (int has_game = 0; has_game <= 1; has_game++) {
        g_autoptr(Outcome) outcome = run_diorama("play maps --headless --ticks 1 --state s.json");
        assert_int_equal(outcome->status, 0);
        g_autofree char *text = read_text("s.json");
        assert_contains(text, has_game ? "\"maps/game.xml\"" : "\"maps/a.tmx\"");
        write_scene("maps/game.xml", 8, 8, "");
    }
}

DEFINE_TEST(keys_and_clicks_go_to_the_next_the_previous_and_back)
{
    Play *play = open_folder();
    press_for_level(play, "End", "maps/b.tmx");
    press_for_level(play, "ctrl+Next", "maps/c.tmx");
    press_for_level(play, "End", "maps/a.tmx");
    press_for_level(play, "Home", "maps/c.tmx");
    press_for_level(play, "ctrl+b", "maps/a.tmx");
    press_for_level(play, "ctrl+b", "maps/c.tmx");
    desktop_run("xdotool mousemove --window %lu 700 150 click 1", play->window);
    assert_contains(play_await(play, "loaded"), "maps/b.tmx");
    desktop_run("xdotool mousemove --window %lu 630 482 click 1", play->window);
    assert_contains(play_await(play, "loaded"), "maps/c.tmx");
    assert_ends_on(play, "maps/c.tmx");
    assert_null(strstr(play_log(play), "mouse_button"));
}

DEFINE_TEST(typing_follows_the_layout_and_reaches_nothing_else)
{
    desktop_run("xdotool key shift"); /* see open_with_layout in keys_test.c */
    desktop_run("setxkbmap fr");
    write_levels();
    write_map("maps/Sâles <b>&.tmx", "yy yy");
    Play *play = play_open("maps --size 800x500 --state state.json");
    AWAIT(list_has(play, GOLD));
    press_for_level(play, "End", "maps/a.tmx");

    /* With no pause after Ctrl+P. S would save a screenshot, and 24 is where QWERTY has Q. */
    press_for_level(play, "--delay 0 ctrl+p s 24 x BackSpace l Return", "les <b>&.tmx");
    desktop_run("xdotool key Escape"); /* which clears the filter, and does not quit */
    assert_ends_on(play, "les <b>&.tmx");
    assert_int_equal(count_text(play_log(play), "key_down"), 5); /* End, Ctrl, P and Escape twice */
    assert_int_equal(count_text(play_log(play), "key_up"), 4);
    assert_null(strstr(play_errors(play), "Saved"));
}

DEFINE_TEST(it_follows_the_level_that_was_saved_last_until_told_not_to)
{
    Play *play = open_folder();
    write_map("maps/c.tmx", "by bb");
    assert_contains(play_await(play, "loaded"), "maps/c.tmx");
    play_press(play, "ctrl+t");
    play_await(play, "key_up");
    write_map("maps/c.tmx", "bb bb");
    AWAIT(!list_has(play, GOLD));
    write_map("maps/b.tmx", "yy yy");
    AWAIT(list_has(play, GOLD));
    assert_ends_on(play, "maps/c.tmx");
}

DEFINE_TEST(levels_that_come_and_go_show_in_the_list)
{
    Play *play = open_folder();
    play_press(play, "ctrl+t");
    write_png("maps/new/tiles.png", "rgby", TILE);
    write_map("maps/new/d.tmx", "yy yy");
    AWAIT(list_has(play, GOLD));
    g_remove("maps/b.tmx");
    AWAIT(!list_has(play, GREEN));
    press_for_level(play, "End", "maps/c.tmx");
}

DEFINE_TEST(marks_and_thumbnails_follow_the_files_that_levels_read)
{
    write_levels();
    write_png("maps/z/tiles.png", "yyyy", TILE);
    write_map("maps/z/d.tmx", "rr rr");
    Play *play = play_open("maps --size 800x500");
    AWAIT(list_has(play, GOLD));
    assert_false(list_has(play, ERROR_MARK));
    g_remove("maps/z/tiles.png");
    AWAIT(list_has(play, ERROR_MARK) && !list_has(play, GOLD));
    write_png("maps/z/tiles.png", "yyyy", TILE);
    AWAIT(!list_has(play, ERROR_MARK) && list_has(play, GOLD));
}

DEFINE_TEST(a_key_lists_the_folder_of_a_single_file)
{
    write_levels();
    Play *play = play_open("maps/b.tmx --size 800x500");
    assert_false(list_has(play, SIDEBAR));
    press_for_level(play, "End", "maps/c.tmx");
    play_press(play, "j");
    AWAIT(list_has(play, RED));
    play_press(play, "j");
    AWAIT(!list_has(play, SIDEBAR));
}

DEFINE_TEST(the_list_follows_a_door_and_back_undoes_it)
{
    write_scene("maps/a.xml", 64, 64, "<on key='Space'><go to='../maps/c.xml'/></on>");
    write_scene("maps/b.xml", 64, 64, "");
    write_scene("maps/c.xml", 64, 64, "");
    Play *play = play_open("maps --size 800x500");
    desktop_run("xdotool key space");
    play_await(play, "entered");
    press_for_level(play, "Home", "maps/b.xml");
    press_for_level(play, "ctrl+b", "c.xml");
    press_for_level(play, "ctrl+b", "maps/a.xml");
}

DEFINE_TEST(a_scene_without_the_viewer_has_no_list_and_keeps_its_keys)
{
    write_levels();
    write_text("maps/0.xml", "<scene version='1' width='80' height='50' viewer='false'/>");
    Play *play = play_open("maps --size 800x500");
    desktop_run("xdotool key j End ctrl+f ctrl+p z");
    AWAIT(strstr(play_log(play), "\"key\":\"Z\""));
    write_map("maps/b.tmx", "yy yy");
    await_witness(20);
    assert_false(list_has(play, SIDEBAR));
    assert_int_equal(count_text(play_log(play), "\"loaded\""), 1);
}

/* The processor time of the scout's thread in the kernel's ticks, or -1 if it is not asleep. */
static int64_t time_of_sleeping_scout(const Play *play)
{
    enum { USER_TIME = 12, SYSTEM_TIME }; /* fields of its stat file, counted from its name */
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", play->child->pid);
    g_autoptr(GDir) listing = g_dir_open(tasks, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(tasks, name, "stat", NULL);
        g_autofree char *line = NULL;
        if (!g_file_get_contents(path, &line, NULL, NULL) || !strstr(line, "(scout) S"))
            continue;
        g_auto(GStrv) fields = g_strsplit(strstr(line, "(scout)"), " ", -1);
        return g_ascii_strtoll(fields[USER_TIME], NULL, 10) +
               g_ascii_strtoll(fields[SYSTEM_TIME], NULL, 10);
    }
    return -1;
}

static bool scout_sleeps(const Play *play)
{
    int64_t before = time_of_sleeping_scout(play);
    await_witness(20);
    return before >= 0 && time_of_sleeping_scout(play) == before;
}

DEFINE_TEST(the_scout_sleeps_once_it_is_done)
{
    Play *play = open_folder();
    AWAIT(scout_sleeps(play));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_folder_plays_its_game_or_else_its_first_level),
        WINDOW_TEST(keys_and_clicks_go_to_the_next_the_previous_and_back),
        WINDOW_TEST(typing_follows_the_layout_and_reaches_nothing_else),
        WINDOW_TEST(it_follows_the_level_that_was_saved_last_until_told_not_to),
        WINDOW_TEST(levels_that_come_and_go_show_in_the_list),
        WINDOW_TEST(marks_and_thumbnails_follow_the_files_that_levels_read),
        WINDOW_TEST(a_key_lists_the_folder_of_a_single_file),
        WINDOW_TEST(the_list_follows_a_door_and_back_undoes_it),
        WINDOW_TEST(a_scene_without_the_viewer_has_no_list_and_keeps_its_keys),
        WINDOW_TEST(the_scout_sleeps_once_it_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
