#include "support/replayed.h"

#include <fcntl.h>
#include <unistd.h>

#include "wire/outlet.h"

static void assert_replays_to_the_same_state(const char *scene, const char *log)
{
    g_autofree char *live = read_text("state.json");
    g_autoptr(Outcome) outcome =
        run_diorama("play %s --headless --replay %s --state again.json", scene, log);
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 0);
    g_autofree char *again = read_text("again.json");
    assert_string_equal(again, live);
}

/* In a window twice the scene's size, so that the two kinds of position differ. */
DEFINE_TEST(a_run_in_a_window_replays_to_the_same_state)
{
    const char *scene = edited_scene(
        TALLY, "</scene>", "<on key='Tab'><go to='next.xml' carry='luck clicks'/></on></scene>");
    write_text(
        "edited/next.xml",
        "<scene version='1' width='320' height='240'><var name='best' value='0' keep='true'/>"
        "<var name='luck' value='0'/><var name='clicks' value='0'/>"
        "<rect id='walker' width='9' height='9'><steer speed='77'/><move vy='13'/></rect>"
        "<rect id='mark' width='10' height='10'/>"
        "<on every='0'><add var='luck' value='random(1, 9)'/></on>"
        "<on key='Mouse Left'><place node='mark' at='pointer'/></on></scene>");
    Play *play = play_open("%s --size 640x480 --record run.jsonl --state state.json", scene);
    play_press(play, "k");
    play_point(play, 50, 50);
    play_press(play, "r");
    desktop_run("xdotool click 1 keydown Right key Tab");
    play_await(play, "entered");
    play_press(play, "p");
    play_point(play, 200, 100);
    desktop_run("xdotool click 1");
    play_await(play, "mouse_button_up");
    double paused_at = json_field(play_press(play, "n"), "tick");
    assert_true(json_field(play_press(play, "p"), "tick") == paused_at + 1);
    desktop_run("xdotool keyup Right");
    quit(play);

    assert_state("vars/best", 1);
    assert_state("vars/clicks", 1);
    assert_place("mark", 95, 45);
    assert_true(state_number("nodes/walker/x") > 0);
    g_autofree char *recorded = read_text("run.jsonl");
    assert_string_equal(recorded, play_log(play));
    assert_replays_to_the_same_state(scene, "run.jsonl");
}

DEFINE_TEST(the_first_line_describes_the_run)
{
    input(0, "loaded", "'kept':{'best':3}");
    const Outcome *outcome = try_replay(TALLY " --seed 9007199254740992", 1);
    assert_true(g_regex_match_simple(
        "^{\"tick\":0,\"action\":\"loaded\",\"version\":1,\"seed\":9007199254740992,"
        "\"options\":{},\"kept\":{\"best\":3},\"file\":\"" TALLY "\",\"hash\":\"[0-9a-f]{16}\"}\n",
        outcome->out, 0, 0));
}

DEFINE_TEST(the_recording_of_a_replay_repeats_it)
{
    use_log("fixtures/arena-won.jsonl");
    replay("scenes/arena.xml --seed 3 --events none --record run.jsonl", 300);
    assert_replays_to_the_same_state("scenes/arena.xml", "run.jsonl");
}

DEFINE_TEST(a_recording_loses_nothing_to_a_slow_reader)
{
    enum { LINES = OUTLET_BACKLOG_BYTES / 40 + 4000 };
    g_autoptr(GString) log = g_string_new(NULL);
    for (int i = 0; i < LINES; i++)
        g_string_append(log, "{\"tick\":1,\"action\":\"mouse_motion\",\"x\":1,\"y\":2}\n");
    write_text("input.jsonl", "%s", log->str);
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    Play *play = play_start_with("play " TALLY " --headless --ticks 2 --replay input.jsonl "
                                 "--record run.jsonl",
                                 STDIN_FILENO, ends[1]);
    assert_int_equal(play_await_exit(play), 0);
    close(ends[0]);
    close(ends[1]);
    g_autofree char *recorded = read_text("run.jsonl");
    int lines = 0;
    for (const char *at = recorded; *at; at++)
        lines += *at == '\n';
    assert_int_equal(lines, LINES + 2);
    assert_null(strstr(recorded, "dropped"));
}

static void assert_spared(const char *file, const char *options)
{
    g_autofree char *before = read_text(file);
    g_autofree char *arguments = g_strconcat("scene.xml ", options, NULL);
    const Outcome *outcome = try_replay(arguments, 5);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "write");
    g_autofree char *after = read_text(file);
    assert_string_equal(after, before);
}

DEFINE_TEST(a_recording_never_overwrites_the_level_or_the_replayed_log)
{
    write_png("art.png", "r", 4);
    write_text("scene.xml",
               "<scene version='1' width='9' height='9'><sprite src='art.png'/></scene>");
    log_tap("K", 1);
    assert_int_equal(link("input.jsonl", "hard.jsonl") || symlink("scene.xml", "soft.jsonl"), 0);
    assert_spared("scene.xml", "--record scene.xml");
    assert_spared("scene.xml", "--record soft.jsonl");
    assert_spared("art.png", "--record art.png");
    assert_spared("input.jsonl", "--record ./input.jsonl");
    assert_spared("input.jsonl", "--record hard.jsonl");

    /* As a file in /dev/shm would be named. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *option = g_strdup_printf("--record '/dev/..%s/input.jsonl'", folder);
    assert_spared("input.jsonl", option);
}

DEFINE_TEST(a_recording_that_cannot_be_written_fails_the_run)
{
    write_text("nowhere", "a file is in the way");
    const Outcome *outcome = try_replay(TALLY " --record nowhere/run.jsonl", 5);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "cannot write nowhere/run.jsonl");
}

DEFINE_TEST(losing_the_focus_lets_go_of_keys_and_buttons)
{
    Play *play = play_open(TALLY);
    play_point(play, 50, 50);
    desktop_run("xdotool keydown Right mousedown 1");
    play_await(play, "mouse_button_down");
    play_open(TALLY);
    AWAIT(strstr(play_log(play), "\"key_up\",\"key\":\"Right\""));
    AWAIT(strstr(play_log(play), "\"mouse_button_up\",\"button\":\"Left\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_run_in_a_window_replays_to_the_same_state),
        GAME_TEST(the_first_line_describes_the_run),
        GAME_TEST(the_recording_of_a_replay_repeats_it),
        GAME_TEST(a_recording_loses_nothing_to_a_slow_reader),
        GAME_TEST(a_recording_never_overwrites_the_level_or_the_replayed_log),
        GAME_TEST(a_recording_that_cannot_be_written_fails_the_run),
        GAME_TEST(losing_the_focus_lets_go_of_keys_and_buttons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
