#include "support/driven.h"

#include <X11/Xlib.h>

#include "support/window_levels.h"

static void show(Driven *game, const char *image, int x, const char *more)
{
    tell(game,
         "'window':{'width':128,'height':64,'title':'Tanks','icon_path':'r.png'},%s'sprites':[{'id'"
         ":'tank',"
         "'images':['%s'],'location':{'x':%d,'y':0},'size':{'width':64,'height':64}}]",
         more, image, x);
}

static Driven *open_tanks(const char *arguments)
{
    write_png("r.png", "r", 4);
    write_png("g.png", "g", 4);
    Driven *game = drive_in_window(arguments);
    show(game, "r.png", 0, "");
    tell(game, "'op':'step','ticks':0");
    await_line(game, "loaded");
    play_await_window(game->play);
    play_await_letters(game->play, 64, "rk");
    return game;
}

static bool has_icon(const Play *play)
{
    Atom icon = XInternAtom(desktop_display(), "_NET_WM_ICON", False);
    int count = 0;
    Atom *properties = XListProperties(desktop_display(), play->window, &count);
    while (count > 0 && properties[count - 1] != icon)
        count--;
    XFree(properties);
    return count > 0;
}

DEFINE_TEST(the_window_follows_the_newest_of_a_flood)
{
    Driven *game = open_tanks("");
    assert_string_equal(play_title(game->play), "Tanks");
    assert_true(has_icon(game->play));
    for (int i = 0; i < 5000; i++)
        show(game, "r.png", i % 64, "");
    show(game, "g.png", 64, "");
    play_await_letters(game->play, 64, "kg");
    tell(game, "'window':{'width':64,'height':128,'background':'r.png'}");
    play_await_letters(game->play, 64, "r r");
    assert_string_equal(play_title(game->play), "Diorama");
}

DEFINE_TEST(fps_holds_frames_back_and_not_ticks)
{
    Driven *game = open_tanks("");
    show(game, "g.png", 0, "'fps':0.01,");
    play_await_letters(game->play, 64, "gk");
    show(game, "r.png", 64, "'fps':0.01,");
    demand(game, "'op':'step','ticks':20");
    assert_letters(play_grab(game->play), 64, "gk");
    show(game, "r.png", 64, "");
    play_await_letters(game->play, 64, "kr");
}

DEFINE_TEST(every_key_and_button_is_the_drivers)
{
    Driven *game = open_tanks("");
    desktop_run("xdotool key a Escape p plus Left F5 mousemove --window %lu 100 20 click 4 "
                "mousedown 1 mousemove --window %lu 30 20 mouseup 1",
                game->play->window, game->play->window);
    assert_contains(await_line(game, "key_down"), "'key':'A','keycode':'Keycode(97)'");
    assert_contains(await_line(game, "hover"), "'sprite':'tank','x':30,'y':20");
    await_line(game, "mouse_button_up");
    show(game, "g.png", 64, "");
    demand(game, "'op':'step','ticks':2");
    play_await_letters(game->play, 64, "kg");
    assert_int_equal(count_text(game->log->str, "hover"), 1);
    show(game, "g.png", 0, "");
    await_line(game, "hover");
    assert_null(strstr(game->log->str, "restart"));
}

DEFINE_TEST(a_lockstep_shows_each_step)
{
    Driven *game = open_tanks("--lockstep");
    tell(game, "'op':'add','kind':'sprite','src':'g.png','width':64,'height':64,'children':[{'kind'"
               ":'move','vx':60}]");
    tell(game, "'op':'step','ticks':64");
    play_await_letters(game->play, 64, "rg");
}

DEFINE_TEST(a_pause_does_not_outlast_the_driver)
{
    Driven *game = open_tanks("");
    desktop_run("xdotool key F6");
    await_line(game, "key_up");
    tell(game, "'op':'step','ticks':3");
    assert_int_equal(finish(game), 0);
}

/* The state's title is freed while the old scene is still there, which the sanitizer would see. */
DEFINE_TEST(a_slow_load_may_follow_a_state_with_a_title)
{
    write_text("broken.png", "\x89PNG");
    write_text("slow.xml",
               "<scene title='Slow' width='8' height='8'><sprite src='broken.png'/></scene>");
    Driven *game = drive_in_window("");
    demand(game, "'window':{'title':'Of the state'}");
    play_await_window(game->play);
    ask(game, "'op':'load','file':'slow.xml'");
    AWAIT(strcmp(play_title(game->play), "Slow") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_window_follows_the_newest_of_a_flood),
        WINDOW_TEST(fps_holds_frames_back_and_not_ticks),
        WINDOW_TEST(every_key_and_button_is_the_drivers),
        WINDOW_TEST(a_lockstep_shows_each_step),
        WINDOW_TEST(a_pause_does_not_outlast_the_driver),
        WINDOW_TEST(a_slow_load_may_follow_a_state_with_a_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
