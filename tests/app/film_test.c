/* `play --film`, and the key that films the window. */
#include "support/film_reader.h"
#include "support/map_fixtures.h"
#include "support/play.h"

static void assert_runs(const char *script)
{
    g_autoptr(Outcome) outcome = run_script(script);
    if (outcome->status != 0)
        fail_msg("%s gave %d: %s", script, outcome->status, outcome->err);
}

/* A red pixel that moves by one at each tick. */
static void write_mover(void)
{
    write_text("a.xml", "<scene version='1' width='5' height='1' background='#000'>"
                        "<rect width='1' height='1' fill='#dc1e1e'><move vx='60'/></rect></scene>");
}

DEFINE_TEST(an_apng_has_every_tick_and_a_gif_every_other)
{
    write_mover();
    assert_runs(
        "for film in a.gif a.apng; do $DIORAMA play a.xml --headless --ticks 4 --film $film; done");
    assert_film("a.apng", 1, "rkkkk 17, krkkk 16, kkrkk 17, kkkrk 17, kkkkr 11");
    assert_film("a.gif", 1, "rkkkk 30, kkrkk 40, kkkkr 20");
}

DEFINE_TEST(animations_go_on_while_play_stands_still)
{
    write_png("s.png", "rg", 1);
    write_text("a.xml",
               "<scene version='1' width='1' height='1'>"
               "<sprite src='s.png' frame-width='1' frame-height='1' frame-time='400ms'/></scene>");
    assert_runs("$DIORAMA play a.xml --headless --ticks 60 --film a.gif");
    assert_film("a.gif", 1, "r 400, g 400, r 200");
}

DEFINE_TEST(a_replay_is_filmed_as_its_screenshots_show_it)
{
    g_autofree char *replay =
        g_strdup_printf("play %s --headless --replay %s", project_path("scenes/summit.xml"),
                        project_path("tests/games/summit-won.jsonl"));
    g_autofree char *script = g_strdup_printf(
        "for film in a.gif a.apng; do $DIORAMA %s --ticks 42 --film $film; done", replay);
    assert_runs(script);
    g_autoptr(GArray) gif = read_film("a.gif");
    g_autoptr(GArray) apng = read_film("a.apng");
    for (int ticks = 0; ticks <= 42; ticks += 42 / 3) {
        g_autofree char *arguments = g_strdup_printf("%s --ticks %d --screenshot", replay, ticks);
        g_autoptr(Image) screenshot = run_for_picture(arguments);
        int time = (ticks * 1000 + 30) / 60 + 5;
        assert_same_pixels(film_picture_at(gif, time), screenshot);
        assert_same_pixels(film_picture_at(apng, time), screenshot);
    }
}

#define STATE(image)                                                                               \
    "{\"window\":{\"width\":2,\"height\":1,\"background\":\"" image "\"},\"sprites\":[]}\n"
#define STEP "{\"op\":\"step\",\"ticks\":6}\n"

DEFINE_TEST(a_drivers_film_begins_with_its_first_message)
{
    write_png("r.png", "r", 1);
    write_png("g.png", "g", 1);
    write_text("messages", STATE("r.png") STEP STATE("g.png") STEP);
    assert_runs("$DIORAMA drive --headless --lockstep --film a.gif <messages");
    assert_film("a.gif", 1, "rr 100, gg 100");

    write_text("late", STATE("r.png"));
    assert_runs("(sleep 0.3; cat late) | $DIORAMA drive --headless --film b.gif");
    g_autoptr(GArray) film = read_film("b.gif");
    assert_letters(frame_of(film, 0)->picture, 1, "rr");
}

static void assert_refused(const char *options, int status, const char *words)
{
    g_autoptr(Outcome) outcome = run_diorama("play a.xml --headless --ticks 9 %s", options);
    assert_int_equal(outcome->status, status);
    assert_contains(outcome->err, words);
}

DEFINE_TEST(a_film_that_cannot_be_is_refused)
{
    write_mover();
    write_text("notes.gif", "notes");
    assert_refused("--film a.mp4", 2, "should end in .gif or .apng");
    assert_refused("--film notes.gif", 1, "which is not a GIF");
    assert_refused("--film a.gif --screenshot a.gif", 1, "two options name the file a.gif");
    assert_refused("--film a.gif --size 16000x16000", 1, "past a film's limit");
    assert_files(".", "a.xml notes.gif");
}

DEFINE_TEST(a_key_starts_and_stops_a_film_of_the_window)
{
    write_png("s.png", "rg", 1);
    write_text("a.xml",
               "<scene version='1' width='1' height='1'>"
               "<sprite src='s.png' frame-width='1' frame-height='1' frame-time='100ms'/></scene>");
    Play *play = play_open("a.xml --size 320x320");
    play_press(play, "ctrl+m");
    await_witness(30);
    play_press(play, "ctrl+m");
    AWAIT(strstr(play_errors(play), "a-1.gif"));
    g_autoptr(GArray) film = read_film("a-1.gif");
    assert_true(film->len > 1);
    for (guint i = 0; i < film->len; i++) { /* the window's own notices are not in it */
        const Image *picture = frame_of(film, i)->picture;
        assert_int_equal(MAX(count_pixels(picture, RED), count_pixels(picture, GREEN)), 320 * 320);
    }

    play_press(play, "ctrl+m");
    desktop_run("xdotool key Escape");
    assert_int_equal(play_await_exit(play), 0);
    g_autoptr(GArray) unstopped = read_film("a-2.gif");
    assert_true(unstopped->len > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_apng_has_every_tick_and_a_gif_every_other),
        TEST(animations_go_on_while_play_stands_still),
        TEST(a_replay_is_filmed_as_its_screenshots_show_it),
        TEST(a_drivers_film_begins_with_its_first_message),
        TEST(a_film_that_cannot_be_is_refused),
        WINDOW_TEST(a_key_starts_and_stops_a_film_of_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
