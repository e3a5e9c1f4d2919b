#include <X11/Xlib.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "support/window_levels.h"

static void await_fields(Play *play, const char *action, const char *fields)
{
    const char *line = play_await(play, action);
    assert_true(g_str_has_prefix(line, "{\"tick\":"));
    assert_contains(line, fields);
}

DEFINE_TEST(every_input_is_logged_as_json)
{
    write_scene("scene.xml", 100, 50, "");
    Play *play = play_open("scene.xml --size 200x100");
    assert_true(
        g_str_has_prefix(play_log(play), "{\"tick\":0,\"action\":\"loaded\",\"version\":1,"));
    assert_contains(play_log(play), "\"file\":\"scene.xml\"");
    desktop_run("xdotool key a space mousemove --window %lu 10 21 click 1 click 2 click 3 click 4",
                play->window);
    await_fields(play, "key_down", "\"key\":\"A\"");
    await_fields(play, "key_up", "\"key\":\"A\"");
    await_fields(play, "key_down", "\"key\":\"Space\"");
    await_fields(play, "mouse_motion", "\"x\":10,\"y\":21,\"scene_x\":5,\"scene_y\":10.5");
    await_fields(play, "mouse_button_down", "\"button\":\"Left\",\"x\":10,\"y\":21,\"scene_x\":5");
    await_fields(play, "mouse_button_up", "\"button\":\"Left\",\"x\":10,\"y\":21,\"scene_x\":5");
    await_fields(play, "mouse_button_down", "\"button\":\"Middle\"");
    await_fields(play, "mouse_button_down", "\"button\":\"Right\"");
    await_fields(play, "mouse_wheel", "\"dx\":0,\"dy\":1");
}

static Play *open_with(const char *arguments, int output)
{
    write_map("map.tmx", "rg");
    g_autofree char *all = g_strconcat("play map.tmx --size 256x128 ", arguments, NULL);
    Play *play = output == STDOUT_FILENO ? play_start(all) : play_start_with(all, -1, output);
    play_await_window(play);
    play_await_letters(play, 128, "rg");
    return play;
}

DEFINE_TEST(the_text_log_has_input_alone)
{
    Play *play = open_with("--events text", STDOUT_FILENO);
    desktop_run("xdotool key a mousemove --window %lu 10 20 click 1", play->window);
    AWAIT(strstr(play_log(play), "MouseButtonUp"));
    kill(play->child->pid, SIGTERM);
    assert_int_equal(play_await_exit(play), 0);
    assert_string_equal(play_log(play), "Event: KeyDown Keycode(97)\n"
                                        "Event: KeyUp Keycode(97)\n"
                                        "Event: MouseButtonDown Left at (10, 20)\n"
                                        "Event: MouseButtonUp Left at (10, 20)\n"
                                        "Event: Quit\n");
}

DEFINE_TEST(events_none_logs_nothing)
{
    Play *play = open_with("--events none", STDOUT_FILENO);
    desktop_run("xdotool key a Escape");
    assert_int_equal(play_await_exit(play), 0);
    assert_string_equal(play_log(play), "");
}

DEFINE_TEST(key_repeat_is_no_new_press)
{
    write_scene("scene.xml", 100, 50, "");
    Play *play = play_open("scene.xml");

    /* Each repeat of N steps a tick, which shows that there were repeats. */
    desktop_run("xdotool keydown n");
    double pressed = json_field(play_await(play, "key_down"), "tick");
    int x = 0;
    AWAIT(json_field(play_point(play, x ^= 1, 5), "tick") > pressed + 5);
    desktop_run("xdotool keyup n");
    play_await(play, "key_up");
    assert_int_equal(count_text(play_log(play), "key_down"), 1);
    assert_int_equal(count_text(play_log(play), "key_up"), 1);
}

DEFINE_TEST(closing_the_window_logs_quit_once)
{
    Play *play = open_with("", STDOUT_FILENO);
    Display *display = desktop_display();
    XEvent close = {.xclient = {.type = ClientMessage,
                                .window = play->window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, play->window, False, NoEventMask, &close);
    XSync(display, False);
    assert_int_equal(play_await_exit(play), 0);
    assert_int_equal(count_text(play_log(play), "\"quit\""), 1);
}

/* Far more lines than a pipe and the program's backlog hold. */
enum { FLOOD = 20000 };

static Play *open_and_flood(int *reader)
{
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    Play *play = open_with("", ends[1]);
    close(ends[1]);
    *reader = ends[0];
    for (int i = 0; i < FLOOD; i++)
        XWarpPointer(desktop_display(), None, play->window, 0, 0, 0, 0, 100 + i % 100, 100);
    XSync(desktop_display(), False);

    /* The key comes after the flood, so the grid shows that all of it was taken. */
    desktop_run("xdotool keydown g");
    AWAIT(pixel_at(play_grab(play), 128, 64) != GREEN);
    return play;
}

static bool read_until(int reader, GString *log, const char *part)
{
    char buffer[1 << 16];
    for (ssize_t size; (size = read(reader, buffer, sizeof buffer)) > 0;)
        g_string_append_len(log, buffer, size);
    return strstr(log->str, part) != NULL;
}

DEFINE_TEST(a_slow_reader_is_told_how_many_lines_it_lost)
{
    int reader = -1;
    Play *play = open_and_flood(&reader);
    fcntl(reader, F_SETFL, O_NONBLOCK);
    g_autoptr(GString) log = g_string_new(NULL);
    AWAIT((read_until(reader, log, ""), log->len > 500000));
    desktop_run("xdotool keyup g");
    AWAIT(read_until(reader, log, "key_up"));
    close(reader);

    assert_contains(log->str, "\"dropped\"");
    int lost = (int)json_field(strstr(log->str, "\"dropped\""), "count");
    g_auto(GStrv) lines = g_strsplit(log->str, "\n", -1);
    int motions = 0;
    for (char **line = lines; line[1]; line++) {
        assert_true(g_str_has_prefix(*line, "{\"tick\":") && g_str_has_suffix(*line, "}"));
        motions += strstr(*line, "mouse_motion") != NULL;
    }
    assert_int_equal(motions + lost, FLOOD + 1);
    assert_false(child_has_ended(play->child));
}

DEFINE_TEST(a_reader_that_never_reads_does_not_keep_the_program_from_ending)
{
    int reader = -1;
    Play *play = open_and_flood(&reader);
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
    close(reader);
}

static void carries_on(Play *play)
{
    desktop_run("xdotool key a b");
    write_map("map.tmx", "by");
    play_await_letters(play, 128, "by");
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
}

DEFINE_TEST(the_window_outlives_its_reader)
{
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    Play *play = open_with("", ends[1]);
    close(ends[0]);
    close(ends[1]);
    carries_on(play);
}

DEFINE_TEST(the_window_needs_no_stdout)
{
    carries_on(open_with("", -1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(every_input_is_logged_as_json),
        WINDOW_TEST(the_text_log_has_input_alone),
        WINDOW_TEST(events_none_logs_nothing),
        WINDOW_TEST(key_repeat_is_no_new_press),
        WINDOW_TEST(closing_the_window_logs_quit_once),
        WINDOW_TEST(a_slow_reader_is_told_how_many_lines_it_lost),
        WINDOW_TEST(a_reader_that_never_reads_does_not_keep_the_program_from_ending),
        WINDOW_TEST(the_window_outlives_its_reader),
        WINDOW_TEST(the_window_needs_no_stdout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
