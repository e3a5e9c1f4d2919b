/* The search and the clipboard in a real window. */
#include <X11/Xlib.h>

#include "support/window_levels.h"

static const char THINGS[] =
    "<rect id='hero' width='10' height='10' fill='#1ec83c'>"
    "<steer speed='60' left='A' right='D' up='W' down='S'/></rect>\n"
    "<rect id='sword' x='2000' y='900' width='20' height='20' fill='#dc1e1e'/>";

static bool clipboard_has(const char *part)
{
    Display *display = desktop_display();
    Atom clipboard = XInternAtom(display, "CLIPBOARD", False);
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XConvertSelection(display, clipboard, XInternAtom(display, "UTF8_STRING", False), clipboard,
                      window, CurrentTime);
    XEvent event;
    AWAIT(XCheckTypedWindowEvent(display, window, SelectionNotify, &event));
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *text = NULL;
    XGetWindowProperty(display, window, clipboard, 0, 1 << 16, True, AnyPropertyType, &type,
                       &format, &count, &left, &text);
    bool has_part = text && strstr((const char *)text, part);
    XFree(text);
    XDestroyWindow(display, window);
    return has_part;
}

DEFINE_TEST(a_search_shows_the_object_and_its_keys_do_not_steer)
{
    write_scene("scene.xml", 600, 400, THINGS);
    Play *play = play_open("scene.xml --state state.json");
    desktop_run("xdotool key ctrl+f s w o r d Return");
    AWAIT(pixel_at(play_grab(play), 300, 200) == RED);
    desktop_run("xdotool key ctrl+c");
    AWAIT(clipboard_has("“sword”\nposition: 2000, 900\nsize: 20 × 20\nfile: scene.xml:3"));
    desktop_run("xdotool key f Escape");
    AWAIT(shows_box(play, GREEN, (Rect){0, 0, 10, 10}));
    assert_false(child_has_ended(play->child));
    assert_null(strstr(play_log(play), "\"key\":\"D\""));
    assert_null(strstr(play_log(play), "\"key\":\"Return\""));
}

DEFINE_TEST(a_key_that_was_down_before_the_typing_is_released_in_play)
{
    write_scene("scene.xml", 600, 400, THINGS);
    Play *play = play_open("scene.xml");
    desktop_run("xdotool keydown d key ctrl+f keyup d key Escape z");
    AWAIT(strstr(play_log(play), "\"action\":\"key_up\",\"key\":\"Z\""));
    assert_int_equal(count_text(play_log(play), "key_down"), count_text(play_log(play), "key_up"));
    assert_null(strstr(play_log(play), "Escape"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_search_shows_the_object_and_its_keys_do_not_steer),
        WINDOW_TEST(a_key_that_was_down_before_the_typing_is_released_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
