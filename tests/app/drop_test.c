#include <X11/Xlib.h>

#include "support/window_levels.h"

static Atom atom(const char *name)
{
    return XInternAtom(desktop_display(), name, False);
}

static void send_message(Window from, Window to, const char *type, long flags, long detail)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = atom(type),
                                .format = 32,
                                .data.l = {(long)from, flags, detail, 0, 0}}};
    XSendEvent(desktop_display(), to, False, NoEventMask, &event);
}

/* The least that a file manager does, in version 5 of XDND. */
static void drop(const Play *play, const char *name)
{
    Display *display = desktop_display();
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    send_message(source, play->window, "XdndEnter", 5L << 24, (long)atom("text/uri-list"));
    send_message(source, play->window, "XdndPosition", 0, 0);
    send_message(source, play->window, "XdndDrop", 0, CurrentTime);

    XEvent event;
    AWAIT(XCheckTypedEvent(display, SelectionRequest, &event));
    XSelectionRequestEvent request = event.xselectionrequest;
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *list = g_strconcat(uri, "\r\n", NULL);
    XChangeProperty(display, request.requestor, request.property, request.target, 8,
                    PropModeReplace, (const unsigned char *)list, (int)strlen(list));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request.requestor,
                                   .selection = request.selection,
                                   .target = request.target,
                                   .property = request.property,
                                   .time = request.time}};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
    XSync(display, False);
}

static Play *open_first(void)
{
    write_map("first.tmx", "rg");
    return play_open("first.tmx --size 256x128");
}

DEFINE_TEST(a_dropped_map_opens_whole_and_is_followed)
{
    Play *play = open_first();
    play_press(play, "equal");
    write_map("the café.tmx", "bybb ybyy");
    drop(play, "the café.tmx");
    const char *event = play_await(play, "loaded");
    assert_contains(event, "/the café.tmx\"");
    play_await_letters(play, 64, "bybb ybyy");
    assert_string_equal(play_title(play), "the café.tmx");
    write_map("the café.tmx", "gb");
    play_await_letters(play, 128, "gb");
}

DEFINE_TEST(a_dropped_scene_brings_its_own_size)
{
    write_map("first.tmx", "rg");
    Play *play = play_open("first.tmx");
    write_scene("scene.xml", 200, 100, "<rect width='100' height='100' fill='#283ce6'/>");
    drop(play, "scene.xml");
    play_await_letters(play, 100, "bk");
}

DEFINE_TEST(a_dropped_file_that_is_no_level_leaves_the_level_open)
{
    Play *play = open_first();
    drop(play, "tiles.png");
    AWAIT(strstr(play_errors(play), "tiles.png is not a scene or a map"));
    write_map("first.tmx", "by");
    play_await_letters(play, 128, "by");
}

DEFINE_TEST(a_dropped_level_that_is_broken_is_waited_for)
{
    Play *play = open_first();
    write_text("second.tmx", "<map orientation='orthogonal'>");
    drop(play, "second.tmx");
    AWAIT(banner_height(play) > 0);
    write_map("second.tmx", "by");
    play_await_letters(play, 128, "by");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_dropped_map_opens_whole_and_is_followed),
        WINDOW_TEST(a_dropped_scene_brings_its_own_size),
        WINDOW_TEST(a_dropped_file_that_is_no_level_leaves_the_level_open),
        WINDOW_TEST(a_dropped_level_that_is_broken_is_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
