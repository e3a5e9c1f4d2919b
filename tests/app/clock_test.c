#include <signal.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/ticks.h"
#include "support/process.h"
#include "support/window_levels.h"

static const char RUNNER[] =
    "<rect id='runner' width='10' height='10' fill='#dc1e1e'><move vx='60'/><wrap/></rect>";

static double ticks_since(int64_t time)
{
    return (double)(g_get_monotonic_time() - time) * TICKS_PER_SECOND / G_USEC_PER_SEC;
}

DEFINE_TEST(ticks_are_fixed_and_never_ahead_of_the_clock)
{
    write_scene("scene.xml", 300, 200, RUNNER);
    desktop_display();
    int64_t start = g_get_monotonic_time();
    Play *play = play_start("play scene.xml --ticks 45 --state state.json");
    assert_int_equal(play_await_exit(play), 0);
    assert_true(ticks_since(start) >= 45);
    g_autofree char *text = read_text("state.json");
    assert_near(json_field(text, "tick"), 45, 0);
    assert_near(json_field(strstr(text, "runner"), "x"), 45, 1e-6);
}

DEFINE_TEST(only_a_few_ticks_catch_up_after_a_stall)
{
    write_scene("scene.xml", 300, 200, RUNNER);
    Play *play = play_open("scene.xml");
    int64_t start = g_get_monotonic_time();
    double before = json_field(play_press(play, "x"), "tick");
    process_freeze(play);
    double awake = ticks_since(start);
    g_usleep(G_USEC_PER_SEC);
    start = g_get_monotonic_time();
    kill(play->child->pid, SIGCONT);
    play_press(play, "x");
    double after = json_field(play_press(play, "x"), "tick");
    assert_true(after - before <= awake + ticks_since(start) + 12);
}

/* The folders above the level are watched too, and other programs are at work in them. Each thing
 * that they do there excuses the few switches that it takes to find it irrelevant. */
static bool sleeps_for_a_second(const Play *play)
{
    int spy = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    g_autofree char *folder = g_get_current_dir();
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        inotify_add_watch(spy, *folder ? folder : "/", IN_CREATE | IN_DELETE | IN_MOVE);
    }
    int64_t before = process_switches(play);
    await_witness(TICKS_PER_SECOND);
    int64_t switches = process_switches(play) - before;
    int bytes = 0;
    ioctl(spy, FIONREAD, &bytes);
    close(spy);
    int events = bytes / (int)(2 * sizeof(struct inotify_event));

    /* Waking for every tick is never excused. */
    return switches <= MIN(4 * events, TICKS_PER_SECOND - 10);
}

DEFINE_TEST(a_still_scene_never_wakes_on_either_painter)
{
    write_map("map.tmx", "rg");
    write_scene("scene.xml", 300, 200,
                "<map src='map.tmx'/><rect width='5' height='5'><steer speed='60'/></rect>");
    for (int i = 0; i < 2; i++) {
        Play *play = play_open("scene.xml --renderer %s", i ? "gpu" : "cpu");
        play_press(play, "Right");
        write_map("map.tmx", "by");
        play_await(play, "reloaded");
        AWAIT(sleeps_for_a_second(play));
    }
}

DEFINE_TEST(a_paused_scene_never_wakes)
{
    write_scene("scene.xml", 300, 200, RUNNER);
    Play *play = play_open("scene.xml");
    play_press(play, "p");
    AWAIT(sleeps_for_a_second(play));
}

DEFINE_TEST(an_animation_wakes_the_window_for_each_frame)
{
    write_png("sheet.png", "rgb", 32);
    write_scene("scene.xml", 32, 32,
                "<sprite src='sheet.png' frame-width='32' frame-height='32' frame-time='170ms'/>");
    Play *play = play_open("scene.xml");
    play_await_letters(play, 32, "g");
    play_await_letters(play, 32, "b");
    play_await_letters(play, 32, "r");
}

static void ends_normally_on(int number)
{
    write_map("map.tmx", "rg");
    Play *play = play_open("map.tmx --screenshot last.png");
    kill(play->child->pid, number);
    play_await(play, "quit");
    g_autoptr(Image) last = read_png("last.png");
    assert_letters(last, TILE, "rg");
    assert_int_equal(play_await_exit(play), 0);
}

DEFINE_TEST(sigint_ends_the_run_normally)
{
    ends_normally_on(SIGINT);
}

DEFINE_TEST(sigterm_ends_the_run_normally)
{
    ends_normally_on(SIGTERM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(ticks_are_fixed_and_never_ahead_of_the_clock),
        WINDOW_TEST(only_a_few_ticks_catch_up_after_a_stall),
        WINDOW_TEST(a_still_scene_never_wakes_on_either_painter),
        WINDOW_TEST(a_paused_scene_never_wakes),
        WINDOW_TEST(an_animation_wakes_the_window_for_each_frame),
        WINDOW_TEST(sigint_ends_the_run_normally),
        WINDOW_TEST(sigterm_ends_the_run_normally),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
